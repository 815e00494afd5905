"""Whether functional diversity follows the number of types, over identifiers' true positives."""

from pathlib import Path

from gold import write_cupt
from measuring import parser_for, print_table
from scipy.stats import pearsonr

from mwealign import api
from mwealign.corpus.cupt import read_annotated

SYSTEMS = 10
MEASURES = [("chao_hill", "0"), ("chao_hill", "1"), ("chao_hill", "2"), ("leinster_cobbold", "1")]

parser = parser_for(__doc__)
parser.add_argument("texts", nargs="+", metavar="LANG=CORPUS", help="raw text for the vectors")
parser.add_argument("--parseme", type=Path, required=True, help="with a folder for each language")
arguments = parser.parse_args()

rows = []
for language, text in (text.split("=", 1) for text in arguments.texts):
    folder, work = arguments.parseme / language.upper(), arguments.work / language
    training = [*folder.glob("train.cupt*"), *folder.glob("dev.cupt*")]
    (test,), sentences = folder.glob("test.cupt*"), list(read_annotated(training, "utf-8"))
    outputs = [work / f"system{number}.cupt" for number in range(SYSTEMS)]
    for number, output in enumerate(outputs, 1):
        write_cupt(work / "part.cupt", sentences[: len(sentences) * number // SYSTEMS])
        api.identify_train(work / "part.cupt", output=work / "model")
        api.identify_tag(work / "model", test, output=output)

    parts, options = [work / "gold.txt", work / "raw.txt"], {"lang": language, "preset": "esteve"}
    api.tokenize([*training, test], identifier="gold", output=parts[0], **options)
    api.tokenize(text, identifier=work / "model", output=parts[1], **options)
    api.train(parts, output=work / "model.vec", preset="esteve", threads=arguments.threads)
    systems = api.diversity(outputs, gold=test, vectors=work / "model.vec").systems
    types = [system.types for system in systems]
    values = ([system.measures[name][order] for system in systems] for name, order in MEASURES)
    correlations = (f"{pearsonr(types, each).statistic:.2f}" for each in values)
    rows.append([language, f"{min(types)} to {max(types)}", *correlations])
print_table(["", "types", *(f"`{name}` {order}" for name, order in MEASURES)], rows)
