"""The target vocabulary's words and merged MWEs that are nearest to the query."""

import numpy as np

from mwealign.kernels.arrays import Flags, Floats, Ints
from mwealign.search.csls import nearest_by_csls
from mwealign.search.nearest import nearest, ruling_out
from mwealign.settings.choices import Retrieval, Targets
from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction
from mwealign.space.structure import MAX_PARTS
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import Queries


def search(queries: Queries, direction: Direction, settings: RankSettings) -> Ints:
    only_words = settings.candidates is Targets.WORDS
    excluded = direction.sides[1].vocabulary.is_mwe if only_words else None
    by_csls = settings.retrieval is not Retrieval.COSINE
    return nearest_entries(queries.vectors, direction, settings.k, by_csls, excluded)[1]


def fetch(rows: Ints, direction: Direction) -> Candidates:
    side, closeness = direction.sides[1], direction.closeness[1]
    vocabulary, structure = side.vocabulary, side.structure
    return Candidates(
        keys=vocabulary.keys[rows],
        rows=rows,
        vectors=side.matrix[rows],
        log_shares=vocabulary.log_shares[rows],
        is_mwe=vocabulary.is_mwe[rows],
        # A space without a reranker stores none of these, and asks for no feature that reads them.
        inflected=structure.inflected[rows] if structure else np.zeros(rows.shape, bool),
        parts=structure.parts[rows] if structure else np.full((*rows.shape, MAX_PARTS), ABSENT),
        hubness=closeness.hubness[rows],
        best=np.ones(rows.shape, np.float32) if closeness.best is None else closeness.best[rows],
    )


def nearest_entries(
    vectors: Floats, direction: Direction, k: int, by_csls: bool, excluded: Flags | None = None
) -> tuple[Floats, Ints]:
    """The k best scores and their rows, but for the `excluded`. Without an index it is exact."""
    if direction.index and (found := direction.index.nearest(vectors, k, by_csls, excluded)):
        return found
    targets = direction.sides[1].vectors
    if by_csls:
        return nearest_by_csls(vectors, targets, direction.closeness[1].hubness, k, excluded)
    return nearest(vectors, targets, k, None if excluded is None else ruling_out(excluded))
