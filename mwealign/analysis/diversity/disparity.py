"""The measures that weigh how far apart the types' vectors are. d is the cosine distance."""

import numpy as np

from mwealign.analysis.diversity.entropies import Doubles, hill_number
from mwealign.kernels.arrays import Ints

_NO_DISTANCE = 1e-12


def weighted_distance(vectors: Doubles, left: Doubles, right: Doubles) -> float:
    """Σ dᵢⱼ aᵢ bⱼ. The distance is linear in each vector, so this takes linear time."""
    return float(left.sum() * right.sum() - (left @ vectors) @ (right @ vectors))


def rao_entropy(vectors: Doubles, shares: Doubles) -> float:
    """Q = Σ dᵢⱼ pᵢ pⱼ."""
    entropy = weighted_distance(vectors, shares, shares)
    return entropy if entropy > _NO_DISTANCE else 0.0


def chao_diversity(vectors: Doubles, shares: Doubles, order: float) -> float:
    """FD = [Σ dᵢⱼ (pᵢpⱼ/Q)^q]^(1/(1-q)), and its limit at q = 1."""
    if not (rao := rao_entropy(vectors, shares)):
        return 0.0
    if order == 1:
        return float(
            rao * np.exp(-2 * weighted_distance(vectors, shares * np.log(shares), shares) / rao)
        )
    # The commonest type is set apart: at a high order, rounding in its square would drown the rest.
    top = int(shares.argmax())
    rest = (shares / shares[top]) ** order
    rest[top] = 0
    summed = weighted_distance(vectors, rest, rest) + 2 * rest @ (1 - vectors @ vectors[top])
    return float(np.exp((np.log(summed) + order * np.log(shares[top] ** 2 / rao)) / (1 - order)))


def leinster_cobbold_diversity(shares: Doubles, ordinariness: Doubles, order: float) -> float:
    """[Σ pᵢ (Zp)ᵢ^(q-1)]^(1/(1-q)), and Π (Zp)ᵢ^(-pᵢ) at q = 1."""
    logs = np.log(ordinariness)
    if order == 1:
        return float(np.exp(-shares @ logs))
    return float(np.exp(np.logaddexp.reduce(np.log(shares) + (order - 1) * logs) / (1 - order)))


def ricotta_szeidl_entropy(shares: Doubles, ordinariness: Doubles, alpha: float) -> float:
    """(1 - Σ pᵢ (Zp)ᵢ^(α-1)) / (α-1), and its limit at α = 1."""
    if alpha == 1:
        return float(-shares @ np.log(ordinariness))
    return float((1 - shares @ ordinariness ** (alpha - 1)) / (alpha - 1))


def scheiner_diversity(shares: Doubles, nearest: Doubles, dim: int, order: float) -> float | None:
    """The Hill number of countᵢ · (nearest distance)^dim, in logarithms."""
    if not (apart := nearest > 0).any():
        return None
    volumes = np.log(shares[apart]) + dim * np.log(nearest[apart])
    return hill_number(volumes - np.logaddexp.reduce(volumes), order)


def distances_to_centroid(vectors: Doubles, weights: Doubles) -> Doubles:
    """Each vector's cosine distance to the weighted mean of all."""
    centroid = weights @ vectors
    return np.asarray(1 - vectors @ centroid / (np.linalg.norm(centroid) or 1)).clip(0)


def divergence(shares: Doubles, radii: Doubles) -> float | None:
    """Villéger's FDiv, from each type's distance to the unweighted centroid."""
    if (mean := radii.mean()) < _NO_DISTANCE:
        return None
    return float((shares @ (radii - mean) + mean) / (shares @ np.abs(radii - mean) + mean))


def evenness(shares: Doubles, edges: Ints, lengths: Doubles) -> float | None:
    """Villéger's FEve, from the minimum spanning tree."""
    if len(edges) < 2 or lengths.sum() < _NO_DISTANCE:
        return None
    weighted, even = lengths / shares[edges].sum(axis=1), 1 / len(edges)
    return float((np.minimum(weighted / weighted.sum(), even).sum() - even) / (1 - even))
