"""Whether both the query and the candidate are MWEs."""

import numpy as np

from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import Queries

NAMES = ("mwe_for_mwe",)


def compute(queries: Queries, candidates: Candidates, direction: Direction) -> list[np.ndarray]:
    return [candidates.is_mwe & queries.is_mwe[:, None]]
