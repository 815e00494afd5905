"""Vectors for the senses that words have in comparable corpora.

A general space has `blade` near `Messer`. But in texts on wind energy it stands beside the same
words as `Blatt` does. *Pivots* are common words that translate each other. Each word is described
by its association with them, which is the same in every language, and that is turned into the
space. The pivots are then found again with the better vectors.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from mwealign.align.procrustes import rotation
from mwealign.kernels.arrays import Floats, Ints, normalize
from mwealign.search.mutual import mutual_neighbours

_ROUNDS, _LEAST_PIVOTS = 3, 200


def domain_shifts(
    vectors: Sequence[Floats], strengths: Sequence[np.ndarray], threads: int | None
) -> list[Floats] | None:
    """What is to be added to each word's vector, or None if the corpora have too little in common.

    Both are by language and word. A column of `strengths` stands for the word of that row.
    """
    common = min(each.shape[1] for each in strengths)
    if common < _LEAST_PIVOTS:
        return None
    general = moved = [each[:common] for each in vectors]
    for _ in range(_ROUNDS):
        pivots = _pivots(moved, threads)
        if pivots.shape[1] < _LEAST_PIVOTS:
            return None
        profiles = [_centred(s[:common], p, common) for s, p in zip(strengths, pivots, strict=True)]
        mapping = _mapping(np.concatenate(profiles), np.concatenate(general))
        moved = [
            normalize(own + normalize(profile @ mapping))
            for own, profile in zip(general, profiles, strict=True)
        ]
    return [
        normalize(_centred(each, own, common) @ mapping)
        for each, own in zip(strengths, pivots, strict=True)
    ]


def _pivots(vectors: Sequence[Floats], threads: int | None) -> Ints:
    """By language: the first one's words that have a mutual neighbour in every other, and those."""
    pairs = [mutual_neighbours(vectors[0], other, len(other), threads) for other in vectors[1:]]
    shared = reduce(np.intersect1d, (each[:, 0] for each in pairs))
    return np.array([shared, *(each[np.isin(each[:, 0], shared), 1] for each in pairs)])


def _centred(strengths: np.ndarray, pivots: Ints, common: int) -> Floats:
    profiles = normalize(strengths.take(pivots, axis=1).astype(np.float32))
    profiles -= profiles[:common].mean(axis=0)
    return normalize(profiles)


def _mapping(profiles: Floats, general: Floats) -> Floats:
    """Onto the profiles' main dimensions, and then by a rotation into the space."""
    axes = np.linalg.eigh(profiles.T @ profiles)[1][:, -general.shape[1] :]
    same = np.arange(len(general)).repeat(2).reshape(-1, 2)
    return np.asarray(axes @ rotation(profiles @ axes, general, same))
