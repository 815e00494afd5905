"""How near an MWE's vector lies to those of its words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwealign.kernels.arrays import Floats
from mwealign.results import Result
from mwealign.space.phrases import PhraseTable
from mwealign.space.side import Side
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import JOINT


@dataclass(frozen=True)
class Compositionality(Result):
    """An MWE's cosine with the mean of its words, and with each of them."""

    text: str
    token: str | None  # None if it is no MWE of the vocabulary, or no phrase of the corpus
    count: int
    score: float | None  # None if one of its words has no vector
    words: dict[str, float]  # each one's own cosine with the MWE

    def __str__(self) -> str:
        words = ", ".join(f"{word} {cosine:.2f}" for word, cosine in self.words.items())
        detail = words if self.token else "not found as an MWE"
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
    return found if expressions else _lowest_first(found)


def phrase_compositionality(
    table: PhraseTable, expressions: Sequence[str]
) -> list[Compositionality]:
    """The cosine of each phrase's context with the mean of its content words.

    Without `expressions`, the phrases are those that the vocabulary has as merged MWEs.
    """
    merged = np.flatnonzero((table.entry.rows != ABSENT) & (table.lengths > 1))
    entries, found = table.locate(expressions)[1] if expressions else merged, []
    for place, entry in enumerate(entries.tolist()):
        text = expressions[place] if expressions else table.spelling(ABSENT, entry)
        if entry == ABSENT or table.lengths[entry] == 1:
            found.append(Compositionality(text, None, 0, None, {}))
            continue
        own = entries[place : place + 1]
        rows = table.entry.words[own][0, : table.lengths[entry]]
        whole, vectors = table.contexts(own)[0] @ table.basis, table.word_vectors(rows)
        words, count = table.keys[rows].tolist(), int(table.entry.counts[entry])
        cosines = dict(zip(words, (_cosine(each, whole) for each in vectors), strict=True))
        score = _cosine(vectors[~table.word.is_function[rows]].sum(axis=0), whole)
        found.append(Compositionality(text, JOINT.join(words), count, score, cosines))
    return found if expressions else _lowest_first(found)


def _lowest_first(found: list[Compositionality]) -> list[Compositionality]:
    return sorted(found, key=lambda each: 2 if each.score is None else each.score)


def _cosine(vector: Floats, unit: Floats) -> float:
    return round(float(vector @ unit / (np.linalg.norm(vector) or 1)), 6)
