"""The highest cosines between two large sets of vectors, without comparing every pair.

One set is clustered into cells, and a vector of the other searches only its nearest cells. A sample
that is searched exactly tells how many it takes to find nearly all true neighbours. Where that is
many, or the sets are small, all pairs are compared after all.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from threadpoolctl import threadpool_limits

from mwealign.kernels.arrays import Floats, Ints, normalize, offsets_of, ranges
from mwealign.parallel.devices import CPU, current_device
from mwealign.parallel.progress import progress
from mwealign.parallel.threads import ordered_map
from mwealign.search.nearest import best_cosines_both_ways, nearest, quantizing_pays

_RECALL, _SAMPLE = 0.95, 256
_MIN_PAIRS, _MIN_VECTORS = 1_000_000_000, 8192
_MAX_PROBED_SHARE = 0.25
_TRAINING_PER_CELL, _ROUNDS = 32, 4
_VECTORS_AT_ONCE = 1 << 13


def high_cosines(vectors: Floats, others: Floats, k: int, threads: int | None) -> Floats:
    """Each vector's k highest cosines with the `others`, or very nearly."""
    cells = _Cells.fit(vectors, others, k, threads)
    if cells is None:
        return nearest(vectors, others, k, threads=threads)[0]
    return cells.search(vectors, others, k, threads)


def high_cosines_both_ways(
    left: Floats, right: Floats, k: int, threads: int | None
) -> tuple[Floats, Floats]:
    """`high_cosines` for both sides."""
    cells = _Cells.fit(left, right, k, threads)
    if cells is None:
        return best_cosines_both_ways(left, right, k, threads)
    return cells.search(left, right, k, threads), high_cosines(right, left, k, threads)


@dataclass(frozen=True)
class _Cells:
    centres: Floats
    homes: Ints  # each clustered vector's cell
    probes: int  # how many cells a query searches

    @classmethod
    def fit(cls, queries: Floats, others: Floats, k: int, threads: int | None) -> Self | None:
        """None if cells would not pay."""
        sizes = len(queries), len(others)
        is_large = min(sizes) >= _MIN_VECTORS and math.prod(sizes) >= _MIN_PAIRS
        if not (is_large and current_device() == CPU and quantizing_pays(queries, others)):
            return None
        centres = _k_means(others, math.isqrt(len(others)))
        starts = range(0, len(others), _VECTORS_AT_ONCE)
        with threadpool_limits(1):
            parts = ordered_map(
                lambda at: (others[at : at + _VECTORS_AT_ONCE] @ centres.T).argmax(axis=1),
                starts,
                threads,
            )
            homes = np.concatenate([*parts])
        sample = queries[:: len(queries) // _SAMPLE]
        ranks = np.argsort(np.argsort(-sample @ centres.T))
        needed = np.take_along_axis(ranks, homes[nearest(sample, others, k)[1]], 1)
        probes = int(np.quantile(needed, _RECALL)) + 1
        return cls(centres, homes, probes) if probes <= _MAX_PROBED_SHARE * len(centres) else None

    def search(self, queries: Floats, others: Floats, k: int, threads: int | None) -> Floats:
        from mwealign.search.quantized import operands, search
        from mwealign.search.tiles import COLUMNS

        # Each cell fills whole tiles, and its padding is ruled out.
        sizes = np.bincount(self.homes, minlength=len(self.centres))
        tiles = offsets_of(-(-sizes // COLUMNS))
        places = ranges(tiles[:-1] * COLUMNS, sizes)
        order, bias = np.zeros(tiles[-1] * COLUMNS, int), np.full(tiles[-1] * COLUMNS, -np.inf, "f")
        order[places], bias[places] = np.argsort(self.homes, kind="stable"), 0
        given = operands(queries, others[order], k, 0, bias, threads)

        def search_part(first: int) -> None:
            scores = queries[first : first + _VECTORS_AT_ONCE] @ self.centres.T
            is_probed = scores >= np.partition(scores, -self.probes)[:, [-self.probes]]
            is_best = scores.argmax(axis=1)[:, None] == np.arange(len(sizes))
            # The best cell comes first, since its finds rule out most of the others'.
            for wanted in (is_best, is_probed & ~is_best):
                for cell, column in enumerate(np.ascontiguousarray(wanted.T)):
                    members = first + np.flatnonzero(column)
                    search(*given, members, (int(tiles[cell]), int(tiles[cell + 1])))

        starts = range(0, len(queries), _VECTORS_AT_ONCE)
        with threadpool_limits(1), progress("searching", len(starts)) as advance:
            for _ in ordered_map(search_part, starts, threads):
                advance(1)
        best = given[0].best
        if (short := np.isinf(best[:, 0])).any():  # their cells held fewer than k
            best[short] = nearest(queries[short], others, k, threads=threads)[0][:, ::-1]
        return best


def _k_means(vectors: Floats, count: int) -> Floats:
    """Unit centres, from a sample of the vectors."""
    from scipy.sparse import coo_array

    sample = vectors[:: max(len(vectors) // (count * _TRAINING_PER_CELL), 1)].copy()
    centres = sample[:: len(sample) // count][:count]
    for _ in range(_ROUNDS):
        members = (sample @ centres.T).argmax(axis=1), np.arange(len(sample))
        ones = np.ones(len(sample), np.float32)
        centres = normalize(coo_array((ones, members), (count, len(sample))) @ sample)
    return centres
