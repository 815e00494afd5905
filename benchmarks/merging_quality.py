"""The three conditions of Otani et al. (2020) under its recipe, in both directions of a pair."""

from pathlib import Path

from gold import add_folders, muse_seed
from measuring import parser_for, print_table

from mwealign import api

parser = parser_for(__doc__)
parser.add_argument("corpora", nargs=2, metavar="LANG=CORPUS")
add_folders(parser)
parser.add_argument("--lists", type=Path, required=True, help="the paper's JSON lists")
arguments = parser.parse_args()
corpora = dict(corpus.split("=", 1) for corpus in arguments.corpora)
with_parseme = {
    language: [arguments.lists / f"{language}-{name}.v1.json" for name in ("eomw", "parseme")]
    for language in corpora
}

rows = []
for source, target in (list(corpora), list(corpora)[::-1]):
    pair = f"{source}-{target}"
    # Each direction is aligned with its own seed; the second reuses the first one's models.
    options = {
        "corpora": {language: corpora[language] for language in (source, target)},
        "preset": "paper",
        "dictionary": muse_seed(arguments, source, target),
        "threads": arguments.threads,
    }
    eomw = api.run(output=arguments.work / "paper", baseline=True, **options)
    parseme = api.run(output=arguments.work / "parseme", lexicon=with_parseme, **options)
    tasks = {
        "MWEs": {"dictionary": arguments.mwes / f"{pair}.mwe.txt"},
        "words": {"dictionary": arguments.muse / f"{pair}.5000-6500.txt", "candidates": "words"},
    }
    for condition, space in (("EOMW", eomw.space), ("EOMW + PARSEME", parseme.space)):
        for task, test in tasks.items():
            found = api.eval(space, source=source, target=target, baseline=eomw.baseline, **test)
            both = found.comparison
            for k in ("1", "10"):
                scores = f"{both.baseline[k]:.1f}", f"{both.precision[k]:.1f}"
                rows.append(
                    [
                        pair,
                        condition,
                        task,
                        both.queries,
                        f"P@{k}",
                        *scores,
                        f"{both.p_value[k]:.3f}",
                    ]
                )
print_table(["", "lexicon", "test", "queries", "", "averaged", "merged", "p"], rows)
