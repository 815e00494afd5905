"""Exact nearest neighbours among vectors of at most unit length, in bounded memory."""

import numpy as np

from mwealign.kernels.arrays import Flags, Floats, Ints
from mwealign.parallel.devices import CPU, current_device
from mwealign.search import dense

# Below these, loading the kernels and rounding the vectors costs more than 8-bit search saves.
_MIN_QUANTIZED_VECTORS = 512
_MIN_QUANTIZED_PAIRS = 100_000_000


def nearest(
    queries: Floats,
    candidates: Floats,
    k: int,
    bias: Floats | None = None,
    threads: int | None = None,
) -> tuple[Floats, Ints]:
    """For each query, the k best `query · candidate + bias`, the best first, and their rows.

    A bias of minus infinity rules a candidate out; with fewer than k left, all are returned.
    """
    bias = np.zeros(len(candidates), np.float32) if bias is None else bias
    k = min(k, int(np.isfinite(bias).sum()))
    if k == 0:
        return np.empty((len(queries), 0), np.float32), np.empty((len(queries), 0), np.int64)
    if (device := current_device()) != CPU:
        from mwealign.search import devices

        scores, rows = devices.top_k(queries, candidates, k, bias, device)
    elif quantizing_pays(queries, candidates):
        from mwealign.search.quantized import top_k_both_ways

        found, _ = top_k_both_ways(queries, candidates, k, 0, bias, threads)
        scores, rows = found.best, found.partners
    else:
        scores, rows = dense.top_k(queries, candidates, k, bias)
    return best_first(scores, rows, k)


def ruling_out(excluded: Flags) -> Floats:
    """A bias for `nearest`: minus infinity for the `excluded` candidates, and 0 for others."""
    return np.where(excluded, np.float32(-np.inf), np.float32(0))


def best_first(scores: Floats, rows: Ints, k: int) -> tuple[Floats, Ints]:
    """Each query's k best scores and their rows, sorted. A tie goes to the lower row."""
    order = np.lexsort((rows, -scores))[:, :k]
    return np.take_along_axis(scores, order, 1), np.take_along_axis(rows, order, 1)


def best_cosines_both_ways(
    left: Floats, right: Floats, k: int, threads: int | None = None
) -> tuple[Floats, Floats]:
    """Each vector's k highest cosines with the other side, for both sides."""
    if current_device() != CPU or not quantizing_pays(left, right):
        return nearest(left, right, k)[0], nearest(right, left, k)[0]
    from mwealign.search.quantized import top_k_both_ways

    found, reverse = top_k_both_ways(left, right, k, k, np.zeros(len(right), np.float32), threads)
    return found.best, reverse.best


def quantizing_pays(queries: Floats, candidates: Floats) -> bool:
    sizes = len(queries), len(candidates)
    if min(sizes) < _MIN_QUANTIZED_VECTORS or sizes[0] * sizes[1] < _MIN_QUANTIZED_PAIRS:
        return False
    from mwealign.search import tiles

    return tiles.supported()
