"""Nearest neighbours and analogies among one language's vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwealign.errors import MwealignError
from mwealign.kernels.arrays import Floats, Ints, nonzero_rows, normalize
from mwealign.results import Result
from mwealign.search.nearest import nearest, ruling_out
from mwealign.settings.choices import Sources
from mwealign.space.side import Side
from mwealign.translate.queries import Queries


@dataclass(frozen=True)
class Neighbor:
    text: str
    score: float  # the cosine
    token: str


@dataclass(frozen=True)
class Neighborhood(Result):
    """The entries nearest to one query, the nearest first."""

    query: str
    neighbors: list[Neighbor]
    composed: bool  # an expression had no entry, so its vector was made from its parts

    def __str__(self) -> str:
        note = "" if self.neighbors else "  (nothing found)"
        heading = self.query + (note or "  (composed from its parts)" * self.composed)
        return "\n".join(
            [heading, *(f"  {each.score:6.3f}  {each.text}" for each in self.neighbors)]
        )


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
