"""The key under which all inflections of a phrase are counted: a hash of its lemmas.

Its lowest four bits are left for the phrase's length, and for whether a function word leads it.
"""

from collections.abc import Iterable

import numpy as np
from xxhash import xxh3_64_intdigest

MAX_WORDS = 7
LENGTH_BITS, FUNCTION_FIRST, TAG_BITS = 7, 8, 15
SCRAMBLE, SHIFT = 0x9E3779B97F4A7C15, 29


def lemma_hash(lemma: str) -> int:
    return xxh3_64_intdigest(lemma.encode(errors="replace"))


def phrase_key(lemma_hashes: Iterable[int]) -> int:
    """Without the tag bits. The counting kernels compute the same."""
    key = 0
    for lemma in lemma_hashes:
        key = (key ^ lemma) * SCRAMBLE & (1 << 64) - 1
        key ^= key >> SHIFT
    return key & ~TAG_BITS


def lengths_of(keys: np.ndarray) -> np.ndarray:
    """How many words each phrase has."""
    return np.asarray(keys & np.uint64(LENGTH_BITS), np.int8)


def is_led(keys: np.ndarray) -> np.ndarray:
    """Whether each phrase starts with a function word."""
    return np.asarray(keys & np.uint64(FUNCTION_FIRST) > 0)
