"""Rankings as people read them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mwealign.runtime.arrays import nonzero_rows
from mwealign.space.direction import Ranking
from mwealign.space.queries import Queries
from mwealign.space.vocabulary import ABSENT, Vocabulary


@dataclass(frozen=True)
class Translation:
    text: str
    score: float
    token: str  # as the vocabulary spells it
    confidence: float | None = None  # the chance that it is right, if a reranker chose it


@dataclass(frozen=True)
class Answer:
    """The translations of one query, the best first. It also acts as a list of them."""

    query: str
    translations: list[Translation]
    token: str | None  # the vocabulary entry that the query was found as
    composed: bool  # it has no entry, so its vector was made from its words or their n-grams
    unknown: list[str]  # its words that had no vector at all

    def __getitem__(self, rank: int) -> Translation:
        return self.translations[rank]

    def __len__(self) -> int:
        return len(self.translations)


def answers_of(
    texts: Sequence[str], queries: Queries, ranking: Ranking, targets: Vocabulary
) -> Iterator[Answer]:
    for place, has_vector in enumerate(nonzero_rows(queries.vectors).tolist()):
        translations = [
            Translation(
                targets.display(row),
                round(float(ranking.scores[place, rank]), 6),
                targets.words[row],
                None
                if ranking.confidences is None
                else round(float(ranking.confidences[place, rank]), 4),
            )
            for rank, row in enumerate(ranking.rows[place].tolist() if has_vector else [])
        ]
        token = None if queries.rows[place] == ABSENT else queries.keys[place]
        composed = token is None and has_vector
        yield Answer(texts[place], translations, token, composed, queries.unknown[place])
