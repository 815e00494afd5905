"""The target vocabulary's words and merged MWEs that are nearest to the query."""

import math

import numpy as np

from mwealign.kernels.arrays import Flags, Floats, Ints
from mwealign.search.index import search_targets, shortlist
from mwealign.settings.choices import Retrieval, Targets
from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction
from mwealign.space.structure import MAX_PARTS
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.candidates import Candidates
from mwealign.translate.phrase_candidates import phrase_candidates
from mwealign.translate.queries import Queries

_SHARE_BESIDE_PHRASES = 0.4


def search(queries: Queries, direction: Direction, settings: RankSettings) -> Ints:
    only_words = settings.candidates is Targets.WORDS
    excluded = direction.sides[1].vocabulary.is_mwe if only_words else None
    by_csls = settings.retrieval is not Retrieval.COSINE
    if not direction.phrases:
        return nearest_rows(queries.vectors, direction, settings.k, by_csls, excluded)[1]
    targets, hubness = (
        direction.sides[1].matrix,
        direction.closeness[1].hubness if by_csls else None,
    )
    k = math.ceil(settings.k * _SHARE_BESIDE_PHRASES)
    return shortlist(queries.vectors, targets, hubness, direction.index, k, excluded)


def fetch(rows: Ints, direction: Direction) -> Candidates:
    if phrases := direction.phrases:
        return phrase_candidates(rows, phrases.tables[1].word.entries[rows], direction)
    side, closeness = direction.sides[1], direction.closeness[1]
    vocabulary, structure = side.vocabulary, side.structure
    return Candidates(
        keys=vocabulary.keys[rows],
        rows=rows,
        entries=np.full(rows.shape, ABSENT),
        vectors=side.matrix[rows],
        log_shares=vocabulary.log_shares[rows],
        is_mwe=vocabulary.is_mwe[rows],
        # A space without a reranker stores none of these, and asks for no feature that reads them.
        inflected=structure.inflected[rows] if structure else np.zeros(rows.shape, bool),
        parts=structure.parts[rows] if structure else np.full((*rows.shape, MAX_PARTS), ABSENT),
        hubness=closeness.hubness[rows],
        best=np.ones(rows.shape, np.float32) if closeness.best is None else closeness.best[rows],
    )


def nearest_rows(
    vectors: Floats, direction: Direction, k: int, by_csls: bool, excluded: Flags | None = None
) -> tuple[Floats, Ints]:
    targets, hubness = direction.sides[1].matrix, direction.closeness[1].hubness
    return search_targets(
        vectors, targets, hubness if by_csls else None, direction.index, k, excluded
    )
