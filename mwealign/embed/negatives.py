"""Drawing negative examples."""

import numpy as np

from mwealign.runtime.arrays import Ints
from mwealign.runtime.kernels import inner_kernel, kernel

_SPLITMIX_STEP = np.uint64(0x9E3779B97F4A7C15)


class NegativeSampler:
    """Draws words in proportion to the square root of their counts, as fastText does."""

    def __init__(self, counts: Ints) -> None:
        self._table = _alias_table(np.sqrt(counts))

    def beside(self, targets: Ints, negatives: int, random: np.random.Generator) -> Ints:
        """A row for each target: itself, then `negatives` draws that differ from it."""
        drawn = np.empty((len(targets), 1 + negatives), np.int32)
        drawn[:, 0] = targets
        _fill(drawn, self._table, random.integers(2**64, dtype=np.uint64))
        return drawn


@kernel
def _alias_table(weights: np.ndarray) -> np.ndarray:
    """Walker's table for drawing rows in proportion to `weights`: a threshold and an alias each."""
    size = len(weights)
    shares = weights * (size / weights.sum())
    table = np.empty((size, 2), np.uint32)
    # Two stacks in one array: rows short of a full share from the left, the rest from the right.
    stacks = np.empty(size, np.int64)
    short, full = 0, size
    for row in range(size):
        table[row, 0], table[row, 1] = 0, row
        if shares[row] < 1:
            stacks[short] = row
            short += 1
        else:
            full -= 1
            stacks[full] = row
    while short > 0 and full < size:
        row, donor = stacks[short - 1], stacks[full]
        table[row, 0], table[row, 1] = np.uint32(max(shares[row], 0.0) * 0xFFFFFFFF), donor
        shares[donor] -= 1 - shares[row]
        if shares[donor] < 1:
            stacks[short - 1] = donor
            full += 1
        else:
            short -= 1
    return table


@kernel
def _fill(drawn: Ints, table: np.ndarray, state: np.uint64) -> None:
    for step in range(len(drawn)):
        for column in range(1, drawn.shape[1]):
            state += _SPLITMIX_STEP
            drawn[step, column] = _draw(table, state)
    # Redrawing apart lets the look-ups above overlap.
    for step in range(len(drawn)):
        for column in range(1, drawn.shape[1]):
            while drawn[step, column] == drawn[step, 0]:
                state += _SPLITMIX_STEP
                drawn[step, column] = _draw(table, state)


@inner_kernel
def _draw(table: np.ndarray, state: np.uint64) -> np.uint64:
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    row = ((bits >> np.uint64(32)) * np.uint64(len(table))) >> np.uint64(32)
    # Arithmetic, not a branch: the choice is a coin toss.
    own = np.uint64(np.uint32(bits) < table[row, 0])
    return np.uint64(table[row, 1] + own * (row - table[row, 1]))
