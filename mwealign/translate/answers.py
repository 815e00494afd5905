"""The last step of translating: rankings as people read them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from mwealign.kernels.arrays import nonzero_rows
from mwealign.phrases.examples import Example
from mwealign.results import Result
from mwealign.space.direction import Direction
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.queries import Queries
from mwealign.translate.ranking import Ranking

_LIKELY = 0.2


@dataclass(frozen=True)
class Translation:
    """One translation of a query.

    Attributes:
        text: As it is written.
        score: What it was ranked by. Only its order means anything.
        token: Its key, as a vocabulary spells it.
        confidence: The chance that it is right, or None in a space without a reranker.
        count: How often the target corpus has it, in any inflection; 0 if that is unknown.
        examples: Sentences of the target corpus that hold it, if they were asked for.
        approved: Whether it is the user's own. Its confidence is then 1.
    """

    text: str
    score: float
    token: str
    confidence: float | None = None
    count: int = 0
    examples: list[Example] = field(default_factory=list)
    approved: bool = False

    def __str__(self) -> str:
        figure = f"{self.score:6.3f}" if self.confidence is None else f"{self.confidence:6.0%}"
        figure = " yours" if self.approved else figure
        line = f"{figure}  {self.text}" + f"  ({self.count:,}×)" * bool(self.count)
        return "\n          ".join([line, *map(str, self.examples)])


@dataclass(frozen=True)
class Answer(Result):
    """The translations of one query. It also acts as a list of them.

    Attributes:
        query: As it was given.
        translations: The best first.
        token: The entry that the query was found as, or None.
        composed: Whether it has no entry, so that its vector was made from its words.
        unknown: Its words that had no vector at all.
        count: How often the source corpus has it, in any inflection; 0 if that is unknown.
        examples: Sentences of the source corpus that hold it, if they were asked for.
    """

    query: str
    translations: list[Translation]
    token: str | None
    composed: bool
    unknown: list[str]
    count: int = 0
    examples: list[Example] = field(default_factory=list)

    def __getitem__(self, rank: int) -> Translation:
        return self.translations[rank]

    def __len__(self) -> int:
        return len(self.translations)

    def __str__(self) -> str:
        lines = [self.query + self._origin(), *(f"        {each}" for each in self.examples)]
        if self and self[0].confidence is not None and self[0].confidence < _LIKELY:
            lines.append("no likely translation; the nearest are:")
        return "\n  ".join([*lines, *map(str, self.translations)])

    def _origin(self) -> str:
        if self.token is not None:
            is_plain = self.token == self.query.lower().replace(" ", "_")
            return f"  (as {self.token})" * (not is_plain) + f"  ({self.count:,}×)" * bool(
                self.count
            )
        if not self.composed:
            return "  (not in the vocabulary, and nothing to compose a vector from)"
        ignored = f", ignoring {', '.join(self.unknown)}" if self.unknown else ""
        return f"  (not in the vocabulary: composed from its parts{ignored})"


def answers_of(
    texts: Sequence[str],
    queries: Queries,
    ranking: Ranking,
    direction: Direction,
    k: int | None = None,
    examples: int = 0,
) -> Iterator[Answer]:
    """An answer for each text, with all of its ranking or the first k."""

    use = partial(_use, direction, examples)

    def translation(at: tuple[int, int]) -> Translation:
        row, entry, phrases = int(ranking.rows[at]), int(ranking.entries[at]), direction.phrases
        return Translation(
            ranking.citations[at] or phrases.tables[1].spelling(row, entry)
            if phrases
            else direction.sides[1].vocabulary.display(row),
            round(float(ranking.scores[at]), 6),
            ranking.keys[at],
            None if ranking.confidences is None else round(float(ranking.confidences[at]), 4),
            *use(1, row, entry),
        )

    is_found, composed = np.isfinite(ranking.scores[:, :k]).sum(axis=1), queries.composed.tolist()
    for place, has_vector in enumerate(nonzero_rows(queries.vectors).tolist()):
        yield Answer(
            texts[place],
            [translation((place, rank)) for rank in range(is_found[place] * has_vector)],
            None if composed[place] else queries.keys[place],
            composed[place] and has_vector,
            queries.unknown[place],
            *use(0, int(queries.rows[place]), int(queries.entries[place])),
        )


def approved_translation(
    text: str, score: float, direction: Direction, examples: int
) -> Translation:
    """As the user spells it, with what the corpus shows of it, which may be nothing."""
    vocabulary = direction.sides[1].vocabulary
    if direction.phrases:
        (row,), (entry,) = direction.phrases.tables[1].locate([text])
    else:
        row, entry = vocabulary.find([text], any_inflection=True)[0], ABSENT
    use = _use(direction, examples, 1, int(row), int(entry))
    return Translation(text, score, vocabulary.speller.key(text), 1.0, *use, approved=True)


def _use(
    direction: Direction, examples: int, side: int, row: int, entry: int
) -> tuple[int, list[Example]]:
    """A word's or phrase's count, and its examples."""
    if direction.phrases:
        table = direction.phrases.tables[side]
        count = 0 if entry == ABSENT else int(table.entry.counts[entry])
        return count, table.examples(entry, examples)
    return 0 if row == ABSENT else int(direction.sides[side].vocabulary.counts[row]), []
