"""Top-k by plain float32 products: for a few queries, and for CPUs without AVX2."""

import numpy as np

from mwealign.kernels.arrays import Floats, Ints

_SCORES_AT_ONCE = 1 << 25
_GROUP = 32


def top_k(queries: Floats, candidates: Floats, k: int, bias: Floats) -> tuple[Floats, Ints]:
    """The k best `query · candidate + bias` for each query, in no order, and their rows."""
    groups = max(-(-len(candidates) // _GROUP), k)
    step = max(_SCORES_AT_ONCE // (groups * _GROUP), 1)
    buffer = np.full((min(step, len(queries)), groups * _GROUP), -np.inf, np.float32)
    best = np.empty((len(queries), k), np.float32)
    rows = np.empty((len(queries), k), np.int64)
    for first in range(0, len(queries), step):
        block = queries[first : first + step]
        scores = buffer[: len(block)]
        real = scores[:, : len(candidates)]
        np.matmul(block, candidates.T, out=real)
        real += bias
        # The k best scores lie in the k groups with the best maxima, and maxima are cheap.
        maxima = scores.reshape(len(block), _GROUP, groups).max(axis=1)
        leaders = np.argpartition(maxima, -k, axis=1)[:, -k:]
        members = (leaders[:, :, None] + np.arange(_GROUP) * groups).reshape(len(block), -1)
        chosen = np.argpartition(np.take_along_axis(scores, members, 1), -k, axis=1)[:, -k:]
        rows[first : first + step] = winners = np.take_along_axis(members, chosen, 1)
        best[first : first + step] = np.take_along_axis(scores, winners, 1)
    return best, rows
