"""How alike the two are spelled, in Latin letters, so that loans and names meet across scripts."""

import numpy as np
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cpdist

from mwealign.space.direction import Direction
from mwealign.text.transliteration import latin
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import Queries

NAMES = "spelling", "close_spelling", "same_spelling", "prefix", "longer", "shorter"

_FULL_PREFIX = 5


def compute(queries: Queries, candidates: Candidates, direction: Direction) -> list[np.ndarray]:
    shape = candidates.keys.shape
    lefts = [spelled for spelled in latin(queries.keys) for _ in range(shape[1])]
    rights = latin(candidates.keys.ravel().tolist())
    similarity, prefix = (
        cpdist(lefts, rights, scorer=scorer).reshape(shape)
        for scorer in (Indel.normalized_similarity, Prefix.similarity)
    )
    left_lengths, right_lengths = (np.fromiter(map(len, s), int) + 1 for s in (lefts, rights))
    growth = np.log(right_lengths / left_lengths).reshape(shape)
    return [
        *(similarity, (similarity - 0.5).clip(0), similarity == 1),
        *(prefix.clip(max=_FULL_PREFIX) / _FULL_PREFIX, growth.clip(0), (-growth).clip(0)),
    ]
