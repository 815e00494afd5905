"""Shorter vectors whose products are never less than those of the full ones.

A vector keeps its principal components, and the length of the rest as one more coordinate: by
Cauchy-Schwarz, the product of two rests is at most that of their lengths.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwealign.kernels.arrays import Floats

_SAMPLE = 2000
_REST = 0.04  # of the mean squared length
_WORTH_KEEPING = 0.65  # of the dimensions; above it, the looser bound costs more than it saves
_FLOAT32_SLACK = 2e-6


@dataclass(frozen=True)
class Reduction:
    """The map to the shorter vectors."""

    kept: Floats  # from the full space to the short one
    rest: Floats  # the short space's direction for the rest's length

    @classmethod
    def fit(cls, *sides: Floats) -> Self | None:
        """Fit by PCA; None if the vectors spread too evenly over their dimensions to gain."""
        samples = [side[:: max(len(side) // _SAMPLE, 1)] for side in sides]
        moments = sum(sample.T @ sample / len(sample) for sample in samples)
        variances, axes = np.linalg.eigh(np.asarray(moments, np.float64))
        dropped = np.searchsorted(variances.cumsum(), _REST * variances.sum())
        dim = -(-(len(axes) - dropped + 1) // 4) * 4
        if dim > _WORTH_KEEPING * len(axes):
            return None
        # A random rotation evens out the coordinates, so that they round well.
        mixing, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(dim, dim)))
        kept = axes[:, 1 - dim :] @ mixing[1:]
        return cls(kept.astype(np.float32), mixing[0].astype(np.float32))

    def __call__(self, vectors: Floats) -> Floats:
        short = vectors @ self.kept
        rests = np.einsum("ij,ij->i", vectors, vectors) - np.einsum("ij,ij->i", short, short)
        short += np.sqrt(rests.clip(0) + np.float32(_FLOAT32_SLACK))[:, None] * self.rest
        return short
