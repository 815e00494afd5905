"""The built-in ranker of spaces with phrases: two small networks, fitted by a script."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from mwealign.kernels.perceptron import Perceptron, read_perceptrons

WEIGHTS = Path(__file__).with_name("ranker.json")


class BuiltInRanker(NamedTuple):
    scores: Perceptron
    logits: Perceptron  # of a translation being right, from `confidence.phrase_evidence`


@cache
def built_in_ranker() -> BuiltInRanker:
    return BuiltInRanker(**read_perceptrons(WEIGHTS))
