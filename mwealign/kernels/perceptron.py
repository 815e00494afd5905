"""A small fitted network, as the built-in ranker and the term extractor use."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from mwealign.kernels.arrays import Floats


@dataclass(frozen=True)
class Perceptron:
    """A multilayer perceptron with rectified units, from named features to one number."""

    names: list[str]
    layers: list[tuple[Floats, Floats]]  # each a matrix and a bias

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        layers = [(np.array(w, np.float32), np.array(b, np.float32)) for w, b in record["layers"]]
        return cls(record["names"], layers)

    def __call__(self, features: Mapping[str, np.ndarray]) -> Floats:
        inputs = stacked(features, self.names)
        values = inputs.reshape(len(inputs), -1).T
        for number, (matrix, bias) in enumerate(self.layers):
            values = (np.maximum(values, 0) if number else values) @ matrix + bias
        return np.asarray(values.reshape(inputs.shape[1:]))


def read_perceptrons(path: Path) -> dict[str, Perceptron]:
    """The networks of a JSON file, by name."""
    records = json.loads(path.read_bytes())
    return {name: Perceptron.from_record(record) for name, record in records.items()}


def stacked(features: Mapping[str, np.ndarray], names: Sequence[str]) -> Floats:
    """The features one above another, broadcast to one shape."""
    shape = np.broadcast_shapes(*{features[name].shape for name in names})
    table = np.empty((len(names), *shape), np.float32)
    for plane, name in zip(table, names, strict=True):
        plane[:] = features[name]
    return table
