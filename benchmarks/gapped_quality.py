"""P@10 on verbal MWEs in two runs' spaces, made without and with `--gapped`."""

from pathlib import Path

from measuring import parser_for, print_table

from mwealign import api
from mwealign.dictionary.reading import read_dictionary
from mwealign.evaluate.development import is_development

parser = parser_for(__doc__)
parser.add_argument("spaces", nargs=2, type=api.load, metavar="SPACE")
parser.add_argument("--mwes", type=Path, required=True, help="the paper's dictionaries")
arguments = parser.parse_args()
arguments.work.mkdir(parents=True, exist_ok=True)
(plain, gapped), test = arguments.spaces, arguments.work / "verbal.tsv"

rows = []
for source, target in (plain.languages, plain.languages[::-1]):
    key = plain.side(source).vocabulary.speller.key
    verbal = {key(e.expression) for e in api.lexicon(lang=source).entries if "verb" in e.pos}
    pairs = read_dictionary(arguments.mwes / f"{source}-{target}.mwe.txt", source, target).pairs
    for part in ("development", "test"):
        kept = {word for word in verbal if is_development(word) == (part == "development")}
        test.write_text("".join(f"{a}\t{b}\n" for a, b in pairs if key(a) in kept), "utf-8")
        task = {"source": source, "target": target, "dictionary": test}
        old, new = api.eval(plain, **task), api.eval(gapped, baseline=plain, **task)
        both = new.comparison
        rows.append(
            [
                f"{source}→{target}, {part}",
                both.queries,
                f"{both.baseline['10']:.1f} → {both.precision['10']:.1f}",
                f"{old.covered} → {new.covered}",
                f"{old.precision_all['10']:.1f} → {new.precision_all['10']:.1f}",
            ]
        )
print_table(["", "queries", "P@10", "covered", "all P@10"], rows)
