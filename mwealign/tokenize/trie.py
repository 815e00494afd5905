"""Finding sequences of numbers in a longer one, with a trie that is only sorted hashes."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mwealign.kernels.arrays import Ints, ranges

Hashes = NDArray[np.uint64]

_SCRAMBLE, _LAST_HASH = np.uint64(0x9E3779B97F4A7C15), np.uint64(2**64 - 1)


@dataclass(frozen=True)
class Trie:
    """All searches step forward together, so that each step is a few array operations."""

    wholes: Hashes  # of the sequences, sorted
    sequences: Ints  # whose each of those is
    prefixes: Hashes  # of their proper prefixes, sorted; `_LAST_HASH` ends every search

    @classmethod
    def of(cls, numbers: Ints, offsets: Ints) -> Self:
        """Of the sequences `numbers[offsets[i] : offsets[i + 1]]`, none of them empty."""
        wholes, prefixes = np.zeros(len(offsets) - 1, np.uint64), [np.array([_LAST_HASH])]
        unfinished, depth = np.arange(len(wholes)), 0
        while len(unfinished):
            wholes[unfinished] = _extended(wholes[unfinished], numbers[offsets[unfinished] + depth])
            depth += 1
            unfinished = unfinished[offsets[unfinished] + depth < offsets[unfinished + 1]]
            prefixes.append(wholes[unfinished])
        order, known = np.argsort(wholes), np.sort(np.concatenate(prefixes))
        distinct = known[np.append(True, known[1:] != known[:-1])]
        return cls(np.append(wholes[order], _LAST_HASH), order.astype(np.int32), distinct)

    def find(self, numbers: Ints, places: Ints) -> Ints:
        """Rows of sequences, starts and lengths: all that occur, and very rarely one more.

        `numbers` are those at the rising `places` of a text. No sequence crosses a gap in these.
        """
        found, length = [np.empty((3, 0), np.int64)], 0
        continues = np.append(np.diff(places) == 1, False)
        lasts, hashes = np.arange(len(places)), np.zeros(len(places), np.uint64)
        while len(lasts):
            hashes, length = _extended(hashes, numbers[lasts]), length + 1
            firsts = self.wholes.searchsorted(hashes)
            hits = np.flatnonzero(self.wholes[firsts] == hashes)
            counts = self.wholes[:-1].searchsorted(hashes[hits], "right") - firsts[hits]
            starts = np.repeat(places[lasts[hits]] + 1 - length, counts)
            sequences = self.sequences[ranges(firsts[hits], counts)]
            found.append(np.stack([sequences, starts, np.full(len(starts), length)]))
            alive = continues[lasts] & (self.prefixes[self.prefixes.searchsorted(hashes)] == hashes)
            lasts, hashes = lasts[alive] + 1, hashes[alive]
        return np.concatenate(found, axis=1)


def _extended(hashes: Hashes, numbers: Ints) -> Hashes:
    mixed = (hashes + numbers.astype(np.uint64) + np.uint64(1)) * _SCRAMBLE
    return np.asarray(mixed ^ mixed >> np.uint64(32))
