"""Scoring a term list as TermEval 2020 does (Rigouts Terryn et al.)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class TermScore:
    """Percentages over lowercased spellings, each of which counts once."""

    listed: int
    known: int
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, spellings: Iterable[str], known: Iterable[str]) -> Self:
        ours, theirs = ({text.lower() for text in each} for each in (spellings, known))
        hits, listed, size = 100 * len(ours & theirs), len(ours), len(theirs)
        precision, recall = hits / max(listed, 1), hits / max(size, 1)
        return cls(listed, size, precision, recall, 2 * hits / max(listed + size, 1))

    def __str__(self) -> str:
        return (
            f"{self.listed:,} spellings against {self.known:,} known: precision "
            f"{self.precision:.1f}, recall {self.recall:.1f}, F1 {self.f1:.1f}"
        )
