"""How alike the two are spelled, in Latin letters, so that loans and names meet across scripts."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cpdist

from mwealign.space.direction import Direction
from mwealign.text.spelling import JOINT
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import Queries

NAMES = "spelling", "close_spelling", "same_spelling", "prefix", "longer", "shorter"

_FULL_PREFIX = 5
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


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


def latin(keys: Iterable[str]) -> list[str]:
    """In Latin letters, and with nothing between the words."""
    return [(key if key.isascii() else _transliterated(key)).replace(JOINT, "") for key in keys]


@lru_cache(maxsize=1 << 16)
def _transliterated(key: str) -> str:
    return _NOT_ASCII.sub(lambda letter: _letter(letter[0]), key) or key


@cache
def _letter(letter: str) -> str:
    return anyascii(letter).lower()
