"""What a vocabulary's entries are made of: an MWE's words, a compound's halves, an inflection."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mwealign.kernels.arrays import Flags, Floats, Ints, normalize, row_products
from mwealign.space.vocabulary import ABSENT, Vocabulary, words_in
from mwealign.text.languages import WRITTEN_WITHOUT_SPACES

MAX_PARTS = 4

_MIN_PART_LETTERS, _MAX_LINKING_LETTERS, _MAX_COMPOUND_LETTERS = 3, 2, 60
_MIN_PART_COSINE = 0.1  # a lower one shows an accident of spelling, as in `car|pet`
# At these counts, an entry's parts weigh half as much as its own vector.
_MWE_COUNT, _COMPOUND_COUNT = 40, 15
_LEAST_PULL = 0.15


@dataclass(frozen=True)
class Structure:
    parts: Ints  # MAX_PARTS rows for each entry, filled up with ABSENT
    inflected: Flags


def structure_of(vocabulary: Vocabulary, vectors: Floats) -> Structure:
    parts = halves_of(vocabulary, vectors)
    mwes = np.flatnonzero(vocabulary.is_mwe)
    parts[mwes] = word_rows(vocabulary, [vocabulary.words[row] for row in mwes])
    inflected = np.array([vocabulary.lemmatize(word) != word for word in vocabulary.words])
    return Structure(parts, inflected & ~vocabulary.is_mwe)


def word_rows(vocabulary: Vocabulary, keys: Sequence[str]) -> Ints:
    """The rows of each key's words; of a long one's, the rarest."""
    parts = np.full((len(keys), MAX_PARTS), ABSENT, np.int32)
    for place, key in enumerate(keys):
        if key:
            rows = np.sort(vocabulary.rows_of(words_in(key)))[::-1][:MAX_PARTS]
            parts[place, : len(rows)] = rows
    return parts


def draw_to_parts(vocabulary: Vocabulary, vectors: Floats, structure: Structure) -> None:
    """Move each MWE and compound toward its parts, in place: the rarer it is, the further."""
    rows = np.flatnonzero(structure.parts[:, 0] != ABSENT)
    composed = np.zeros((len(rows), vectors.shape[1]), np.float32)
    for parts in structure.parts[rows].T:
        has = np.flatnonzero(parts != ABSENT)
        composed[has] += vectors[parts[has]] * vocabulary.weights[parts[has], None]
    half_way = np.where(vocabulary.is_mwe[rows], _MWE_COUNT, _COMPOUND_COUNT)
    pull = _LEAST_PULL + half_way / (half_way + vocabulary.estimated_counts[rows])
    normalize(composed)
    composed *= pull[:, None]
    composed += vectors[rows]
    vectors[rows] = normalize(composed)


def halves_of(vocabulary: Vocabulary, vectors: Floats, start: int = 0) -> Ints:
    """Of the ways to cut a word into two others, the one that fits its vector best.

    Only the rows from `start` on are cut.
    """
    parts = np.full((len(vectors), MAX_PARTS), ABSENT, np.int32)
    cuts = np.array(list(_cuts(vocabulary, start)), np.int64).reshape(-1, 3)
    whole, first, second = cuts.T
    cosines = np.array([row_products(vectors, whole, vectors, half) for half in (first, second)])
    counts = vocabulary.estimated_counts
    fit = cosines.mean(axis=0) + cosines.min(axis=0) + 0.03 * np.log(counts[first] * counts[second])
    sound = np.flatnonzero(cosines.min(axis=0) > _MIN_PART_COSINE)
    best_first = sound[np.argsort(-fit[sound], kind="stable")]
    rows, places = np.unique(whole[best_first], return_index=True)
    parts[rows, :2] = cuts[best_first[places], 1:]
    return parts


def _cuts(vocabulary: Vocabulary, start: int) -> Iterator[tuple[int, int, int]]:
    """A word's row with those of two words, not much rarer, that spell it but for a link."""
    unspaced = vocabulary.tokenization.language in WRITTEN_WITHOUT_SPACES
    shortest, link = (1, 0) if unspaced else (_MIN_PART_LETTERS, _MAX_LINKING_LETTERS)
    row_of, none = vocabulary.row_of.get, len(vocabulary.words)
    for row, word in enumerate(vocabulary.words[start:], start):
        if len(word) > _MAX_COMPOUND_LETTERS or word[-1:].isdigit():
            continue
        limit = min(row + 2000, none)
        for cut in range(shortest, len(word) - shortest + 1):
            if (second := row_of(word[cut:], none)) < limit:
                for end in range(max(cut - link, shortest), cut + 1):
                    if (first := row_of(word[:end], none)) < limit:
                        yield row, first, second
