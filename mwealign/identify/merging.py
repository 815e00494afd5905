"""Writing each MWE occurrence as one token."""

import numpy as np

from mwealign.identify.occurrences import Occurrences
from mwealign.runtime.arrays import Ints
from mwealign.text.spelling import JOINT
from mwealign.text.strings import StringTable


def surface_spellings(ids: Ints, occurrences: Occurrences, table: StringTable) -> bytes:
    """Each occurrence's own words joined into a token, with spaces between the tokens."""
    separators = np.full(len(occurrences.positions), ord(JOINT), np.uint8)
    separators[occurrences.offsets[1:] - 1] = ord(" ")
    return table.spell(ids[occurrences.positions], separators)


def merge(ids: Ints, occurrences: Occurrences, merged_ids: Ints) -> Ints:
    """`ids` with the words of each occurrence replaced by its one token."""
    firsts = occurrences.positions[occurrences.offsets[:-1]]
    kept = np.ones(len(ids), bool)
    kept[occurrences.positions] = False
    kept[firsts] = True
    merged = ids.copy()
    merged[firsts] = merged_ids
    return merged[kept]
