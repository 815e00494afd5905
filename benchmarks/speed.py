"""Every stage beside its fastest peers: whole processes, in one run, on the same threads."""

import lzma
import sys
from pathlib import Path

from contests import running, searching, tokenizing, training
from contests.results import Result
from measuring import measure, parser_for, print_table, processor
from synthetic import write_languages

import mwealign

CONTESTS = {
    contest.__name__: contest
    for contest in (
        *(running.run, running.terms),
        *(training.cbow, training.skipgram, training.word2vec),
        *(tokenizing.pretokenized, tokenizing.raw),
        *(searching.align, searching.csls, searching.reading, searching.lookup, searching.starting),
    )
}


def by_language(argument):
    language, path = argument.split("=", 1)
    return language, Path(path)


parser = parser_for(__doc__)
parser.add_argument("--quick", action="store_true", help="small inputs that need no download")
parser.add_argument("--only", nargs="+", choices=CONTESTS, default=list(CONTESTS))
parser.add_argument("--corpora", nargs=2, type=by_language, metavar="LANG=TEXT")
parser.add_argument("--vectors", nargs=2, type=by_language, metavar="LANG=MODEL.vec")
parser.add_argument("--dictionaries", nargs=2, type=Path, metavar=("SEED", "WORDS"))
parser.add_argument("--mwes", type=Path, help="a test dictionary; also compare trainers' quality")
parser.add_argument("--gensim-only", action="store_true", help="leave out fastText, the slower")
parser.add_argument("--vecmap", type=Path, help="a checkout of artetxem/vecmap")
parser.add_argument("--muse", type=Path, help="a checkout of facebookresearch/MUSE")
parser.add_argument("--earlier", type=Path, help="a checkout of an earlier mwealign")
inputs = parser.parse_args()
inputs.work = inputs.work.resolve()
inputs.work.mkdir(parents=True, exist_ok=True)
inputs.repeats = 1 if inputs.quick else 3
inputs.parity = inputs.mwes and not inputs.quick and (*inputs.dictionaries, inputs.mwes)
if inputs.quick:
    bible = Path(mwealign.__file__).parent / "pipeline/bibles/en.txt.xz"
    inputs.corpora = [("en", inputs.work / "bible.txt")]
    inputs.corpora[0][1].write_bytes(lzma.decompress(bible.read_bytes()))
    inputs.vectors, inputs.dictionaries = write_languages(inputs.work, (15_000, 30_000))
    inputs.only = [name for name in inputs.only if name not in ("run", "terms")]
elif not (inputs.corpora and inputs.vectors and inputs.dictionaries):
    parser.error("give --corpora, --vectors and --dictionaries, or else --quick")

measure([sys.executable, Path(__file__).parent / "warm_up.py"], threads=1)
rows = []
for name in inputs.only:
    for result in CONTESTS[name](inputs):
        rows.append(result.row())
        print(*rows[-1], sep=" | ", file=sys.stderr)
print(f"{processor()}, threads: {inputs.threads}\n")
print_table(Result.HEADING, rows)
