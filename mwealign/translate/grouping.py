"""Choosing each query's best candidates, so that no two are forms of one answer."""

import numpy as np

from mwealign.kernels.arrays import Flags, Floats, Ints
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.candidates import Candidates
from mwealign.translate.loglinear import log_softmax


def without_repeats(scores: Floats, candidates: Candidates) -> Floats:
    """Minus infinity for each further time that the sources proposed the same candidate."""
    is_first, _ = _firsts(
        np.where(candidates.rows == ABSENT, -2 - candidates.entries, candidates.rows)
    )
    return np.where(is_first, scores, np.float32(-np.inf))


def best_groups(scores: Floats, identities: Ints, k: int) -> tuple[Ints, Floats]:
    """The column of the best form of each of the k best answers, and each answer's softmax share.

    Candidates of one identity are forms of one answer. Where there are too few, the share is 0.
    """
    order = best_columns(scores, scores.shape[1])
    is_first, leaders = _firsts(np.take_along_axis(identities, order, 1))
    shares: np.ndarray = np.zeros(scores.shape)
    chances = np.exp(log_softmax(np.take_along_axis(scores, order, 1).astype(np.float64)))
    np.add.at(shares, (np.arange(len(scores))[:, None], leaders), chances)
    kept = np.argsort(~is_first, axis=1, kind="stable")[:, :k]
    return np.take_along_axis(order, kept, 1), np.take_along_axis(shares, kept, 1)


def best_columns(scores: Floats, k: int) -> Ints:
    return np.argsort(-scores, axis=1, kind="stable")[:, :k]


def _firsts(values: Ints) -> tuple[Flags, Ints]:
    """For each value: whether it is its row's first of that value, and the column of that first."""
    columns = values.shape[1]
    distinct = (values.astype(np.int64) << 24) + np.arange(len(values))[:, None]
    _, firsts, inverse = np.unique(distinct, return_index=True, return_inverse=True)
    leaders = firsts[inverse] % max(columns, 1)
    return leaders == np.arange(columns), leaders
