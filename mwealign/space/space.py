"""Looking up translations in a stored space."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

import numpy as np

from mwealign.runtime.arrays import Flags, Floats, Ints, nonzero_rows
from mwealign.runtime.errors import FileError, UsageError
from mwealign.runtime.reading import StrPath
from mwealign.runtime.records import digest_of
from mwealign.search.csls import hubness, nearest_by_csls
from mwealign.search.nearest import nearest
from mwealign.settings import TRANSLATIONS, Candidates, Retrieval, choice, require_range
from mwealign.space.side import Side
from mwealign.space.storage import read_hubness, read_manifest, read_side
from mwealign.space.vocabulary import ABSENT
from mwealign.text.languages import language_code


@dataclass(frozen=True)
class Translation:
    text: str
    score: float
    token: str  # as the vocabulary spells it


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


@dataclass(frozen=True)
class Ranking:
    """For each query: whether it has a vector, its words without one, and the best candidates."""

    has_vector: Flags
    unknown: list[list[str]]
    rows: Ints
    scores: Floats


class Space:
    """Vectors of several languages in one space, memory-mapped from a folder."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        self.manifest = read_manifest(self.path)
        self.languages: list[str] = self.manifest["languages"]
        self.digest = digest_of(self.manifest)
        # All is mapped now, so the space stays whole even if its folder is replaced meanwhile.
        self._sides = {language: read_side(self.path, language) for language in self.languages}
        self._hubness = {
            pair: read_hubness(self.path, *pair) for pair in permutations(self.languages, 2)
        }

    def __repr__(self) -> str:
        return f"Space({str(self.path)!r})"

    def translate(
        self,
        expression: str,
        *,
        source: str,
        target: str,
        k: int = TRANSLATIONS,
        candidates: str = Candidates.ALL,
        retrieval: str = Retrieval.CSLS,
    ) -> Answer:
        """The k best translations of a word or an MWE, in any case or inflection."""
        return self.translate_many(
            [expression],
            source=source,
            target=target,
            k=k,
            candidates=candidates,
            retrieval=retrieval,
        )[0]

    def translate_many(
        self,
        expressions: Iterable[str],
        *,
        source: str,
        target: str,
        k: int = TRANSLATIONS,
        candidates: str = Candidates.ALL,
        retrieval: str = Retrieval.CSLS,
    ) -> list[Answer]:
        """An answer for each expression; much faster than a call for each."""
        queries = [expressions] if isinstance(expressions, str) else list(expressions)
        sources, targets = self.side(source).vocabulary, self.side(target).vocabulary
        query_rows = sources.find(queries, any_inflection=True)
        ranking = self.rank(queries, query_rows, source, target, k, candidates, retrieval)
        answers = []
        for place, (query, own_row) in enumerate(zip(queries, query_rows, strict=True)):
            found = zip(ranking.rows[place].tolist(), ranking.scores[place].tolist(), strict=True)
            translations = [
                Translation(targets.display(row), round(score, 6), targets.words[row])
                for row, score in found
                if ranking.has_vector[place]
            ]
            token = None if own_row == ABSENT else sources.words[own_row]
            composed = token is None and bool(ranking.has_vector[place])
            answers.append(Answer(query, translations, token, composed, ranking.unknown[place]))
        return answers

    def rank(
        self,
        queries: Sequence[str],
        query_rows: Ints,
        source: str,
        target: str,
        k: int,
        candidates: str,
        retrieval: str,
    ) -> Ranking:
        """Search exactly, composing a vector for each query whose row is `ABSENT`."""
        require_range("k", k, 1)
        source, target = self.resolve(source), self.resolve(target)
        if source == target:
            raise UsageError(f"the source and the target are both {source}")
        sources, targets = self.side(source), self.side(target)
        vectors = sources.vectors[query_rows]
        absent = np.flatnonzero(query_rows == ABSENT)
        unknown: list[list[str]] = [[] for _ in queries]
        vectors[absent], unknown_words = sources.compose(
            [queries[place] for place in absent.tolist()]
        )
        for place, words in zip(absent, unknown_words, strict=True):
            unknown[place] = words

        excluded = self.excluded(target, candidates)
        if choice(Retrieval, retrieval) is Retrieval.COSINE:
            bias = np.where(excluded, np.float32(-np.inf), np.float32(0))
            scores, rows = nearest(vectors, targets.vectors, k, bias)
        else:
            target_hubness = self._hubness[target, source]
            scores, rows = nearest_by_csls(vectors, targets.vectors, target_hubness, k, excluded)
            own_hubness = self._hubness[source, target][query_rows]
            own_hubness[absent] = hubness(vectors[absent], targets.vectors)
            scores -= own_hubness[:, None]
        return Ranking(nonzero_rows(vectors), unknown, rows, scores)

    def excluded(self, language: str, candidates: str) -> Flags:
        """Which of the language's rows may not be offered as translations."""
        is_mwe = self.side(language).vocabulary.is_mwe
        return is_mwe & (choice(Candidates, candidates) is Candidates.WORDS)

    def side(self, language: str) -> Side:
        return self._sides[self.resolve(language)]

    def resolve(self, language: str) -> str:
        """The code under which the space holds a language."""
        code = language if language in self.languages else language_code(language)
        if code not in self.languages:
            raise FileError(self.path, f"the space has no {code}, only {', '.join(self.languages)}")
        return code
