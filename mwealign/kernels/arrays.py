"""Array types, and the few array idioms that several packages share."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any, Protocol

import numpy as np
from numpy.typing import DTypeLike, NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.signedinteger[Any]]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Strings = NDArray[np.object_]

_PAIRS_AT_ONCE = 1 << 10


class Rows(Protocol):
    """A matrix that is read by rows, and so need not be in memory. `[:]` gives all of it."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def __len__(self) -> int: ...

    def __getitem__(self, rows: Ints | slice, /) -> NDArray[Any]: ...


def offsets_of(lengths: Ints) -> Ints:
    """Where each of several consecutive runs starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`arange(start, start + length)` for each pair, concatenated."""
    offsets = offsets_of(lengths)
    indices = np.repeat(starts - offsets[:-1], lengths)
    indices += np.arange(len(indices))
    return indices


def normalize(matrix: Floats) -> Floats:
    """Scale each row to unit length, in place. Zero rows stay zero."""
    with np.errstate(over="ignore"):
        norms = np.sqrt(np.vecdot(matrix, matrix))
    if (extreme := (norms < 1e-15) | np.isinf(norms)).any():  # their squares need 64 bits
        norms[extreme] = np.linalg.norm(matrix[extreme].astype(np.float64), axis=1)
    matrix /= np.where(norms > 0, norms, 1).astype(np.float32)[:, None]
    return matrix


def nonzero_rows(matrix: Floats) -> Flags:
    """Whether each row has a value other than zero. A zero row stands for "no vector"."""
    return np.asarray(matrix.any(axis=1))


def row_products(left: Floats, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
    """`left[i] · right[j]` for each pair of rows, without gathering them all at once."""
    products = np.empty(len(left_rows), np.float32)
    for first in range(0, len(products), _PAIRS_AT_ONCE):
        part = slice(first, first + _PAIRS_AT_ONCE)
        products[part] = np.einsum("ij,ij->i", left[left_rows[part]], right[right_rows[part]])
    return products


def aligned_zeros(rows: int, columns: int, dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """A zero matrix that starts on a cache line."""
    buffer = np.zeros(rows * columns + 64, dtype)
    skip = -buffer.ctypes.data % 64 // buffer.itemsize
    return buffer[skip : skip + rows * columns].reshape(rows, columns)


class GrowingInts:
    """An array that grows by doubling."""

    def __init__(self, first: int) -> None:
        self.values = np.array([first], np.int32)
        self.size = 1

    def extend(self, more: Ints) -> None:
        end = self.size + len(more)
        if end > len(self.values):
            self.values = np.resize(self.values, 2 * end)
        self.values[self.size : end] = more
        self.size = end


def numbered(strings: Iterable[str]) -> tuple[Ints, list[str]]:
    """Each string's number, and the distinct strings in the order of those."""
    numbers = defaultdict[str, int](count().__next__)
    return np.fromiter(map(numbers.__getitem__, strings), np.int32), list(numbers)


def directions_in_8_bits(matrix: np.ndarray) -> Ints:
    """Each row scaled so that its largest number is ±127, and rounded."""
    scales = 127 / np.abs(matrix).max(axis=1, keepdims=True).clip(1e-9)
    return np.asarray(np.rint(matrix * scales), np.int8)
