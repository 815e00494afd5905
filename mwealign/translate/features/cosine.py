"""How near a candidate is to the query, and to everything else."""

import numpy as np

from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import Queries

NAMES = "cosine", "hubness", "best_match"

_BEST_MATCH_DECAY = 30


def compute(queries: Queries, candidates: Candidates, direction: Direction) -> list[np.ndarray]:
    """`best_match` is 1 if no source word is nearer to the candidate than the query is."""
    cosine = (candidates.vectors @ queries.vectors[:, :, None])[:, :, 0]
    best_match = np.exp(_BEST_MATCH_DECAY * (cosine - candidates.best).clip(max=0))
    return [cosine, candidates.hubness, best_match]
