"""Drawing negative examples."""

import numpy as np

from mwealign.kernels.arrays import Ints

_ENTRIES_PER_WORD = 100
_MIN_ENTRIES, _MAX_ENTRIES = 1 << 20, 10_000_000


class NegativeSampler:
    """fastText's table, which holds each word in proportion to a power of its count.

    It is shuffled once, so that a batch can read on from a random place instead of jumping about.
    """

    def __init__(self, counts: Ints, power: float, random: np.random.Generator) -> None:
        size = np.clip(_ENTRIES_PER_WORD * len(counts), _MIN_ENTRIES, _MAX_ENTRIES)
        weights = counts**power
        copies = np.ceil(weights * (size / weights.sum())).astype(np.int64)
        self._table = np.repeat(np.arange(len(counts), dtype=np.int32), copies)
        random.shuffle(self._table)

    def draw(self, rows: int, columns: int, random: np.random.Generator) -> Ints:
        """A matrix of vocabulary rows, to serve as negatives."""
        start, size = int(random.integers(len(self._table))), rows * columns
        drawn = self._table[start : start + size]
        if len(drawn) < size:
            drawn = self._table.take(np.arange(start, start + size), mode="wrap")
        return drawn.reshape(rows, columns)
