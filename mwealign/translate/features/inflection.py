"""Whether a candidate is an inflected form, and the query too."""

import numpy as np

from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import Queries

NAMES = "inflected", "both_inflected", "inflected_for_mwe"


def compute(queries: Queries, candidates: Candidates, direction: Direction) -> list[np.ndarray]:
    ours, theirs, for_mwe = (
        queries.inflected[:, None],
        candidates.inflected,
        queries.is_mwe[:, None],
    )
    return [theirs & ~ours & ~for_mwe, theirs & ours, theirs & for_mwe]
