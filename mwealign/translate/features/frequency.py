"""How much commoner or rarer a candidate is than the query, each in its own corpus."""

import numpy as np

from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import Queries

NAMES = "commoner", "rarer"


def compute(queries: Queries, candidates: Candidates, direction: Direction) -> list[np.ndarray]:
    excess = candidates.log_shares - queries.log_shares[:, None]
    return [excess.clip(0), (-excess).clip(0)]
