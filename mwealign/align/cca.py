"""Regularised canonical correlation, refitted on the pairs that it finds itself.

It keeps the directions in which the two languages agree, weighted by how well they do. So it takes
several views side by side and models of unequal dimension, and gives vectors short to search.
"""

import numpy as np

from mwealign.align.projection import Alignment
from mwealign.align.sample import Matrices, Sample
from mwealign.align.vecmap import multi_step
from mwealign.kernels.arrays import Floats, Ints
from mwealign.search.mutual import mutual_neighbours
from mwealign.settings.stages import AlignSettings

_DIMENSIONS, _RIDGE = 320, 0.7
_MAX_ROUNDS, _LEAST_GROWTH = 20, 1.02


def fit(
    source: Floats, target: Floats, seed: Ints, settings: AlignSettings, threads: int | None = None
) -> Alignment:
    """Fit, and refit `refinements` times or else until the mutual neighbours stop growing."""
    sample = Sample.of(source, target, seed, settings.learning_vocab)

    def refit(pairs: Ints) -> Matrices:
        return multi_step(
            sample.source, sample.target, pairs, _RIDGE, 1, _DIMENSIONS, dewhiten=False
        )

    matrices, found = refit(sample.seed), 0
    for _ in range(_MAX_ROUNDS if settings.refinements is None else settings.refinements):
        pairs = mutual_neighbours(*sample.mapped(matrices), sample.frequent, threads)
        matrices = refit(np.concatenate([sample.seed, pairs]))
        if settings.refinements is None and len(pairs) < _LEAST_GROWTH * found:
            break
        found = len(pairs)
    return sample.alignment(matrices)
