"""What the ranker is told of each query and candidate. Each module here is one kind of evidence.

A module lists its features in `NAMES`, and `compute(queries, candidates, direction)` gives their
values in that order, each with a row for every query and a column for every candidate, or as an
array that broadcasts to that. No dictionary has a say in any feature.
"""

from collections.abc import Set

import numpy as np

from mwealign.kernels.arrays import Floats
from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.plugins import modules_of
from mwealign.translate.queries import Queries

type Features = dict[str, Floats]


def describe(
    queries: Queries, candidates: Candidates, direction: Direction, names: Set[str]
) -> Features:
    """The features of these `names`, and others that come with them."""
    features: dict[str, np.ndarray] = {}
    for module in modules_of(__name__):
        if not names.isdisjoint(module.NAMES):
            values = module.compute(queries, candidates, direction)
            features |= dict(zip(module.NAMES, values, strict=True))
    return {name: np.asarray(values, np.float32) for name, values in features.items()}
