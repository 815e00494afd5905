"""One function for each command, with the same name and arguments.

Each imports what it needs when called, so that looking up a word never waits for the trainer.
"""

from mwealign.api.exploring import analogy, compositionality, diversity, neighbors, plot
from mwealign.api.identification import identify_score, identify_tag, identify_train
from mwealign.api.lookup import export, induce, load, translate
from mwealign.api.resources import dictionary, discover, download, lexicon
from mwealign.api.runs import demo, run
from mwealign.api.scoring import eval, report
from mwealign.api.stages import align, tokenize, train

__all__ = [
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
    "tokenize",
    "train",
    "translate",
]
