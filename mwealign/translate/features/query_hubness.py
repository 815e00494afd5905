"""How near the query is to the target language as a whole: CSLS's r(x)."""

import numpy as np

from mwealign.search.csls import NEIGHBOURS
from mwealign.space.direction import Direction
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import Queries
from mwealign.translate.sources.vocabulary import nearest_rows

NAMES = ("query_hubness",)


def compute(queries: Queries, candidates: Candidates, direction: Direction) -> list[np.ndarray]:
    of_rows = direction.closeness[0].hubness
    is_row = (queries.rows != ABSENT) & (queries.rows < len(of_rows))
    hubness = of_rows[np.where(is_row, queries.rows, 0)]
    if not is_row.all():
        cosines, _ = nearest_rows(queries.vectors[~is_row], direction, NEIGHBOURS, by_csls=False)
        hubness[~is_row] = cosines.mean(axis=1)
    return [hubness[:, None]]
