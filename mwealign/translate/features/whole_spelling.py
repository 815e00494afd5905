"""Likeness of spelling, but for a cognate of just one of an MWE's words.

"humanitarian" is spelled much like "ayuda humanitaria", and translates only half of it.
"""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from mwealign.space.direction import Direction
from mwealign.space.vocabulary import ABSENT, words_in
from mwealign.text.transliteration import latin
from mwealign.translate.candidates import Candidates
from mwealign.translate.features import spelling
from mwealign.translate.queries import Queries

NAMES = "whole_spelling", "whole_prefix"


def compute(queries: Queries, candidates: Candidates, direction: Direction) -> list[np.ndarray]:
    plain = dict(zip(spelling.NAMES, spelling.compute(queries, candidates, direction), strict=True))
    is_whole = np.ones(candidates.rows.shape, bool)
    for place in np.flatnonzero(queries.is_mwe):
        single = candidates.parts[place, :, 0] == ABSENT
        words = latin(words_in(queries.keys[place]))
        spelled = latin(candidates.keys[place, single].tolist())
        like_words = cdist(words, spelled, scorer=Indel.normalized_similarity)
        is_whole[place, single] = (like_words <= plain["spelling"][place, single]).all(axis=0)
    return [plain["close_spelling"] * is_whole, plain["prefix"] * is_whole]
