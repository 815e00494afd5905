"""Remembering the tokens of each string between whitespace, so that it is analysed only once."""

from collections.abc import Callable

import numpy as np

from mwealign.kernels.arrays import GrowingInts, Ints, ranges
from mwealign.text.string_table import NEWLINE, StringTable


class StringTokens:
    """Only one thread may use it at a time."""

    def __init__(self) -> None:
        self.strings, self.tokens = StringTable(), StringTable()
        # The first string is the line end, and its one token is that too.
        self._ids, self._offsets = GrowingInts(NEWLINE), GrowingInts(0)
        self._offsets.extend(np.ones(1, np.int32))

    def look_up(self, text: bytes, split: Callable[[str], str]) -> tuple[Ints, Ints]:
        """The ids in `tokens` of all the text's tokens, and how many each of its strings has.

        `split` gets the new strings, one to a line, and returns those lines as spaced tokens.
        """
        known, strings = len(self.strings), self.strings.add(text)
        if len(self.strings) > known:
            lines = self.strings.text(known).decode().replace(" ", "\n")
            ids = self.tokens.add(split(lines).encode())
            ends = np.flatnonzero(ids == NEWLINE)
            self._offsets.extend(self._ids.size + ends - np.arange(len(ends)))
            self._ids.extend(ids[ids != NEWLINE])
        starts = self._offsets.values[strings]
        lengths = self._offsets.values[strings + 1] - starts
        return self._ids.values[ranges(starts, lengths)], lengths
