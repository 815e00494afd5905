"""One function for each command, with the same name and options.

Each returns a dataclass whose fields are the keys that `--json` prints, and raises
`mwealign.MwealignError` for bad input. Wherever a corpus, lexicon or dictionary may be a file, it
may be `mwealign.Texts`. A dictionary may also be pairs or a mapping, and a lexicon the `entries`
that `lexicon` returns.
"""

from mwealign.api.analysis import analogy, compositionality, diversity, neighbors, plot
from mwealign.api.identification import identify_score, identify_tag, identify_train
from mwealign.api.lookup import export, induce, load, translate
from mwealign.api.resources import dictionary, download, lexicon
from mwealign.api.runs import adapt, demo, run
from mwealign.api.scoring import eval, report
from mwealign.api.stages import align, tokenize, train
from mwealign.api.terms import discover, glossary, serve

# In the order of `mwealign --help`. Each imports what it needs when called, to keep starting quick.
COMMANDS = (
    *(demo, glossary, serve, discover),
    *(run, adapt, tokenize, train, align, translate, induce, export, eval, report),
    *(lexicon, dictionary, download, identify_train, identify_tag, identify_score),
    *(neighbors, analogy, compositionality, plot, diversity),
)

__all__ = [
    "adapt",
    "align",
    "analogy",
    "compositionality",
    "demo",
    "dictionary",
    "discover",
    "diversity",
    "download",
    "eval",
    "export",
    "glossary",
    "identify_score",
    "identify_tag",
    "identify_train",
    "induce",
    "lexicon",
    "load",
    "neighbors",
    "plot",
    "report",
    "run",
    "serve",
    "tokenize",
    "train",
    "translate",
]
