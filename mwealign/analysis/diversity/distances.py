"""Sums over all pairs of types, in one pass of small tiles."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from mwealign.analysis.diversity.entropies import Doubles
from mwealign.parallel.progress import progress
from mwealign.parallel.threads import ordered_map

_TILE = 384
_ROUNDING = 1e-14  # a smaller distance is that of a vector to itself


@dataclass(frozen=True)
class PairSums:
    """What the measures need of the distances between all pairs of types."""

    mean: float  # of the distances between different types
    deviation: float
    ordinariness: Doubles  # (Zp)ᵢ, where Z is the cosine, or 0 if that is negative
    stirling: list[float]  # for each (α, β)


def pair_sums(
    vectors: Doubles, shares: Doubles, exponents: Sequence[tuple[float, float]], threads: int | None
) -> PairSums:
    """Compare all pairs of `vectors`, which must be of unit length, and at least two."""
    size = len(vectors)
    weights = [shares**beta for _, beta in exponents]

    def strip(first: int) -> tuple[Doubles, Doubles]:
        """The tiles from the diagonal rightward, each of which stands for its mirror image too."""
        rows = slice(first, first + _TILE)
        sums, ordinariness = np.zeros(2 + len(exponents)), np.zeros(size)
        for start in range(first, size, _TILE):
            columns, mirrored = slice(start, start + _TILE), start != first
            cosines = vectors[rows] @ vectors[columns].T
            distances = 1 - cosines
            distances[distances < _ROUNDING] = 0
            similar = np.maximum(cosines, 0, out=cosines)
            ordinariness[rows] += similar @ shares[columns]
            if mirrored:
                ordinariness[columns] += shares[rows] @ similar
            found = [float(distances.sum()), float(np.vdot(distances, distances))]
            for (alpha, _), weight in zip(exponents, weights, strict=True):
                powers = distances if alpha == 1 else distances**alpha
                own = 0 if mirrored else weight[rows] ** 2 @ powers.diagonal()
                found.append(float(weight[rows] @ powers @ weight[columns] - own))
            sums += np.multiply(found, 1 + mirrored)
        return sums, ordinariness

    sums, ordinariness = np.zeros(2 + len(exponents)), np.zeros(size)
    with threadpool_limits(1), progress("comparing types", -(-size // _TILE)) as advance:
        for more_sums, more in ordered_map(strip, range(0, size, _TILE), threads):
            sums += more_sums
            ordinariness += more
            advance(1)
    mean, mean_square = (sums[:2] / (size * (size - 1))).tolist()
    return PairSums(mean, max(mean_square - mean**2, 0) ** 0.5, ordinariness, sums[2:].tolist())
