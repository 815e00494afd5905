"""What is known of the expressions that are looked up, whether or not they have an entry."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import chain
from typing import Any, Self

import numpy as np

from mwealign.kernels.arrays import Flags, Floats, Ints, normalize
from mwealign.phrases.keys import MAX_WORDS
from mwealign.space.direction import Direction
from mwealign.space.phrases import PhraseTable
from mwealign.space.side import Side
from mwealign.space.structure import word_rows
from mwealign.space.vocabulary import ABSENT
from mwealign.text.languages import CAPITALIZES_NOUNS
from mwealign.text.spelling import JOINT, is_word

_UNSEEN_SHARE = 0.4  # of the rarest entry's count
UNSEEN_COUNT = 1.0  # of what a phrase table lacks


@dataclass(frozen=True)
class Queries:
    rows: Ints  # in the vocabulary, or ABSENT
    entries: Ints  # in the phrase table, or ABSENT
    keys: list[str]
    vectors: Floats
    unknown: list[list[str]]  # the words that had no vector at all
    counts: Floats
    log_shares: Floats
    is_mwe: Flags
    inflected: Flags
    parts: Ints  # the rows of an MWE's words

    @classmethod
    def of(cls, side: Side, rows: Ints, expressions: Sequence[str] = ()) -> Self:
        """Only the `expressions` whose row is `ABSENT` are read."""
        vocabulary, absent = side.vocabulary, rows == ABSENT
        keys = [
            vocabulary.speller.key(expressions[place]) if row == ABSENT else vocabulary.words[row]
            for place, row in enumerate(rows.tolist())
        ]
        vectors, is_mwe = side.matrix[rows], vocabulary.is_mwe[rows]
        unknown: list[list[str]] = [[] for _ in keys]
        if places := np.flatnonzero(absent).tolist():
            vectors[places], missing = side.compose([expressions[place] for place in places])
            for place, words in zip(places, missing, strict=True):
                unknown[place], is_mwe[place] = words, JOINT in keys[place]
        # ABSENT reads the last entry, which is the rarest.
        scale = np.where(absent, _UNSEEN_SHARE, 1).astype(np.float32)
        return cls(
            *(rows, np.full(len(rows), ABSENT), keys, vectors, unknown),
            counts=vocabulary.estimated_counts[rows] * scale,
            log_shares=vocabulary.log_shares[rows] + np.log(scale),
            is_mwe=is_mwe,
            inflected=~absent & (side.structure.inflected[rows] if side.structure else False),
            parts=word_rows(
                vocabulary, [key * mwe for key, mwe in zip(keys, is_mwe.tolist(), strict=True)]
            ),
        )

    @classmethod
    def typed(cls, side: Side, expressions: Sequence[str]) -> Self:
        """As people type them: in any case or inflection."""
        return cls.of(side, side.vocabulary.find(expressions, any_inflection=True), expressions)

    @property
    def composed(self) -> Flags:
        """Which have no vector of their own."""
        return np.asarray((self.rows == ABSENT) & (self.entries == ABSENT))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, part: slice | Ints) -> Self:
        def of(values: Any) -> Any:
            if isinstance(values, list) and not isinstance(part, slice):
                return [values[place] for place in part]
            return values[part]

        return type(self)(*(of(getattr(self, field.name)) for field in fields(self)))


@dataclass(frozen=True)
class PhraseQueries(Queries):
    """In a space with phrases, where `parts` has all of a query's words, and a word's own row."""

    sums: Floats  # the vectors that its words alone give
    is_noun: Flags  # as its capital shows, in a language whose nouns have one

    @classmethod
    def located(cls, table: PhraseTable, expressions: Sequence[str]) -> Self:
        speller = table.side.vocabulary.speller
        rows, entries = table.locate(expressions)
        spelled = [list(filter(is_word, speller.words(text))) for text in expressions]
        sums, parts, unknown = _composed(table, spelled)
        is_mwe = np.array([len(words) > 1 for words in spelled], bool)
        vectors, is_phrase = sums.copy(), is_mwe & (entries != ABSENT)
        vectors[rows != ABSENT] = table.word_vectors(rows[rows != ABSENT])
        vectors[is_phrase] = table.vectors[entries[is_phrase]]
        counts = table.counts(np.where(is_phrase, ABSENT, rows), entries).clip(UNSEEN_COUNT)
        is_inflected = table.word.inflected[parts] & ~table.word.is_function[parts]
        return cls(
            *(rows, entries, list(map(speller.key, expressions)), vectors, unknown),
            counts=counts.astype(np.float32),
            log_shares=np.log(counts / table.tokens).astype(np.float32),
            is_mwe=is_mwe,
            inflected=(is_inflected & (parts != ABSENT)).any(axis=1),
            parts=parts,
            sums=sums,
            is_noun=np.array([_ends_on_noun(text, speller.language) for text in expressions], bool),
        )


def queries_for(direction: Direction, expressions: Sequence[str]) -> Queries:
    """As people type them: in any case or inflection."""
    if direction.phrases:
        return PhraseQueries.located(direction.phrases.tables[0], expressions)
    return Queries.typed(direction.sides[0], expressions)


def _ends_on_noun(text: str, language: str) -> bool:
    return language in CAPITALIZES_NOUNS and text.strip().rpartition(" ")[2].istitle()


def _composed(table: PhraseTable, spelled: list[list[str]]) -> tuple[Floats, Ints, list[list[str]]]:
    """The sum of each expression's words, their rows, and the words that had no vector."""
    words = list(chain.from_iterable(spelled))
    owners = np.repeat(np.arange(len(spelled)), list(map(len, spelled)))
    rows = np.array(list(map(table.nearest_row, words)), np.int64)
    vectors = table.word_vectors(rows) * table.word.weights[rows, None]
    unseen, unknown = np.flatnonzero(rows == ABSENT).tolist(), [list[str]() for _ in spelled]
    if unseen:
        vectors[unseen], missing = table.side.compose([words[place] for place in unseen])
        for place, lacking in zip(unseen, missing, strict=True):
            unknown[owners[place]] += lacking
    sums = np.zeros((len(spelled), vectors.shape[1]), np.float32)
    np.add.at(sums, owners, vectors)
    parts = np.full((len(spelled), MAX_WORDS), ABSENT)
    for place, own in enumerate(np.split(rows, np.cumsum(list(map(len, spelled))))[:-1]):
        own = own[own != ABSENT]
        kept = own[np.sort(np.argsort(-table.word.weights[own], kind="stable")[:MAX_WORDS])]
        parts[place, : len(kept)] = kept
    return normalize(sums), parts, unknown
