"""MWE occurrences as arrays, which is how every way of finding them reports them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwealign.kernels.arrays import Ints, offsets_of


@dataclass(frozen=True)
class Occurrences:
    """MWE occurrences in a token sequence, contiguous or not.

    Occurrence `i` is of entry `entries[i]`, at `positions[offsets[i]:offsets[i + 1]]`.
    """

    entries: Ints
    positions: Ints
    offsets: Ints

    @classmethod
    def of(cls, found: Sequence[tuple[int, Sequence[int]]]) -> Self:
        """From a pair of an entry and its positions for each occurrence."""
        return cls(
            np.array([entry for entry, _ in found], np.int64),
            np.array([position for _, positions in found for position in positions], np.int64),
            offsets_of(np.array([len(positions) for _, positions in found], np.int64)),
        )

    def __len__(self) -> int:
        return len(self.entries)
