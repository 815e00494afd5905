"""`align --preset paper` plus `eval` beside VecMap and MUSE, and our Procrustes against MUSE's."""

import json
import sys
from pathlib import Path

from measuring import MWEALIGN, measure, parser_for, peer, print_table, print_timings

parser = parser_for(__doc__)
parser.add_argument("source", help="LANG=MODEL.vec")
parser.add_argument("target", help="LANG=MODEL.vec")
parser.add_argument("--seed", type=Path, required=True)
parser.add_argument("--test", type=Path, required=True)
parser.add_argument("--vecmap", type=Path, required=True, help="a checkout of artetxem/vecmap")
parser.add_argument("--muse", type=Path, required=True, help="a checkout of facebookresearch/MUSE")
arguments = parser.parse_args()
work, seed, test, threads = arguments.work, arguments.seed, arguments.test, arguments.threads
work.mkdir(parents=True, exist_ok=True)
languages, vectors = zip(
    *(side.split("=", 1) for side in (arguments.source, arguments.target)), strict=True
)


def mwealign(refinements):
    align = [
        "align",
        arguments.source,
        arguments.target,
        "-o",
        work / "space",
        "--dictionary",
        seed,
    ]
    align += ["--preset", "paper", "--refinements", refinements, "--threads", threads]
    evaluate = [
        "eval",
        work / "space",
        "--from",
        languages[0],
        "--to",
        languages[1],
        "--dictionary",
        test,
        "--json",
    ]
    return measure([*MWEALIGN, *align], [*MWEALIGN, *evaluate], threads=threads)


def muse(refinements):
    return measure(
        [*peer("muse_align"), arguments.muse, *vectors, seed, test, refinements], threads=threads
    )


def vecmap():
    mapped = [work / f"{language}.vecmap.vec" for language in languages]
    return measure(
        [
            sys.executable,
            arguments.vecmap / "map_embeddings.py",
            "--supervised",
            seed,
            *vectors,
            *mapped,
        ],
        [
            sys.executable,
            arguments.vecmap / "eval_translation.py",
            *mapped,
            "-d",
            test,
            "--retrieval",
            "csls",
        ],
        threads=threads,
    )


def precision(name, timing):
    scores = json.loads(timing.output)
    return [name, *(f"{value:.2f}" for value in scores.get("precision", scores).values())]


# The unrefined runs come first, and also compile the kernels.
plain = [precision("mwealign, Procrustes", mwealign(0)), precision("MUSE, Procrustes", muse(0))]
timings = {"mwealign": mwealign(1), "VecMap": vecmap(), "MUSE": muse(1)}
print_timings(timings, threads)
refined = [precision(f"{name}, refined", timings[name]) for name in ("mwealign", "MUSE")]
print_table(["", "P@1", "P@5", "P@10"], plain + refined)
