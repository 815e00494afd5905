"""Counting rows of integers exactly, in bounded memory, by spreading them over files."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import pairwise

import numpy as np

from mwealign.kernels.arrays import Ints

_PART_BITS = 6
_PARTS = 1 << _PART_BITS
_MAX_PART_BYTES = 1 << 26
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


def digests(rows: Ints) -> np.ndarray:
    """A 64-bit hash of each row, which stands for it in sorting."""
    mixed = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        mixed ^= column.astype(np.uint64)
        mixed *= _SCRAMBLE
        mixed ^= mixed >> np.uint64(29)
    return mixed


def summed(rows: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """The distinct rows, and their total counts."""
    keys = digests(rows)
    order = np.argsort(keys)
    firsts = run_starts(keys[order])
    return rows[order[firsts]], np.add.reduceat(counts[order], firsts, dtype=np.int64)


def run_starts(values: np.ndarray) -> Ints:
    return np.flatnonzero(np.append(len(values) > 0, values[1:] != values[:-1]))


class RowCounter(ExitStack):
    """Rows that agree in their first `keyed` columns come back in the same part."""

    def __init__(self, width: int, keyed: int, depth: int = 0) -> None:
        super().__init__()
        self._width, self._keyed, self._depth = width, keyed, depth
        self._files = [self.enter_context(tempfile.TemporaryFile()) for _ in range(_PARTS)]  # noqa: SIM115

    def partition(self, rows: Ints, counts: Ints) -> list[bytes]:
        """What `add` takes. Threads may call this at the same time."""
        rows, counts = summed(rows, counts)
        shifted = digests(rows[:, : self._keyed]) >> np.uint64(_PART_BITS * self._depth)
        parts = (shifted % np.uint64(_PARTS)).astype(np.uint8)
        records = np.column_stack([rows, counts.astype(np.int32)])[np.argsort(parts, kind="stable")]
        ends = np.bincount(parts, minlength=_PARTS).cumsum()
        return [records[start:end].tobytes() for start, end in pairwise([0, *ends])]

    def add(self, partitioned: list[bytes]) -> None:
        for file, records in zip(self._files, partitioned, strict=True):
            file.write(records)

    def parts(self) -> Iterator[tuple[Ints, Ints]]:
        """Distinct rows with their counts. A part that is too large is spread out again."""
        record_bytes = 4 * (self._width + 1)
        for file in self._files:
            size = file.tell()
            file.seek(0)
            if size <= _MAX_PART_BYTES or _PART_BITS * (self._depth + 2) > 64:
                yield summed(*self._records(file.read()))
                continue
            with RowCounter(self._width, self._keyed, self._depth + 1) as finer:
                while data := file.read(_MAX_PART_BYTES // record_bytes * record_bytes):
                    finer.add(finer.partition(*self._records(data)))
                yield from finer.parts()

    def _records(self, data: bytes) -> tuple[Ints, Ints]:
        records = np.frombuffer(data, np.int32).reshape(-1, self._width + 1)
        return records[:, :-1], records[:, -1]
