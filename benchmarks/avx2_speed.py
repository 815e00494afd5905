"""Each stage with all that this CPU has, and with numba limited to AVX2."""

import os
import sys
from pathlib import Path

from measuring import MWEALIGN, measure, mwealign_json, parser_for, print_table, processor

AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx,+avx2,+fma,+f16c,+bmi,+bmi2"}

parser = parser_for(__doc__)
parser.add_argument("--corpus", metavar="LANG=TEXT", required=True)
parser.add_argument("--vectors", nargs=2, metavar="LANG=MODEL", required=True)
parser.add_argument("--dictionaries", nargs=2, metavar=("SEED", "WORDS"), required=True)
arguments = parser.parse_args()
work, threads, (seed, test) = arguments.work, arguments.threads, arguments.dictionaries
work.mkdir(parents=True, exist_ok=True)
language, corpus = arguments.corpus.split("=", 1)
source, target = (side.split("=")[0] for side in arguments.vectors)

tokens, space = work / "tokens.txt", work / "space"
stages = {
    "tokenize": [corpus, "--lang", language, "-o", tokens],
    "train": [tokens, "-o", work / "model.vec", "--epochs", 2],
    "align": [*arguments.vectors, "-o", space, "--dictionary", seed],
}
rows = []
for name, variables in (("all", {}), ("AVX2", AVX2)):
    os.environ |= variables
    measure([sys.executable, Path(__file__).parent / "warm_up.py"], threads=1)
    timings = [
        measure([*MWEALIGN, stage, *given, "--preset=paper", "--threads", threads], threads=threads)
        for stage, given in stages.items()
    ]
    scores = mwealign_json("eval", space, "--from", source, "--to", target, "--dictionary", test)
    rows.append([name, *(f"{t.seconds:.1f} s" for t in timings), f"{scores['precision']['1']:.1f}"])
print(f"{processor()}, threads: {threads}\n")
print_table(["", *stages, "P@1"], rows)
