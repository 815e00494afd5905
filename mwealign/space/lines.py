"""Many short texts, stored compressed, of which any one can be read at once."""

from collections.abc import Iterable
from compression import zstd
from dataclasses import dataclass
from itertools import batched
from typing import Any, Self

import numpy as np

from mwealign.kernels.arrays import Ints, Rows, offsets_of

_LINES_PER_BLOCK, _ROW_BYTES = 128, 1 << 12


@dataclass(frozen=True)
class CompressedLines:
    data: Rows  # the blocks one after another, folded into rows of bytes
    offsets: Ints  # of the blocks

    @classmethod
    def of(cls, lines: Iterable[str]) -> Self:
        """No line may hold a line feed."""
        texts = (
            "\n".join(block).encode() for block in batched(lines, _LINES_PER_BLOCK, strict=False)
        )
        blocks = list(map(zstd.compress, texts))
        offsets = offsets_of(np.array(list(map(len, blocks)), np.int64))
        padding = bytes(_ROW_BYTES - offsets[-1] % _ROW_BYTES)
        data: Any = np.frombuffer(b"".join([*blocks, padding]), np.uint8)
        return cls(data.reshape(-1, _ROW_BYTES), offsets)

    def __getitem__(self, number: int) -> str:
        block, line = divmod(number, _LINES_PER_BLOCK)
        start, end = self.offsets[block : block + 2].tolist()
        rows = self.data[np.arange(start // _ROW_BYTES, end // _ROW_BYTES + 1)]
        stored = rows.tobytes()[start % _ROW_BYTES :][: end - start]
        return zstd.decompress(stored).split(b"\n", line + 1)[line].decode()
