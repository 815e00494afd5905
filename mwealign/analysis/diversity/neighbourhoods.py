"""The measures built on nearest neighbours. Short lists of those spare most comparisons."""

import heapq
from typing import NamedTuple

import numpy as np

from mwealign.analysis.diversity.entropies import Doubles
from mwealign.kernels.arrays import Flags, Ints
from mwealign.search.nearest import nearest

_LISTED = 48
_PRODUCTS_AT_ONCE = 1 << 22
_TIE = 1e-12


class NeighbourLists(NamedTuple):
    """Each vector's nearest others, the nearest first."""

    distances: Doubles
    rows: Ints


def neighbours_of(vectors: Doubles, threads: int | None) -> NeighbourLists:
    rounded = vectors.astype(np.float32)
    _, rows = nearest(rounded, rounded, _LISTED + 1, threads=threads)
    cosines = [np.einsum("ij,ij->i", vectors, vectors[column]) for column in rows.T]
    distances = 1 - np.column_stack(cosines)
    distances[distances < _TIE] = 0
    distances[rows == np.arange(len(rows))[:, None]] = np.inf
    order = np.argsort(distances, axis=1, kind="stable")[:, :-1]
    return NeighbourLists(
        np.take_along_axis(distances, order, 1), np.take_along_axis(rows, order, 1)
    )


def spanning_tree(vectors: Doubles, listed: NeighbourLists) -> tuple[Ints, Doubles]:
    """The minimum spanning tree's edges and their lengths, by Borůvka's algorithm."""
    from scipy.cluster.hierarchy import DisjointSet

    size = len(vectors)
    forest, everyone = DisjointSet(range(size)), np.arange(size)
    edges: list[tuple[int, int]] = []
    lengths: list[float] = []
    # When a list is spent, its last place takes the nearest row outside its tree.
    near, distances = listed.rows.copy(), listed.distances.copy()
    while forest.n_subsets > 1:
        trees = np.array([forest[row] for row in range(size)])
        outward = np.where(trees[near] == trees[:, None], np.inf, distances)
        gaps, partners = outward.min(axis=1), near[everyone, outward.argmin(axis=1)]
        shortest = np.full(size, np.inf)
        np.minimum.at(shortest, trees, gaps)
        # Only a list that ends inside its tree, and short of the tree's best edge, may hide one.
        unsure = np.flatnonzero(np.isinf(gaps) & (distances[:, -1] < shortest[trees]))
        for first in range(0, len(unsure), step := max(_PRODUCTS_AT_ONCE // size, 1)):
            rows = unsure[first : first + step]
            cosines = vectors[rows] @ vectors.T
            cosines[trees[rows, None] == trees] = -np.inf
            partners[rows], gaps[rows] = cosines.argmax(axis=1), 1 - cosines.max(axis=1)
        near[unsure, -1], distances[unsure, -1] = partners[unsure], gaps[unsure]
        by_length = np.argsort(gaps, kind="stable")
        for row in by_length[np.sort(np.unique(trees[by_length], return_index=True)[1])].tolist():
            if forest.merge(row, int(partners[row])):
                edges.append((row, int(partners[row])))
                lengths.append(max(gaps[row], 0))
    return np.array(edges), np.array(lengths)


def lexicographic_diversity(vectors: Doubles, listed: NeighbourLists, threads: int | None) -> float:
    """Remove the type whose sorted distances are least, add its nearest distance, and repeat.

    This overwrites `listed`.
    """
    total = 0.0
    while True:
        alive = np.ones(len(vectors), bool)
        total += _remove_half(vectors, listed, alive)
        if len(vectors := vectors[alive]) == 1:
            return total
        listed = neighbours_of(vectors, threads)


def _remove_half(vectors: Doubles, listed: NeighbourLists, alive: Flags) -> float:
    """Remove half the types by clearing `alive`, and return the sum of their nearest distances."""

    def profile(row: int, length: int) -> Doubles:
        """At least the `length` smallest of a type's distances to those that are left."""
        known = listed.distances[row, alive[listed.rows[row]]]
        if len(known) >= length:
            return np.asarray(known)
        others = np.flatnonzero(alive & (np.arange(len(alive)) != row))
        distances = (1 - vectors @ vectors[row])[others].clip(0)
        order = np.argsort(distances)
        fresh = order[: listed.rows.shape[1]]
        if len(fresh) == listed.rows.shape[1]:
            listed.rows[row], listed.distances[row] = others[fresh], distances[fresh]
        return np.asarray(distances[order])

    def precedes(row: int, other: int) -> bool:
        for length in (2, len(alive)):
            ours, theirs = profile(row, length), profile(other, length)
            differences = ours[: len(theirs)] - theirs[: len(ours)]
            if len(clear := differences[np.abs(differences) > _TIE]):
                return bool(clear[0] < 0)
        return False

    # A type's nearest distance can only grow, so a stale one is corrected when it comes up.
    queue = sorted(zip(listed.distances[:, 0].tolist(), range(len(alive)), strict=True))
    total = 0.0
    for _ in range(len(alive) // 2):
        tied: list[tuple[float, int]] = []
        while queue and (not tied or queue[0][0] <= tied[0][0] + _TIE):
            stored, row = heapq.heappop(queue)
            if (current := float(profile(row, 1)[0])) > stored + _TIE:
                heapq.heappush(queue, (current, row))
            else:
                tied.append((current, row))
                if current <= _TIE:  # which of two equal vectors goes makes no difference
                    break
        least = tied[0]
        for rival in tied[1:]:
            least, loser = (rival, least) if precedes(rival[1], least[1]) else (least, rival)
            heapq.heappush(queue, loser)
        total += least[0]
        alive[least[1]] = False
    return total
