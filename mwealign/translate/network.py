"""The built-in ranker of spaces with phrases: two small networks, fitted by a script."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from mwealign.kernels.arrays import Floats
from mwealign.translate.features import Features

WEIGHTS = Path(__file__).with_name("ranker.json")


@dataclass(frozen=True)
class Perceptron:
    """A multilayer perceptron with rectified units, from named features to one number."""

    names: list[str]
    layers: list[tuple[Floats, Floats]]  # each a matrix and a bias

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        layers = [(np.array(w, np.float32), np.array(b, np.float32)) for w, b in record["layers"]]
        return cls(record["names"], layers)

    def __call__(self, features: Features) -> Floats:
        inputs = stacked(features, self.names)
        values = inputs.reshape(len(inputs), -1).T
        for number, (matrix, bias) in enumerate(self.layers):
            values = (np.maximum(values, 0) if number else values) @ matrix + bias
        return np.asarray(values.reshape(inputs.shape[1:]))


class BuiltInRanker(NamedTuple):
    scores: Perceptron
    logits: Perceptron  # of a translation being right, from `confidence.phrase_evidence`


@cache
def built_in_ranker() -> BuiltInRanker:
    record = json.loads(WEIGHTS.read_bytes())
    return BuiltInRanker(*(Perceptron.from_record(record[name]) for name in BuiltInRanker._fields))


def stacked(features: Features, names: Sequence[str]) -> Floats:
    """By feature, query and candidate."""
    table = np.empty((len(names), *features["cosine"].shape), np.float32)
    for plane, name in zip(table, names, strict=True):
        plane[:] = features[name]
    return table
