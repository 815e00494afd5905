"""Precision at k and mean reciprocal rank of a set of queries, as percentages."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwealign.evaluate.outcomes import MISSED
from mwealign.evaluate.significance import interval
from mwealign.kernels.arrays import Ints

CUTOFFS = (1, 5, 10)

ByCutoff = dict[str, float]


@dataclass(frozen=True)
class Scores:
    queries: int
    precision: ByCutoff
    mrr: float
    intervals: dict[str, list[float]]  # 95%, for each cutoff and for "mrr"

    @classmethod
    def of(cls, ranks: Ints) -> Self:
        credits = {str(k): 100.0 * (ranks <= k) for k in CUTOFFS}
        precision = {k: float(credit.mean()) for k, credit in credits.items()}
        credits["mrr"] = np.where(ranks < MISSED, 100 / ranks, 0)
        intervals = {name: interval(credit) for name, credit in credits.items()}
        return cls(len(ranks), precision, float(credits["mrr"].mean()), intervals)
