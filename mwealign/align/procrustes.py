"""Procrustes with CSLS refinement, as in MUSE (Conneau et al., 2018)."""

import numpy as np

from mwealign.align.projection import Alignment, Projection
from mwealign.kernels.arrays import Floats, Ints
from mwealign.parallel.progress import log
from mwealign.search.mutual import mutual_neighbours
from mwealign.settings.stages import AlignSettings

REFINEMENT_WORDS = 10_000


def fit(
    source: Floats, target: Floats, seed: Ints, settings: AlignSettings, threads: int | None = None
) -> Alignment:
    """A rotation of the source; the target stays as it is."""
    mapping = rotation(source, target, seed)
    for _ in range(1 if settings.refinements is None else settings.refinements):
        pairs = mutual_neighbours(source @ mapping, target, REFINEMENT_WORDS, threads)
        # Fewer pairs than dimensions leave part of the rotation undetermined.
        if len(pairs) < source.shape[1]:
            log.warning(
                "too few words for refinement (%d mutual neighbours, %d dimensions): "
                "keeping the mapping from before it",
                len(pairs),
                source.shape[1],
            )
            break
        mapping = rotation(source, target, pairs)
    return Alignment(Projection.linear(mapping), Projection.identity(target.shape[1]))


def rotation(source: Floats, target: Floats, pairs: Ints) -> Floats:
    """The orthogonal W that minimises |XW - Y|: UVᵀ, where USVᵀ = XᵀY."""
    covariance = source[pairs[:, 0]].T @ target[pairs[:, 1]]
    u, _, vt = np.linalg.svd(covariance.astype(np.float64), full_matrices=False)
    return np.asarray(u @ vt, np.float32)
