"""Mappings refined by gradient descent against each seed pair's nearest rivals."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from mwealign.align.procrustes import rotation
from mwealign.align.projection import Alignment
from mwealign.align.sample import Matrices, Sample
from mwealign.align.vecmap import multi_step
from mwealign.kernels.arrays import Floats, Ints, normalize
from mwealign.parallel.progress import progress
from mwealign.search.csls import NEIGHBOURS, hubness, nearest_by_csls
from mwealign.search.nearest import nearest
from mwealign.settings.stages import AlignSettings

_HARD_NEGATIVES, _TEMPERATURE = 150, 0.1
_STEP = 0.03  # as a share of the matrix's norm
_MAX_STEPS, _PATIENCE, _HELD_OUT_EVERY = 40, 4, 5

# From each query's cosine to its gold partner and to its rivals: the loss, and its derivatives.
Loss = Callable[[Floats, Floats], tuple[float, Floats, Floats]]


def fit_rcsls(
    source: Floats, target: Floats, seed: Ints, settings: AlignSettings, threads: int | None = None
) -> Alignment:
    """Joulin et al. (2018): from Procrustes, raise the seed's CSLS; the target stays as it is."""

    def path(sample: Sample) -> Iterator[Matrices]:
        identity = np.eye(target.shape[1], dtype=np.float32)
        start = Matrices(rotation(sample.source, sample.target, sample.seed), identity)
        return _descent(sample, start, csls_loss, NEIGHBOURS, False, threads)

    return _stopped_early(Sample.of(source, target, seed, settings.learning_vocab), path, threads)


def fit_contrastive(
    source: Floats, target: Floats, seed: Ints, settings: AlignSettings, threads: int | None = None
) -> Alignment:
    """Li et al. (2022), stage C1: from VecMap, move both sides by InfoNCE on hard negatives."""

    def path(sample: Sample) -> Iterator[Matrices]:
        start = multi_step(sample.source, sample.target, sample.seed)
        return _descent(sample, start, info_nce, _HARD_NEGATIVES, True, threads)

    return _stopped_early(Sample.of(source, target, seed, settings.learning_vocab), path, threads)


def csls_loss(gold: Floats, rivals: Floats) -> tuple[float, Floats, Floats]:
    """One direction's half of -CSLS: the mean cosine to the neighbours, less that to the gold."""
    loss = rivals.mean(axis=1) - gold
    return float(loss.sum()), np.full_like(gold, -1), np.full_like(rivals, 1 / rivals.shape[1])


def info_nce(gold: Floats, rivals: Floats) -> tuple[float, Floats, Floats]:
    """-log of the gold's softmax share. Rivals that are gold themselves come as -infinity."""
    shares: Floats = np.exp((np.column_stack([gold, rivals]) - 1) / _TEMPERATURE)
    shares /= shares.sum(axis=1, keepdims=True)
    loss = -np.log(shares[:, 0]).sum()
    shares[:, 0] -= 1
    shares /= _TEMPERATURE
    return float(loss), shares[:, 0], shares[:, 1:]


def _stopped_early(
    sample: Sample, path: Callable[[Sample], Iterator[Matrices]], threads: int | None
) -> Alignment:
    """Descend as far as helps a held-out part of the seed, since descent soon overfits."""
    words = np.unique(sample.seed[:, 1])
    is_held = np.isin(sample.seed[:, 1], words[_HELD_OUT_EVERY - 1 :: _HELD_OUT_EVERY])
    scores = []
    with progress("descending", None):
        trial = path(replace(sample, seed=sample.seed[~is_held]))
        for matrices in islice(trial, _MAX_STEPS + 1):
            scores.append(_reciprocal_ranks(sample, matrices, sample.seed[is_held], threads))
            if len(scores) - np.argmax(scores) > _PATIENCE:
                break
        return sample.alignment(next(islice(path(sample), int(np.argmax(scores)), None)))


def _reciprocal_ranks(
    sample: Sample, matrices: Matrices, pairs: Ints, threads: int | None
) -> float:
    """Σ 1 / rank by CSLS of each pair's source word, given its target word."""
    source = normalize(sample.source @ matrices.source)
    target = normalize(sample.target @ matrices.target)
    crowding = hubness(source, target, threads)
    _, found = nearest_by_csls(target[pairs[:, 1]], source, crowding, NEIGHBOURS, threads=threads)
    return float((1 / (1 + np.nonzero(found == pairs[:, :1])[1])).sum())


def _descent(
    sample: Sample, matrices: Matrices, loss: Loss, rivals: int, both: bool, threads: int | None
) -> Iterator[Matrices]:
    """The start, and the matrices after each step."""
    while True:
        yield matrices
        _, slopes = loss_and_slopes(sample, matrices, loss, rivals, threads)
        source, target = (
            matrix - slope * (_STEP * np.linalg.norm(matrix) / (np.linalg.norm(slope) or 1))
            for matrix, slope in zip(matrices, slopes, strict=True)
        )
        matrices = Matrices(source, target if both else matrices.target)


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
