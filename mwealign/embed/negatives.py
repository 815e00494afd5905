"""Drawing negative examples."""

import numpy as np

from mwealign.runtime.arrays import Ints
from mwealign.runtime.kernels import kernel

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

    def beside(self, targets: Ints, negatives: int, random: np.random.Generator) -> Ints:
        """A row for each target: itself, then `negatives` draws that differ from it."""
        drawn = np.empty((len(targets), 1 + negatives), np.int32)
        drawn[:, 0] = targets
        _fill(drawn, self._table, int(random.integers(len(self._table))))
        return drawn


@kernel
def _fill(drawn: Ints, table: Ints, at: int) -> None:
    for step in range(len(drawn)):
        column = 1
        while column < drawn.shape[1]:
            at = at + 1 if at + 1 < len(table) else 0
            drawn[step, column] = table[at]
            if table[at] != drawn[step, 0]:
                column += 1
