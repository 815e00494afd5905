"""Vectors on disk as small integers, with a scale for each row."""

from functools import cached_property
from pathlib import Path

import numpy as np

from mwealign.kernels.arrays import Floats, Ints, Rows
from mwealign.space.integrity import Shape, SpaceFiles, save_matrix

_SCALES_SUFFIX, _ROWS_AT_ONCE = ".scales.npy", 1 << 12


def save_rounded(path: Path, matrix: Rows, kind: type[np.signedinteger]) -> None:
    """Each row is scaled so that its largest number is the largest of this `kind`."""
    codes, scales = np.empty(matrix.shape, kind), np.empty(len(matrix), np.float32)
    for first in range(0, len(matrix), _ROWS_AT_ONCE):
        rows = np.arange(first, min(first + _ROWS_AT_ONCE, len(matrix)))
        block = matrix[rows]
        scales[rows] = (np.abs(block).max(axis=1) / np.iinfo(kind).max).clip(1e-30)
        codes[rows] = np.rint(block / scales[rows, None])
    save_matrix(path, codes)
    np.save(path.with_suffix(_SCALES_SUFFIX), scales)


def read_rounded(files: SpaceFiles, name: str, shape: Shape) -> Rows:
    """Spaces before format 4 have the vectors themselves, in 32 bits."""
    if not files.has(scales := name.removesuffix(".npy") + _SCALES_SUFFIX):
        return files.matrix(name, shape)
    codes = files.matrix(name, shape, np.signedinteger)
    return _RoundedMatrix(codes, files.array(scales, np.float32, (len(codes),)))


class _RoundedMatrix:
    def __init__(self, codes: Rows, scales: Floats) -> None:
        self._codes, self._scales, self.shape = codes, scales, codes.shape

    def __len__(self) -> int:
        return len(self._codes)

    def __getitem__(self, rows: Ints | slice) -> Floats:
        is_held = isinstance(rows, slice) or "_all" in vars(self)
        return self._all[rows] if is_held else self._restored(rows)

    @cached_property
    def _all(self) -> Floats:
        vectors = self._restored(slice(None))
        vectors.flags.writeable = False
        return vectors

    def _restored(self, rows: Ints | slice) -> Floats:
        vectors = self._codes[rows].astype(np.float32)
        vectors *= self._scales[rows][..., None]
        return vectors
