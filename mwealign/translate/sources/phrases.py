"""The phrases and words of the target corpus that are nearest to the query."""

import math

from mwealign.kernels.arrays import Ints
from mwealign.search.index import shortlist
from mwealign.settings.choices import Retrieval, Targets
from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.phrase_candidates import phrase_candidates
from mwealign.translate.queries import Queries

_SHARE = 0.7  # of the candidates that are asked for


def search(queries: Queries, direction: Direction, settings: RankSettings) -> Ints | None:
    if not (phrases := direction.phrases):
        return None
    table, only_words = phrases.tables[1], settings.candidates is Targets.WORDS
    excluded = table.lengths > 1 if only_words else None
    hubness = None if settings.retrieval is Retrieval.COSINE else phrases.closeness[1].hubness
    k = math.ceil(settings.k * _SHARE)
    return shortlist(queries.vectors, table.vectors, hubness, phrases.index, k, excluded)


def fetch(entries: Ints, direction: Direction) -> Candidates:
    assert direction.phrases
    return phrase_candidates(direction.phrases.tables[1].entry.rows[entries], entries, direction)
