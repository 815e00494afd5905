"""Mappings refined by gradient descent against each seed pair's nearest rivals."""

from collections.abc import Callable

import numpy as np

from mwealign.align.procrustes import rotation
from mwealign.align.projection import Alignment
from mwealign.align.sample import Matrices, Sample
from mwealign.align.vecmap import multi_step
from mwealign.runtime.arrays import Floats, Ints, normalize
from mwealign.runtime.progress import progress
from mwealign.search.csls import NEIGHBOURS
from mwealign.search.nearest import nearest
from mwealign.settings import AlignSettings

_HARD_NEGATIVES, _TEMPERATURE = 150, 0.1
_STEPS, _FIRST_STEP = 15, 0.1  # a step's length is a share of the matrix's

# From each query's cosine to its gold partner and to its rivals: the loss, and its derivatives.
Loss = Callable[[Floats, Floats], tuple[float, Floats, Floats]]


def fit_rcsls(
    source: Floats, target: Floats, seed: Ints, settings: AlignSettings, threads: int | None = None
) -> Alignment:
    """Joulin et al. (2018): from Procrustes, raise the seed's CSLS; the target stays as it is."""
    sample = Sample.of(source, target, seed, settings.learning_vocab)
    identity = np.eye(target.shape[1], dtype=np.float32)
    start = Matrices(rotation(sample.source, sample.target, sample.seed), identity)
    return sample.alignment(_descend(sample, start, csls_loss, NEIGHBOURS, False, threads))


def fit_contrastive(
    source: Floats, target: Floats, seed: Ints, settings: AlignSettings, threads: int | None = None
) -> Alignment:
    """Li et al. (2022), stage C1: from VecMap, move both sides by InfoNCE on hard negatives."""
    sample = Sample.of(source, target, seed, settings.learning_vocab)
    start = multi_step(sample.source, sample.target, sample.seed)
    return sample.alignment(_descend(sample, start, info_nce, _HARD_NEGATIVES, True, threads))


def csls_loss(gold: Floats, rivals: Floats) -> tuple[float, Floats, Floats]:
    """One direction's half of -CSLS: the mean cosine to the neighbours, less that to the gold."""
    loss = rivals.mean(axis=1) - gold
    return float(loss.sum()), np.full_like(gold, -1), np.full_like(rivals, 1 / rivals.shape[1])


def info_nce(gold: Floats, rivals: Floats) -> tuple[float, Floats, Floats]:
    """-log of the gold's softmax share. Rivals that are gold themselves come as -infinity."""
    shares = np.exp((np.column_stack([gold, rivals]) - 1) / _TEMPERATURE)
    shares /= shares.sum(axis=1, keepdims=True)
    loss = -np.log(shares[:, 0]).sum()
    return float(loss), (shares[:, 0] - 1) / _TEMPERATURE, shares[:, 1:] / _TEMPERATURE


def _descend(
    sample: Sample, start: Matrices, loss: Loss, rivals: int, both: bool, threads: int | None
) -> Matrices:
    """A step that raises the loss is taken back, and later ones are half as long."""
    best, length = start, _FIRST_STEP
    lowest, slopes = loss_and_slopes(sample, best, loss, rivals, threads)
    with progress("descending", _STEPS) as advance:
        for _ in range(_STEPS):
            source, target = (
                matrix - slope * (length * np.linalg.norm(matrix) / (np.linalg.norm(slope) or 1))
                for matrix, slope in zip(best, slopes, strict=True)
            )
            tried = Matrices(source, target if both else best.target)
            value, new_slopes = loss_and_slopes(sample, tried, loss, rivals, threads)
            if value < lowest:
                best, lowest, slopes = tried, value, new_slopes
            else:
                length /= 2
            advance(1)
    return best


def loss_and_slopes(
    sample: Sample, matrices: Matrices, loss: Loss, rivals: int, threads: int | None
) -> tuple[float, Matrices]:
    """The loss over the seed in both directions, and its gradient for each matrix."""
    from scipy.sparse import coo_array

    inputs = sample.source, sample.target
    raw = [vectors @ matrix for vectors, matrix in zip(inputs, matrices, strict=True)]
    units = [normalize(side.copy()) for side in raw]
    pulls, total = [np.zeros_like(side) for side in units], 0.0
    for own, other in ((0, 1), (1, 0)):
        queries, golds, size = sample.seed[:, own], sample.seed[:, other], len(units[other])
        asked, places = np.unique(queries, return_inverse=True)
        found = nearest(units[own][asked], units[other], rivals, threads=threads)
        cosines, rows = found[0][places], found[1][places]
        if loss is info_nce:
            cosines[np.isin(queries[:, None] * size + rows, queries * size + golds)] = -np.inf
        to_gold = np.einsum("ij,ij->i", units[own][queries], units[other][golds])
        value, by_gold, by_rivals = loss(to_gold, cosines)
        partners = np.column_stack([golds, rows])
        by_cosine = coo_array(
            (
                np.column_stack([by_gold, by_rivals]).ravel(),
                (np.repeat(queries, partners.shape[1]), partners.ravel()),
            ),
            (len(units[own]), size),
        )
        pulls[own] += by_cosine @ units[other]
        pulls[other] += by_cosine.T @ units[own]
        total += value

    slopes = []
    for vectors, mapped, unit, pull in zip(inputs, raw, units, pulls, strict=True):
        # Scaling to unit length cancels the pull along the vector itself.
        pull -= unit * np.einsum("ij,ij->i", unit, pull)[:, None]
        slopes.append(vectors.T @ (pull / np.linalg.norm(mapped, axis=1, keepdims=True).clip(1e-9)))
    return total, Matrices(*slopes)
