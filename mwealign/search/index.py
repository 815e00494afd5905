"""A faiss index, for looking up a few queries without reading every vector.

It holds each vector and its hubness in two bits a dimension, and proposes candidates, which are
then scored exactly. Having no cells or graph, it is quick to build and overlooks no region.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from typing import Any

import numpy as np

from mwealign.errors import FileError
from mwealign.kernels.arrays import Bytes, Flags, Floats, Ints, Rows
from mwealign.parallel.threads import ordered_map, thread_count
from mwealign.search.csls import nearest_by_csls
from mwealign.search.nearest import best_first, nearest, ruling_out
from mwealign.settings.shared import StrPath

MIN_VECTORS = 30_000  # fewer are searched as fast without one

_TRAINING_VECTORS, _VECTORS_AT_ONCE = 2048, 1 << 14
_QUERIES_AT_ONCE = 48
_HUBNESS_SCALE = 2  # its coordinate then varies about as much as a principal component
_LEAST_PROPOSED, _PROPOSED_PER_ANSWER = 400, 3
_MOST_PROPOSED, _MOST_QUERIES = 4000, 500  # past these, exact search is no slower


def can_load_faiss() -> bool:
    """On macOS faiss and torch each bring an OpenMP runtime, and a process with both crashes."""
    return sys.platform != "darwin" or not ("torch" in sys.modules or find_spec("torch"))


def build_index(vectors: Floats, hubness: Floats, threads: int | None = None) -> Bytes | None:
    if not can_load_faiss():
        return None
    import faiss

    sample = slice(None, None, max(len(vectors) // _TRAINING_VECTORS, 1))
    # Centring changes no query's ranking, and a rotation spreads what is left over the codes.
    centre = np.append(vectors[sample].mean(axis=0), hubness.mean())
    dim = -(-len(centre) // 4) * 4

    def rows(part: slice) -> Floats:
        joined: Floats = np.column_stack([vectors[part], hubness[part]]) - centre
        joined[:, -1] *= _HUBNESS_SCALE
        return joined

    index = faiss.index_factory(
        len(centre), f"RR{dim},PQ{dim // 2}x4fs", faiss.METRIC_INNER_PRODUCT
    )
    with _faiss_threads(thread_count(threads)):
        index.train(rows(sample))
        for first in range(0, len(vectors), _VECTORS_AT_ONCE):
            index.add(rows(slice(first, first + _VECTORS_AT_ONCE)))
    return np.asarray(faiss.serialize_index(index))


@contextmanager
def _faiss_threads(count: int) -> Iterator[None]:
    import faiss

    before = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(count)
    try:
        yield
    finally:
        faiss.omp_set_num_threads(before)


@dataclass(frozen=True)
class Index:
    path: StrPath
    stored: Bytes
    vectors: Rows
    hubness: Floats

    def nearest(
        self, queries: Floats, k: int, by_csls: bool, excluded: Flags | None
    ) -> tuple[Floats, Ints] | None:
        """The k best by cosine, or as `nearest_by_csls` scores; None where exact search is due."""
        wanted = max(_LEAST_PROPOSED, _PROPOSED_PER_ANSWER * k)
        if wanted > _MOST_PROPOSED or not 0 < len(queries) <= _MOST_QUERIES:
            return None
        rows = self.propose(queries, wanted, by_csls)
        unusable = (rows < 0) | (False if excluded is None else excluded[rows])
        if (3 * unusable.sum(axis=1) > wanted).any():
            return None
        scores = np.array([self.vectors[own] @ x for own, x in zip(rows, queries, strict=True)])
        if by_csls:
            scores = 2 * scores - self.hubness[rows]
        scores[unusable] = -np.inf
        return best_first(scores, rows, k)

    def propose(self, queries: Floats, k: int, by_csls: bool) -> Ints:
        """The rows of about the k best, by their codes alone; -1 where there are too few."""
        weights = np.full(len(queries), -by_csls / (2 * _HUBNESS_SCALE), np.float32)
        joined, index = np.column_stack([queries, weights]), self._faiss

        def search(first: int) -> Ints:
            with _faiss_threads(1):  # OpenMP's threads would hang in a forked process
                return np.asarray(index.search(joined[first : first + _QUERIES_AT_ONCE], k)[1])

        starts = range(0, len(queries), _QUERIES_AT_ONCE)
        return np.concatenate([*ordered_map(search, starts, None if len(starts) > 1 else 1)])

    @cached_property
    def _faiss(self) -> Any:
        import faiss

        try:
            index: Any = faiss.deserialize_index(self.stored)
            if (index.ntotal, index.d - 1) != self.vectors.shape:
                raise RuntimeError("it is of other vectors")
        except RuntimeError as error:
            raise FileError(self.path, "the index is damaged; delete it, or align again") from error
        # One query at a time, into a reservoir: a quarter faster than faiss's choice for one.
        scanner: Any = faiss.downcast_index(index.index)
        scanner.implem = 15
        return index


def search_targets(
    queries: Floats,
    targets: Rows,
    hubness: Floats | None,
    index: Index | None,
    k: int,
    excluded: Flags | None,
) -> tuple[Floats, Ints]:
    """The k best scores and their rows: by CSLS if `hubness` is given, and else by cosine.

    The `excluded` are never found. Without an index the search is exact.
    """
    if (
        index
        and can_load_faiss()
        and (found := index.nearest(queries, k, hubness is not None, excluded))
    ):
        return found
    if hubness is not None:
        return nearest_by_csls(queries, targets[:], hubness, k, excluded)
    return nearest(queries, targets[:], k, None if excluded is None else ruling_out(excluded))


def shortlist(
    queries: Floats,
    targets: Rows,
    hubness: Floats | None,
    index: Index | None,
    k: int,
    excluded: Flags | None,
) -> Ints:
    """Like `search_targets`, for a caller that scores a long list of the rows itself."""
    is_simple = len(queries) and excluded is None and k <= min(_MOST_PROPOSED, len(targets))
    if index and is_simple and can_load_faiss():
        return index.propose(queries, k, hubness is not None)
    return search_targets(queries, targets, hubness, index, k, excluded)[1]
