"""Merging against averaging under the paper's recipe, in both directions of a pair."""

from pathlib import Path

from measuring import mwealign_json, parser_for, print_table

parser = parser_for(__doc__)
parser.add_argument("corpora", nargs=2, metavar="LANG=CORPUS")
parser.add_argument("--muse", type=Path, required=True, help="the folder of MUSE's dictionaries")
parser.add_argument(
    "--mwes", type=Path, required=True, help="the folder of the paper's dictionaries"
)
arguments = parser.parse_args()
work = arguments.work

rows = []
for corpora in (arguments.corpora, arguments.corpora[::-1]):
    source, target = (corpus.split("=")[0] for corpus in corpora)
    pair = f"{source}-{target}"
    # Each direction is aligned with its own seed; the second reuses the first one's models.
    seed = arguments.muse / f"{pair}.0-5000.txt"
    mwealign_json(
        "run",
        *corpora,
        "-o",
        work,
        "--preset",
        "paper",
        "--baseline",
        "--dictionary",
        seed,
        "--threads",
        arguments.threads,
    )
    evaluate = [
        "eval",
        work / "space",
        "--from",
        source,
        "--to",
        target,
        "--baseline",
        work / "baseline",
    ]
    tasks = {
        "MWEs": ["--dictionary", arguments.mwes / f"{pair}.mwe.txt"],
        "words": [
            "--dictionary",
            arguments.muse / f"{pair}.5000-6500.txt",
            "--candidates",
            "words",
        ],
    }
    for task, options in tasks.items():
        found = mwealign_json(*evaluate, *options)["comparison"]
        for k in ("1", "10"):
            scores = (f"{found[side][k]:.1f}" for side in ("baseline", "precision"))
            rows.append(
                [pair, task, found["queries"], f"P@{k}", *scores, f"{found['p_value'][k]:.3f}"]
            )
print_table(["", "test", "queries", "", "averaged", "merged", "p"], rows)
