"""Writing each MWE occurrence as one token."""

from collections.abc import Sequence

import numpy as np

from mwealign.kernels.arrays import Flags, Ints
from mwealign.kernels.compiling import kernel
from mwealign.text.spelling import JOINT
from mwealign.text.string_table import StringTable
from mwealign.tokenize.encoding import Tokens
from mwealign.tokenize.occurrences import Occurrences


def surface_spellings(ids: Ints, occurrences: Occurrences, table: StringTable) -> bytes:
    """Each occurrence's own words joined into a token, with spaces between the tokens."""
    separators = np.full(len(occurrences.positions), ord(JOINT), np.uint8)
    separators[occurrences.offsets[1:] - 1] = ord(" ")
    return table.spell(ids[occurrences.positions], separators)


def merge(tokens: Tokens, found: Sequence[Occurrences], merged_ids: Ints) -> Ints:
    """The ids of the unmerged tokens, with each MWE's at the mean position of its words.

    It stands before a word that has just that position.
    """
    means = np.concatenate(
        [
            np.add.reduceat(each.positions, each.offsets[:-1]) / np.diff(each.offsets)
            for each in found
        ]
    )
    order = np.argsort(means, kind="stable")
    return _inserted(tokens.ids, tokens.free, np.ceil(means[order]).astype(int), merged_ids[order])


@kernel
def _inserted(ids: Ints, free: Flags, places: Ints, inserts: Ints) -> Ints:
    """`ids[free]`, with each of `inserts` before the token at its place."""
    result = np.empty(len(ids) + len(places) + 1, ids.dtype)
    size, start = np.uint64(0), 0
    for insert in range(len(places) + 1):
        end = places[insert] if insert < len(places) else len(ids)
        for at in range(np.uint64(start), np.uint64(end)):
            result[size] = ids[at]
            size += np.uint64(free[at])
        if insert < len(places):
            result[size] = inserts[insert]
            size, start = size + np.uint64(1), end
    return result[:size]
