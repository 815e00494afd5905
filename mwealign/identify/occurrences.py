"""What every identifier yields."""

from dataclasses import dataclass

from mwealign.runtime.arrays import Ints


@dataclass(frozen=True)
class Occurrences:
    """MWE occurrences in a token sequence, none sharing a token.

    Occurrence `i` is of lexicon entry `entries[i]`, at `positions[offsets[i]:offsets[i + 1]]`.
    """

    entries: Ints
    positions: Ints
    offsets: Ints

    def __len__(self) -> int:
        return len(self.entries)
