"""Frequent words that are each other's best match by CSLS, among all words.

This needs the exact hubness of only a few rare words. The other side's frequent words give a lower
bound on it, and most rare words could not be a best match even at that bound.
"""

import numpy as np

from mwealign.kernels.arrays import Flags, Floats, Ints
from mwealign.search.csls import hubness, mutual_hubness, nearest_by_csls

_FLOAT32_SLACK = 1e-5


def mutual_neighbours(source: Floats, target: Floats, frequent: int, threads: int | None) -> Ints:
    """The mutual best matches among the `frequent` first rows, which must be at least ten."""
    of_source, of_target = _least_hubness(source, target, frequent, threads)
    (forward_scores, forward), (backward_scores, backward) = (
        nearest_by_csls(
            queries[:frequent], others[:frequent], crowding[:frequent], 1, None, threads
        )
        for queries, others, crowding in ((source, target, of_target), (target, source, of_source))
    )
    rows = np.flatnonzero(backward[forward[:, 0], 0] == np.arange(len(forward)))
    pairs = np.column_stack([rows, forward[rows, 0]])
    for side, scores, own, rare, least in (
        (0, forward_scores, source, target[frequent:], of_target[frequent:]),
        (1, backward_scores, target, source[frequent:], of_source[frequent:]),
    ):
        if len(rare) and len(rows := pairs[:, side]):
            pairs = pairs[_unbeaten(own[rows], scores[rows, 0], own, rare, least, threads)]
    return pairs


def _least_hubness(
    source: Floats, target: Floats, frequent: int, threads: int | None
) -> tuple[Floats, Floats]:
    """Both sides' hubness: exact for the frequent words, and a lower bound for the others."""
    exact_for_source, of_target = mutual_hubness(source[:frequent], target, threads)
    if len(source) <= frequent:
        return exact_for_source, of_target
    of_source, of_target[:frequent] = mutual_hubness(source, target[:frequent], threads)
    of_source[:frequent] = exact_for_source
    return of_source, of_target


def _unbeaten(
    queries: Floats, scores: Floats, own: Floats, rare: Floats, least: Floats, threads: int | None
) -> Flags:
    """Which queries have no `rare` word that scores higher. `own` is their whole language."""
    # A rare word wins some query if its hubness is below 2 cos - score.
    needed, _ = nearest_by_csls(rare, queries, scores, 1, threads=threads)
    rivals = rare[least < needed[:, 0] + _FLOAT32_SLACK]
    if not len(rivals):
        return np.ones(len(queries), bool)
    best, _ = nearest_by_csls(queries, rivals, hubness(rivals, own, threads), 1, threads=threads)
    return np.asarray(best[:, 0] <= scores)
