"""How near the query is to the target language as a whole: CSLS's r(x)."""

import numpy as np

from mwealign.search.csls import NEIGHBOURS
from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import Queries
from mwealign.translate.sources.vocabulary import nearest_entries

NAMES = ("query_hubness",)


def compute(queries: Queries, candidates: Candidates, direction: Direction) -> list[np.ndarray]:
    hubness = direction.closeness[0].hubness[queries.rows]
    if (composed := queries.composed).any():
        cosines, _ = nearest_entries(
            queries.vectors[composed], direction, NEIGHBOURS, by_csls=False
        )
        hubness[composed] = cosines.mean(axis=1)
    return [hubness[:, None]]
