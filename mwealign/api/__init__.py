"""One function for each command, with the same name and arguments.

Each imports what it needs when called, so that looking up a word never waits for the trainer.
"""

from mwealign.api.lookup import export, induce, load, translate
from mwealign.api.resources import dictionary, discover, download, lexicon
from mwealign.api.runs import demo, run
from mwealign.api.scoring import eval, report
from mwealign.api.stages import align, tokenize, train

__all__ = [
    "align",
    "demo",
    "dictionary",
    "discover",
    "download",
    "eval",
    "export",
    "induce",
    "lexicon",
    "load",
    "report",
    "run",
    "tokenize",
    "train",
    "translate",
]
