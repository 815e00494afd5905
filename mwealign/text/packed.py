"""A list of strings in two arrays, which can be mapped from a file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from mwealign.files.cache import Arrays
from mwealign.kernels.arrays import Bytes, Ints, ranges


@dataclass(frozen=True)
class PackedStrings:
    """Strings without line breaks, as lines of UTF-8 and the `offsets` of those."""

    text: Bytes
    offsets: Ints

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        text = np.frombuffer("\n".join(chain(strings, [""])).encode(), np.uint8)
        return cls(text, np.append(0, np.flatnonzero(text == ord("\n")) + 1))

    @classmethod
    def named(cls, name: str, arrays: Arrays) -> Self:
        return cls(arrays[name], arrays[f"{name} offsets"])

    def arrays(self, name: str) -> Arrays:
        """What `named` reads."""
        return {name: self.text, f"{name} offsets": self.offsets}

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> str:
        return self.text[self.offsets[index] : self.offsets[index + 1] - 1].tobytes().decode()

    def __iter__(self) -> Iterator[str]:
        return iter(self.text.tobytes().decode().split("\n")[:-1])

    def lines(self, indices: Ints) -> bytes:
        """The chosen strings, each followed by a newline."""
        starts = self.offsets[indices]
        return self.text[ranges(starts, self.offsets[indices + 1] - starts)].tobytes()
