"""Questions to one language's vectors: neighbours, analogies and compositionality."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwealign.runtime.arrays import Floats, Ints, nonzero_rows, normalize
from mwealign.runtime.errors import MwealignError
from mwealign.search.nearest import nearest, ruling_out
from mwealign.settings import Sources
from mwealign.space.queries import Queries
from mwealign.space.side import Side
from mwealign.space.vocabulary import ABSENT


@dataclass(frozen=True)
class Neighbor:
    text: str
    score: float  # the cosine
    token: str


@dataclass(frozen=True)
class Neighborhood:
    query: str
    neighbors: list[Neighbor]
    composed: bool  # an expression had no entry, so its vector was made from its parts


@dataclass(frozen=True)
class Compositionality:
    text: str
    token: str | None  # None if it is no MWE of the vocabulary
    count: int
    score: float | None  # None if one of its words has no vector
    words: dict[str, float]  # each one's own cosine with the MWE


def neighbors_of(
    side: Side, expressions: Sequence[str], k: int, candidates: Sources
) -> list[Neighborhood]:
    queries = Queries.typed(side, expressions)
    found = _nearest(side, queries.vectors, queries.rows[:, None], k, candidates)
    return [*map(Neighborhood, expressions, found, queries.composed.tolist(), strict=True)]


def analogy_of(side: Side, terms: Sequence[str], k: int, candidates: Sources) -> Neighborhood:
    """a is to b as c is to the entries nearest b - a + c."""
    queries = Queries.typed(side, terms)
    for term, has_vector in zip(terms, nonzero_rows(queries.vectors), strict=True):
        if not has_vector:
            raise MwealignError(f"{term!r} is not in the vocabulary, nor is any part of it")
    wanted = normalize(np.array([[-1, 1, 1]], np.float32) @ queries.vectors)
    (found,) = _nearest(side, wanted, queries.rows[None], k, candidates)
    return Neighborhood("{} : {} :: {} : ?".format(*terms), found, bool(queries.composed.any()))


def compositionality_of(side: Side, expressions: Sequence[str]) -> list[Compositionality]:
    """The cosine of each MWE with the mean of its words. Of all MWEs, the lowest comes first."""
    vocabulary, found = side.vocabulary, []
    rows = vocabulary.find(expressions, True) if expressions else np.flatnonzero(vocabulary.is_mwe)
    for place, row in enumerate(rows.tolist()):
        text = expressions[place] if expressions else vocabulary.display(row)
        if row == ABSENT or not vocabulary.is_mwe[row]:
            found.append(Compositionality(text, None, 0, None, {}))
            continue
        words = vocabulary.words_of(row)
        parts, whole = vocabulary.rows_of(words), side.vectors[row]
        own = {
            w: _cosine(side.vectors[p], whole)
            for w, p in zip(words, parts, strict=True)
            if p != ABSENT
        }
        complete = len(words) > 1 and (parts != ABSENT).all()
        score = _cosine(side.vectors[parts].sum(axis=0), whole) if complete else None
        found.append(
            Compositionality(text, vocabulary.words[row], int(vocabulary.counts[row]), score, own)
        )
    return found if expressions else sorted(found, key=lambda c: 2 if c.score is None else c.score)


def _nearest(
    side: Side, vectors: Floats, asked: Ints, k: int, candidates: Sources
) -> list[list[Neighbor]]:
    """Each vector's nearest entries but for the rows that it was made from."""
    vocabulary = side.vocabulary
    unwanted = (vocabulary.is_mwe != (candidates is Sources.MWES)) & (candidates is not Sources.ALL)
    scores, rows = nearest(vectors, side.vectors, k + asked.shape[1], ruling_out(unwanted))
    return [
        [
            Neighbor(vocabulary.display(row), round(score, 6), vocabulary.words[row])
            for row, score in zip(rows[n].tolist(), scores[n].tolist(), strict=True)
            if has_vector and row not in asked[n]
        ][:k]
        for n, has_vector in enumerate(nonzero_rows(vectors))
    ]


def _cosine(vector: Floats, unit: Floats) -> float:
    return round(float(vector @ unit / (np.linalg.norm(vector) or 1)), 6)
