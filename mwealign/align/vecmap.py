"""The multi-step linear mapping of Artetxe, Labaka and Agirre (2018)."""

import numpy as np

from mwealign.align.projection import Alignment
from mwealign.align.sample import Matrices, Sample
from mwealign.kernels.arrays import Floats, Ints
from mwealign.settings.stages import AlignSettings

_FULL_RANK = 1e-5  # a ridge too small to matter, unless the pairs leave a direction out
_PAIRS_PER_DIMENSION = 4  # with fewer, whitening would mostly magnify noise


def fit(
    source: Floats, target: Floats, seed: Ints, settings: AlignSettings, threads: int | None = None
) -> Alignment:
    sample = Sample.of(source, target, seed, frequent=0)
    return sample.alignment(multi_step(sample.source, sample.target, sample.seed))


def multi_step(
    source: Floats,
    target: Floats,
    pairs: Ints,
    ridge: float = _FULL_RANK,
    reweighting: float = 0.5,
    dim: int | None = None,
    dewhiten: bool = True,
) -> Matrices:
    """Whiten, rotate, reweight and de-whiten both sides, to bring the `pairs` together.

    `ridge` is in units of the mean variance; `dim` keeps only the best correlated directions.
    """
    x, y = source[pairs[:, 0]], target[pairs[:, 1]]
    ridge += max(_PAIRS_PER_DIMENSION * max(x.shape[1], y.shape[1]) / len(pairs) - 1, 0)
    # 1. Whiten each side on the pairs.
    (whiten_x, colour_x), (whiten_y, colour_y) = _whitening(x, ridge), _whitening(y, ridge)
    # 2. Rotate both onto the directions in which they correlate.
    u, correlations, vt = np.linalg.svd(whiten_x @ (x.T @ y) @ whiten_y, full_matrices=False)
    u, v = u[:, :dim], vt.T[:, :dim]
    # 3. Weight each direction by its correlation.
    weights = correlations[:dim] ** reweighting
    left, right = whiten_x @ u * weights, whiten_y @ v * weights
    # 4. Give each side its own variances back.
    if dewhiten:
        left, right = left @ (u.T @ colour_x @ u), right @ (v.T @ colour_y @ v)
    return Matrices(left.astype(np.float32), right.astype(np.float32))


def _whitening(rows: Floats, ridge: float) -> tuple[Floats, Floats]:
    """(XᵀX)^(-1/2), and its inverse."""
    variances, axes = np.linalg.eigh((rows.T @ rows).astype(np.float64))
    spreads = np.sqrt(variances.clip(0) + ridge * (variances.mean() or 1))
    return (axes / spreads) @ axes.T, (axes * spreads) @ axes.T
