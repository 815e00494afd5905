"""Writing each MWE occurrence as one token."""

from collections.abc import Sequence

import numpy as np

from mwealign.identify.occurrences import Occurrences
from mwealign.identify.pieces import Tokens
from mwealign.runtime.arrays import Ints
from mwealign.text.spelling import JOINT
from mwealign.text.strings import StringTable


def surface_spellings(ids: Ints, occurrences: Occurrences, table: StringTable) -> bytes:
    """Each occurrence's own words joined into a token, with spaces between the tokens."""
    separators = np.full(len(occurrences.positions), ord(JOINT), np.uint8)
    separators[occurrences.offsets[1:] - 1] = ord(" ")
    return table.spell(ids[occurrences.positions], separators)


def merge(tokens: Tokens, found: Sequence[Occurrences], merged_ids: Ints) -> Ints:
    """The free tokens, and each occurrence's at the mean position of its words.

    It stands before a word that has just that position.
    """
    means = np.concatenate(
        [
            np.add.reduceat(each.positions, each.offsets[:-1]) / np.diff(each.offsets)
            for each in found
        ]
    )
    order, free = np.argsort(means, kind="stable"), np.flatnonzero(tokens.free)
    places = np.searchsorted(free, np.ceil(means[order]).astype(np.int64))
    return np.insert(tokens.ids.take(free), places, merged_ids[order])
