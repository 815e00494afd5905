"""How near an MWE's vector lies to those of its words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwealign.kernels.arrays import Floats
from mwealign.results import Result
from mwealign.space.side import Side
from mwealign.space.vocabulary import ABSENT


@dataclass(frozen=True)
class Compositionality(Result):
    """An MWE's cosine with the mean of its words, and with each of them."""

    text: str
    token: str | None  # None if it is no MWE of the vocabulary
    count: int
    score: float | None  # None if one of its words has no vector
    words: dict[str, float]  # each one's own cosine with the MWE

    def __str__(self) -> str:
        words = ", ".join(f"{word} {cosine:.2f}" for word, cosine in self.words.items())
        detail = words if self.token else "no MWE of the vocabulary"
        return f"{'–' if self.score is None else f'{self.score:.3f}':>6}  {self.text}  ({detail})"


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


def _cosine(vector: Floats, unit: Floats) -> float:
    return round(float(vector @ unit / (np.linalg.norm(vector) or 1)), 6)
