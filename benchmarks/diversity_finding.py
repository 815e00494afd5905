"""Whether functional diversity follows the number of types, over identifiers' true positives."""

from pathlib import Path

from measuring import parser_for, print_table
from scipy.stats import pearsonr, spearmanr

from mwealign import api

MEASURES = {"chao_hill": "012", "leinster_cobbold": "1", "ricotta_szeidl": "2"}

parser = parser_for(__doc__)
parser.add_argument("folders", nargs="+", type=Path, help="as for identification_quality.py")
parser.add_argument("--text", nargs="*", default=[], metavar="LANG=CORPUS", help="more raw text")
arguments = parser.parse_args()
texts = dict(text.split("=", 1) for text in arguments.text)

systems = []
for folder in arguments.folders:
    language, work = folder.name.lower(), arguments.work / folder.name
    (test,), options = folder.glob("test.cupt*"), {"lang": language, "preset": "esteve"}
    annotated = [*folder.glob("train.cupt*"), *folder.glob("dev.cupt*"), test]
    parts = [work / "gold.tokens"]
    api.tokenize(annotated, identifier="gold", output=parts[0], **options)
    if language in texts:
        parts.append(work / "raw.tokens")
        api.tokenize(texts[language], identifier=work / "model", output=parts[1], **options)
    api.train(parts, output=work / "model.vec", preset="esteve", threads=arguments.threads)
    outputs = sorted(work.glob("*.cupt"))
    systems += api.diversity(outputs, gold=test, vectors=work / "model.vec").systems

types, rows = [system.types for system in systems], []
for name, orders in MEASURES.items():
    for order in orders:
        values = [system.measures[name][order] for system in systems]
        correlations = (f"{test(types, values).statistic:.2f}" for test in (pearsonr, spearmanr))
        rows.append([f"`{name}`, order {order}", *correlations])
print(f"{len(systems)} outputs, of {min(types)} to {max(types)} types\n")
print_table(["with the number of types", "Pearson", "Spearman"], rows)
