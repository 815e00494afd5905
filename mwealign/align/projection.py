"""What every mapping method returns."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from mwealign.kernels.arrays import Floats, nonzero_rows, normalize

_ROWS_AT_ONCE = 1 << 13


@dataclass(frozen=True)
class Projection:
    """Takes a model's unit vectors x to the direction of `x @ matrix + offset`."""

    matrix: Floats
    offset: Floats

    @classmethod
    def linear(cls, matrix: Floats) -> Self:
        return cls(matrix, np.zeros(matrix.shape[1], np.float32))

    @classmethod
    def identity(cls, dim: int) -> Self:
        return cls.linear(np.eye(dim, dtype=np.float32))

    def then(self, matrix: Floats) -> Projection:
        """This projection, followed by a linear map."""
        return Projection(self.matrix @ matrix, self.offset @ matrix)

    def __call__(self, vectors: Floats, reuse: bool = False) -> Floats:
        """With `reuse`, the result may take over the memory of `vectors`. Zero rows stay zero."""
        shape = len(vectors), len(self.offset)
        mapped = vectors if reuse and vectors.shape == shape else np.empty(shape, np.float32)
        for first in range(0, len(vectors), _ROWS_AT_ONCE):
            block = vectors[first : first + _ROWS_AT_ONCE]
            offsets = nonzero_rows(block)[:, None] * self.offset
            mapped[first : first + _ROWS_AT_ONCE] = normalize(block @ self.matrix + offsets)
        return mapped


class Alignment(NamedTuple):
    """The projections of two languages into their shared space."""

    source: Projection
    target: Projection
