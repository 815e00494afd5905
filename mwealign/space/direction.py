"""Ranking one language's entries for another's expressions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mwealign.runtime.arrays import Flags, Floats, Ints
from mwealign.search.csls import NEIGHBOURS, nearest_by_csls
from mwealign.search.index import Index
from mwealign.search.nearest import nearest, ruling_out
from mwealign.settings import Retrieval
from mwealign.space.features import Features, pair_features
from mwealign.space.queries import Queries
from mwealign.space.reranker import Reranker
from mwealign.space.side import Closeness, Side

SHORTLIST = 200

_PAIRS_AT_ONCE = 1 << 13


class Ranking(NamedTuple):
    """For each query, the best candidates first."""

    rows: Ints
    scores: Floats
    confidences: Floats | None = None


@dataclass(frozen=True)
class Direction:
    sides: tuple[Side, Side]
    closeness: tuple[Closeness, Closeness]
    reranker: Reranker | None = None
    index: Index | None = None

    def rank(
        self, queries: Queries, k: int, excluded: Flags | None, retrieval: Retrieval
    ) -> Ranking:
        """Search among the entries that are not `excluded`; exactly, if there is no index."""
        if retrieval is Retrieval.COSINE:
            scores, rows = self._nearest(queries.vectors, k, excluded, by_csls=False)
            return Ranking(rows, scores)
        reranker = self.reranker if retrieval is Retrieval.BEST else None
        listed = max(k, SHORTLIST) if reranker else k
        scores, rows = self._nearest(queries.vectors, listed, excluded, by_csls=True)
        own_hubness = self._own_hubness(queries)
        if reranker is None or rows.size == 0:
            return Ranking(rows, scores - own_hubness[:, None])

        parts = [
            reranker.rank(queries[part], features, own_hubness[part], k)
            for part, features in self._features(queries, rows)
        ]
        scores, order, confidences = map(np.concatenate, zip(*parts, strict=True))
        return Ranking(np.take_along_axis(rows, order, 1), scores, confidences)

    def fit_reranker(self, pairs: Ints) -> Reranker:
        """`pairs` of rows must have had no part in the mapping."""
        if not len(pairs):
            return Reranker()
        queries = Queries.of(self.sides[0], np.unique(pairs[:, 0]))
        _, rows = self._nearest(queries.vectors, SHORTLIST, None, by_csls=True)
        parts = [features for _, features in self._features(queries, rows)]
        features = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        size = len(self.sides[1].vectors)
        is_gold = np.isin(queries.rows[:, None] * size + rows, pairs[:, 0] * size + pairs[:, 1])
        return Reranker.fit(queries, features, self._own_hubness(queries), is_gold)

    def _nearest(
        self, vectors: Floats, k: int, excluded: Flags | None, by_csls: bool
    ) -> tuple[Floats, Ints]:
        if self.index and (found := self.index.nearest(vectors, k, by_csls, excluded)):
            return found
        targets = self.sides[1].vectors
        if by_csls:
            return nearest_by_csls(vectors, targets, self.closeness[1].hubness, k, excluded)
        return nearest(vectors, targets, k, None if excluded is None else ruling_out(excluded))

    def _own_hubness(self, queries: Queries) -> Floats:
        found = self.closeness[0].hubness[queries.rows]
        if (composed := queries.composed).any():
            cosines, _ = self._nearest(queries.vectors[composed], NEIGHBOURS, None, by_csls=False)
            found[composed] = cosines.mean(axis=1)
        return found

    def _features(self, queries: Queries, rows: Ints) -> Iterator[tuple[slice, Features]]:
        step = max(_PAIRS_AT_ONCE // rows.shape[1], 1)
        for first in range(0, len(rows), step):
            part = slice(first, first + step)
            yield part, pair_features(queries[part], rows[part], self.sides, self.closeness)
