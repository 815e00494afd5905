"""The default recipe with each of its steps left out in turn, from one language to another."""

from gold import add_folders, muse_seed, write_tests
from measuring import parser_for, print_table

from mwealign import api

RECIPES = {
    "default": {},
    "`--no-views`": {"views": False},
    "`--refinements 0`": {"refinements": 0},
    "`--no-compose`": {"compose": False},
    "`--no-rerank`": {"rerank": False},
    "none of the four": {"views": False, "refinements": 0, "compose": False, "rerank": False},
}

parser = parser_for(__doc__)
parser.add_argument("models", nargs=2, metavar="LANG=MODEL", help="trained with the defaults")
add_folders(parser)
arguments = parser.parse_args()
models = dict(model.split("=", 1) for model in arguments.models)
source, target = models
seed, tests = muse_seed(arguments, source, target), write_tests(arguments, source, target)
space = arguments.work / "ablated"

rows = []
for recipe, options in RECIPES.items():
    api.align(models, output=space, dictionary=seed, threads=arguments.threads, **options)
    mwes, words, different = (
        api.eval(space, source=source, target=target, dictionary=test) for test in tests.values()
    )
    scores = [mwes.precision["1"], mwes.precision["10"], mwes.precision_all["10"]]
    scores += [words.precision["1"], different.precision["1"]]
    rows.append([recipe, *(f"{score:.1f}" for score in scores)])
print_table(["", "MWE P@1", "P@10", "all P@10", "word P@1", "not identical"], rows)
