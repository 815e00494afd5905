"""`tokenize --pretokenized` beside NLTK's MWETokenizer, with the same lexicon."""

import filecmp
from pathlib import Path

from measuring import MWEALIGN, measure, median, mwealign_json, parser_for, peer, print_timings

from mwealign import Tokenizer

REPEATS = 3

parser = parser_for(__doc__)
parser.add_argument("corpus", type=Path, help="raw text")
parser.add_argument("--lang", required=True)
arguments = parser.parse_args()
arguments.work.mkdir(parents=True, exist_ok=True)
text, lexicon, ours, theirs = (
    arguments.work / f"{name}.txt" for name in ("text", "lexicon", "ours", "nltk")
)

# This also compiles the kernels.
mwealign_json("tokenize", arguments.corpus, "--lang", arguments.lang, "--no-mwe", "-o", text)
tokenizer = Tokenizer(arguments.lang, lemmas=False)
entries = {tokenizer.key(entry).replace("_", " ") for entry in tokenizer.tokenization.lexicon}
lexicon.write_text("\n".join(sorted(entries)), encoding="utf-8")

tokenize = [
    *MWEALIGN,
    "tokenize",
    text,
    "--lang",
    arguments.lang,
    "--lexicon",
    lexicon,
    "--pretokenized",
    "-o",
    ours,
]
commands = {
    "mwealign": [*tokenize, "--threads", 1],
    f"mwealign on {arguments.threads} threads": [*tokenize, "--threads", arguments.threads],
    "mwealign --no-lemmas": [*tokenize, "--threads", 1, "--no-lemmas"],
    "NLTK": [*peer("nltk_merge"), text, lexicon, theirs],
}
rounds = [[measure(command, threads=1) for command in commands.values()] for _ in range(REPEATS)]
medians = map(median, zip(*rounds, strict=True))
print_timings(dict(zip(commands, medians, strict=True)), threads=1)
print("same output without lemmas:", filecmp.cmp(ours, theirs, shallow=False))
