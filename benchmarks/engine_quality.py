"""Translation quality of several pairs of models, aligned and evaluated alike."""

from measuring import mwealign_json, parser_for, print_table

parser = parser_for(__doc__)
parser.add_argument(
    "--models",
    nargs=3,
    action="append",
    required=True,
    metavar=("NAME", "LANG=MODEL", "LANG=MODEL"),
)
parser.add_argument("--seed", required=True)
parser.add_argument("--words", required=True, help="the single-word test dictionary")
parser.add_argument("--mwes", required=True, help="the MWE test dictionary")
arguments = parser.parse_args()

rows = []
for name, *models in arguments.models:
    space = arguments.work / name
    mwealign_json(
        "align",
        *models,
        "-o",
        space,
        "--preset",
        "paper",
        "--dictionary",
        arguments.seed,
        "--threads",
        arguments.threads,
    )
    source, target = (model.split("=")[0] for model in models)
    evaluate = ["eval", space, "--from", source, "--to", target, "--dictionary"]
    words = mwealign_json(*evaluate, arguments.words, "--candidates", "words")
    mwes = mwealign_json(*evaluate, arguments.mwes)
    rows.append(
        [
            name,
            words["covered"],
            f"{words['precision']['1']:.1f}",
            mwes["covered"],
            f"{mwes['precision']['10']:.1f}",
        ]
    )
print_table(["", "words", "P@1", "MWEs", "P@10"], rows)
