"""The built-in ranker of spaces with phrases: two small networks, fitted by a script."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mwealign.kernels.perceptron import Perceptron

WEIGHTS = Path(__file__).with_name("ranker.json")


class BuiltInRanker(NamedTuple):
    scores: Perceptron
    logits: Perceptron  # of a translation being right, from `confidence.phrase_evidence`


@cache
def built_in_ranker() -> BuiltInRanker:
    record = json.loads(WEIGHTS.read_bytes())
    return BuiltInRanker(*(Perceptron.from_record(record[name]) for name in BuiltInRanker._fields))
