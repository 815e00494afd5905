"""The last step of translating: rankings as people read them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mwealign.kernels.arrays import nonzero_rows
from mwealign.results import Result
from mwealign.space.side import Side
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.queries import Queries
from mwealign.translate.ranking import Ranking


@dataclass(frozen=True)
class Translation:
    """One translation of a query.

    Attributes:
        text: As it is written.
        score: What it was ranked by. Only its order means anything.
        token: Its key, as a vocabulary spells it.
        confidence: The chance that it is right, or None in a space without a reranker.
    """

    text: str
    score: float
    token: str
    confidence: float | None = None

    def __str__(self) -> str:
        figure = f"{self.score:6.3f}" if self.confidence is None else f"{self.confidence:6.0%}"
        return f"{figure}  {self.text}"


@dataclass(frozen=True)
class Answer(Result):
    """The translations of one query. It also acts as a list of them.

    Attributes:
        query: As it was given.
        translations: The best first.
        token: The entry that the query was found as, or None.
        composed: Whether it has no entry, so that its vector was made from its words.
        unknown: Its words that had no vector at all.
    """

    query: str
    translations: list[Translation]
    token: str | None
    composed: bool
    unknown: list[str]

    def __getitem__(self, rank: int) -> Translation:
        return self.translations[rank]

    def __len__(self) -> int:
        return len(self.translations)

    def __str__(self) -> str:
        return "\n  ".join([self.query + self._origin(), *map(str, self.translations)])

    def _origin(self) -> str:
        if self.token is not None:
            return f"  (as {self.token})" if self.token != self.query.replace(" ", "_") else ""
        if not self.composed:
            return "  (not in the vocabulary, and nothing to compose a vector from)"
        ignored = f", ignoring {', '.join(self.unknown)}" if self.unknown else ""
        return f"  (not in the vocabulary: composed from its parts{ignored})"


def answers_of(
    texts: Sequence[str], queries: Queries, ranking: Ranking, target: Side, k: int | None = None
) -> Iterator[Answer]:
    """An answer for each text, with all of its ranking or the first k."""
    for place, has_vector in enumerate(nonzero_rows(queries.vectors).tolist()):
        translations = [
            Translation(
                target.vocabulary.display(row),
                round(float(ranking.scores[place, rank]), 6),
                ranking.keys[place, rank],
                None
                if ranking.confidences is None
                else round(float(ranking.confidences[place, rank]), 4),
            )
            for rank, row in enumerate(ranking.rows[place, :k].tolist() if has_vector else [])
        ]
        token = None if queries.rows[place] == ABSENT else queries.keys[place]
        composed = token is None and has_vector
        yield Answer(texts[place], translations, token, composed, queries.unknown[place])
