"""The part of two vocabularies that a mapping is learned on."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from mwealign.align.projection import Alignment, Projection
from mwealign.kernels.arrays import Floats, Ints, normalize


class Matrices(NamedTuple):
    """A linear map for each side of a `Sample`."""

    source: Floats
    target: Floats


@dataclass(frozen=True)
class Sample:
    """Centred unit vectors of the `frequent` first words, followed by the seed's other words."""

    source: Floats
    target: Floats
    seed: Ints
    frequent: int
    centres: tuple[Floats, Floats]

    @classmethod
    def of(cls, source: Floats, target: Floats, seed: Ints, frequent: int) -> Self:
        sides, columns, centres = [], [], []
        for vectors, seed_rows in zip((source, target), seed.T, strict=True):
            rows = np.union1d(np.arange(min(frequent, len(vectors))), seed_rows)
            centres.append(vectors.mean(axis=0, dtype=np.float64).astype(np.float32))
            sides.append(normalize(vectors[rows] - centres[-1]))
            columns.append(np.searchsorted(rows, seed_rows))
        return cls(sides[0], sides[1], np.column_stack(columns), frequent, (centres[0], centres[1]))

    def mapped(self, matrices: Matrices) -> tuple[Floats, Floats]:
        """The frequent words of both sides, as unit vectors in the shared space."""
        return (
            normalize(self.source[: self.frequent] @ matrices.source),
            normalize(self.target[: self.frequent] @ matrices.target),
        )

    def alignment(self, matrices: Matrices) -> Alignment:
        """The matrices as projections of uncentred vectors."""
        sides = zip(matrices, self.centres, strict=True)
        return Alignment(*(Projection(matrix, -centre @ matrix) for matrix, centre in sides))
