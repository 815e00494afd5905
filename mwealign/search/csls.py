"""Cross-domain similarity local scaling (Conneau et al., 2018).

CSLS(x, y) = 2 cos(x, y) - r(x) - r(y), where a vector's hubness r is its mean cosine to the ten
nearest vectors of the other language, over its whole vocabulary.
"""

import numpy as np

from mwealign.kernels.arrays import Flags, Floats, Ints
from mwealign.search.nearest import best_cosines_both_ways, nearest, ruling_out

NEIGHBOURS = 10


def hubness(vectors: Floats, others: Floats, threads: int | None = None) -> Floats:
    """r(x) of each vector: its mean cosine to the nearest of the `others`."""
    return np.asarray(nearest(vectors, others, NEIGHBOURS, threads=threads)[0].mean(axis=1))


def mutual_hubness(
    left: Floats, right: Floats, threads: int | None = None
) -> tuple[Floats, Floats]:
    """The hubness of both sides, from one pass over their products."""
    of_left, of_right = best_cosines_both_ways(left, right, NEIGHBOURS, threads)
    return of_left.mean(axis=1), of_right.mean(axis=1)


def nearest_by_csls(
    queries: Floats,
    candidates: Floats,
    candidate_hubness: Floats,
    k: int,
    excluded: Flags | None = None,
    threads: int | None = None,
) -> tuple[Floats, Ints]:
    """Each query's k best candidates, scored by CSLS but for r(x), which changes no ranking."""
    bias = (-candidate_hubness / 2).astype(np.float32)
    if excluded is not None:
        bias += ruling_out(excluded)
    scores, rows = nearest(queries, candidates, k, bias, threads)
    return 2 * scores, rows
