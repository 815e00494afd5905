"""The default, without phrases, against the paper's recipe, from and to the first language."""

import time

from gold import add_folders, muse_seed, write_tests
from measuring import parser_for, print_table

from mwealign import api

parser = parser_for(__doc__)
parser.add_argument("corpora", nargs="+", metavar="LANG=CORPUS")
add_folders(parser)
arguments = parser.parse_args()
corpora = dict(corpus.split("=", 1) for corpus in arguments.corpora)
first, *others = corpora


def space_of(recipe, source, target, **options):
    """Each direction is aligned with its own seed; the models are trained once."""
    start = time.perf_counter()
    run = api.run(
        {language: corpora[language] for language in (source, target)},
        output=arguments.work / recipe,
        threads=arguments.threads,
        phrases=False,
        **options,
    )
    print(f"{recipe}, {source}-{target}: {time.perf_counter() - start:.0f} s for", *run.made)
    return api.load(run.space)


def change(before, after, k):
    return f"{before[k]:.1f} → {after[k]:.1f}"


for source, target in (pair for other in others for pair in ((first, other), (other, first))):
    seed, tests = muse_seed(arguments, source, target), write_tests(arguments, source, target)
    default = space_of("default", source, target, dictionary=seed)
    paper = space_of("paper", source, target, dictionary=seed, preset="paper")
    bundled = space_of("default", source, target)
    contrasts = [(name, test, paper, default) for name, test in tests.items()]
    contrasts.append(("MWEs, MUSE's seed → bundled", tests["MWEs"], default, bundled))

    rows = []
    for name, test, before, after in contrasts:
        task = {"source": source, "target": target, "dictionary": test}
        old, new = api.eval(before, **task), api.eval(after, baseline=before, **task)
        both, sure = new.comparison, new.confident.get("0.8")
        rows.append(
            [
                name,
                both.queries,
                *(change(both.baseline, both.precision, k) for k in ("1", "10")),
                *(change(old.precision_all, new.precision_all, k) for k in ("1", "10")),
                f"{sure.precision:.1f} of {sure.share:.1f}" if sure else "",
            ]
        )
    heading = ["queries", "P@1", "P@10", "all P@1", "all P@10", "confidence ≥ 0.8"]
    print_table([f"{source}→{target}", *heading], rows)
