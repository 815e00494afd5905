"""Refusing a space's file that is damaged, or that belongs to another space.

The manifest has a checksum of every file. Small files are checked when the space is opened.
Reading the large matrices would take too long for that, so only their start is checked then,
and each block of their rows when it is first used.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_64_intdigest

from mwealign.errors import FileError
from mwealign.files.checksums import file_checksum
from mwealign.files.records import read_record
from mwealign.kernels.arrays import Floats, Ints, Rows

_START_BYTES, _BLOCK_BYTES = 1 << 20, 1 << 14
_BLOCKS_SUFFIX = ".checksums.npy"

type Shape = tuple[int | None, ...]  # None stands for any length


def save_matrix(path: Path, matrix: np.ndarray) -> None:
    """Store a large matrix, and beside it the checksums of its blocks."""
    matrix = np.ascontiguousarray(matrix)
    np.save(path, matrix, allow_pickle=False)
    blocks = np.arange(-(-len(matrix) // _rows_per_block(matrix)))
    np.save(path.with_suffix(_BLOCKS_SUFFIX), _block_checksums(matrix, blocks))


def folder_checksums(folder: Path) -> dict[str, str]:
    """What the manifest holds for the files of a finished space."""
    return {
        path.relative_to(folder).as_posix(): file_checksum(
            path, _START_BYTES if path.with_suffix(_BLOCKS_SUFFIX).exists() else None
        )
        for path in sorted(folder.glob("*/*"))
    }


@dataclass(frozen=True)
class SpaceFiles:
    """Reads the files of a space, which are named by their paths within it."""

    folder: Path
    checksums: Mapping[str, str] | None = None  # formats 1 and 2 have none

    def has(self, name: str) -> bool:
        """Whether the space was written with this file."""
        return name in self.checksums if self.checksums else (self.folder / name).exists()

    @contextmanager
    def record(self, name: str, newest_format: int) -> Iterator[dict[str, Any]]:
        self._verify(name)
        with read_record(self.folder / name, newest_format) as record:
            yield record

    def array(self, name: str, kind: type, shape: Shape) -> np.ndarray:
        """A memory-mapped array, which must be of this kind of number and of this shape."""
        self._verify(name)
        return self._mapped(name, kind, shape)

    def matrix(self, name: str, shape: Shape, kind: type = np.float32) -> Rows:
        """One that `save_matrix` stored."""
        self._verify(name, _START_BYTES)
        matrix = self._mapped(name, kind, shape)
        if self.checksums is None:
            return matrix
        blocks = self.array(name.removesuffix(".npy") + _BLOCKS_SUFFIX, np.uint64, (None,))
        return _CheckedMatrix(self.folder / name, matrix, blocks)

    def _verify(self, name: str, limit: int | None = None) -> None:
        path = self.folder / name
        if not path.is_file():
            raise _damaged(path, "the file is missing")
        if self.checksums is not None and self.checksums.get(name) != file_checksum(path, limit):
            raise _damaged(path)

    def _mapped(self, name: str, kind: type, shape: Shape) -> np.ndarray:
        try:
            array = np.asarray(np.lib.format.open_memmap(self.folder / name, "r"))
        except Exception as error:  # NumPy parses the header as Python, which may raise anything
            raise _damaged(self.folder / name, str(error)) from error
        fits = array.ndim == len(shape) and all(
            wanted in (None, found) for wanted, found in zip(shape, array.shape, strict=True)
        )
        if not (fits and np.issubdtype(array.dtype, kind)):
            raise _damaged(self.folder / name)
        return array


class _CheckedMatrix:
    """Rows that are handed out only once their blocks have passed their checksums."""

    def __init__(self, path: Path, matrix: Floats, checksums: np.ndarray) -> None:
        self.shape = matrix.shape
        self._path, self._matrix, self._checksums = path, matrix, checksums
        self._unchecked, self._all_checked = np.ones(len(checksums), bool), False
        self._step = _rows_per_block(matrix)

    def __len__(self) -> int:
        return len(self._matrix)

    def __getitem__(self, rows: Ints | slice) -> Floats:
        if not self._all_checked:
            numbers = np.arange(len(self))[rows] if isinstance(rows, slice) else rows % len(self)
            blocks = numbers // self._step
            if len(blocks := blocks[self._unchecked[blocks]]):
                self._check(np.unique(blocks))
        return self._matrix[rows]

    def _check(self, blocks: Ints) -> None:
        if (_block_checksums(self._matrix, blocks) != self._checksums[blocks]).any():
            raise _damaged(self._path)
        self._unchecked[blocks] = False
        self._all_checked = not self._unchecked.any()


def _rows_per_block(matrix: Floats) -> int:
    return max(_BLOCK_BYTES // (matrix.itemsize * matrix.shape[1]), 1)


def _block_checksums(matrix: Floats, blocks: Ints) -> np.ndarray:
    data = matrix.data.cast("B")
    size = _rows_per_block(matrix) * matrix.strides[0]
    found = [xxh3_64_intdigest(data[start : start + size]) for start in (blocks * size).tolist()]
    return np.array(found, np.uint64)


def _damaged(path: Path, cause: str = "the file was changed, or is of another space") -> FileError:
    return FileError(path, f"the space is damaged: {cause}; restore it, or align again")
