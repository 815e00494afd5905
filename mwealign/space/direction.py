"""What a space holds for translating from one of its languages into another."""

from dataclasses import dataclass

from mwealign.search.index import Index
from mwealign.space.side import Closeness, Side

type Weights = dict[str, float]  # by the name of a feature


@dataclass(frozen=True)
class Reranker:
    """The weights that order a query's candidates, and those that give each a confidence."""

    ranking: Weights
    calibration: Weights
    queries: int = 0  # that it was fitted on


@dataclass(frozen=True)
class Direction:
    """The source language comes first in each pair."""

    sides: tuple[Side, Side]
    closeness: tuple[Closeness, Closeness]
    reranker: Reranker | None = None
    index: Index | None = None  # of the target language
