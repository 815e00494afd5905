"""How well an MWE's words are translated by the parts of a candidate that has parts."""

import numpy as np

from mwealign.space.direction import Direction
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import Queries

NAMES = ("word_by_word",)

_USUAL_SHORTFALL = 0.25  # of a part's cosine in a right answer, against its own best translation


def compute(queries: Queries, candidates: Candidates, direction: Direction) -> list[np.ndarray]:
    (source, target), best = direction.sides, direction.closeness[0].best
    assert best is not None
    agreement = np.zeros(candidates.rows.shape, np.float32)
    for place in np.flatnonzero(queries.is_mwe & (queries.parts[:, 0] != ABSENT)):
        words = queries.parts[place][queries.parts[place] != ABSENT]
        columns = np.flatnonzero(candidates.parts[place, :, 0] != ABSENT)
        wholes, parts = candidates.rows[place, columns, None], candidates.parts[place, columns]
        either = np.hstack([wholes, np.where(parts == ABSENT, wholes, parts)])
        distinct, places = np.unique(either, return_inverse=True)
        cosines = (target.matrix[distinct] @ source.matrix[words].T)[places].max(axis=1)
        weights = source.vocabulary.weights[words]
        shortfall = (best[words] - cosines) @ weights / weights.sum()
        agreement[place, columns] = _USUAL_SHORTFALL - shortfall
    return [agreement]
