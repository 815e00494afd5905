"""What a space holds for translating from one of its languages into another."""

from dataclasses import dataclass, replace
from typing import Self

from mwealign.search.index import Index
from mwealign.settings.choices import Retrieval
from mwealign.space.phrases import PhraseTable
from mwealign.space.side import Closeness, Side

type Weights = dict[str, float]  # by the name of a feature


@dataclass(frozen=True)
class Reranker:
    """The weights that order a query's candidates, and those that give each a confidence."""

    ranking: Weights
    calibration: Weights
    queries: int = 0  # that it was fitted on


@dataclass(frozen=True)
class PhraseDirection:
    """The phrase tables of the source and the target language, and how near their entries come."""

    tables: tuple[PhraseTable, PhraseTable]
    closeness: tuple[Closeness, Closeness]
    index: Index | None  # of the target's entries
    is_ranked: bool  # by the built-in ranker, or else by CSLS


@dataclass(frozen=True)
class Direction:
    """The source language comes first in each pair."""

    sides: tuple[Side, Side]
    closeness: tuple[Closeness, Closeness]
    reranker: Reranker | None = None
    index: Index | None = None  # of the target language
    phrases: PhraseDirection | None = None

    def ranked_phrases(self, retrieval: Retrieval) -> PhraseDirection | None:
        """The phrases, if this retrieval leaves their order to the built-in ranker."""
        phrases = self.phrases
        return phrases if phrases and phrases.is_ranked and retrieval is Retrieval.BEST else None

    def without_indexes(self) -> Self:
        phrases = replace(self.phrases, index=None) if self.phrases else None
        return replace(self, index=None, phrases=phrases)
