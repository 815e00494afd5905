"""`train --preset paper` beside the fastText library and gensim. The models stay in --work."""

from pathlib import Path

from measuring import MWEALIGN, measure, median, mwealign_json, parser_for, peer, print_timings

parser = parser_for(__doc__)
parser.add_argument("corpus", type=Path, help="tokenised text, not compressed")
arguments = parser.parse_args()
corpus, work, threads = arguments.corpus, arguments.work, arguments.threads
work.mkdir(parents=True, exist_ok=True)

# Compile the kernels first.
(work / "warm-up.txt").write_text("alpha beta gamma\n" * 9)
mwealign_json("train", work / "warm-up.txt", "-o", work / "warm-up.bin")

commands = {
    "mwealign": [
        *MWEALIGN,
        "train",
        corpus,
        "--preset",
        "paper",
        "--threads",
        threads,
        "-o",
        work / "mwealign.bin",
    ],
    "fastText": [*peer("fasttext_train"), corpus, work / "fasttext.bin", threads],
    "gensim": [*peer("gensim_train"), corpus, work / "gensim.bin", threads],
}
# A shared machine's pace drifts over the peers' long runs, so ours is timed around each of them.
order = ["mwealign", "fastText", "mwealign", "gensim", "mwealign"]
runs = [(name, measure(commands[name], threads=threads)) for name in order]
print_timings({name: median([t for n, t in runs if n == name]) for name in commands}, threads)
