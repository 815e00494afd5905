"""One language's phrase table: every frequent word and phrase of its corpus, by its lemmas.

Its items are called *entries*. Its *rows* are the vocabulary's, followed by the corpus's new words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from mwealign.corpus.sidecar import Tokenization
from mwealign.kernels.arrays import Flags, Floats, Ints, Rows, Strings, normalize
from mwealign.parallel.threads import ordered_map
from mwealign.phrases.examples import Example
from mwealign.phrases.keys import MAX_WORDS, TAG_BITS, lemma_hash, lengths_of, phrase_key
from mwealign.space.lines import CompressedLines
from mwealign.space.side import Side
from mwealign.space.vocabulary import ABSENT
from mwealign.text.transliteration import latin

_CONTEXT_WEIGHT, _MERGED_WEIGHT, _HALF_TRUSTED_COUNT = 0.8, 0.8, 15
_TRAINED_USE_WEIGHT = 1.5
_ENTRIES_AT_ONCE = 1 << 12


@dataclass(frozen=True)
class WordFacts:
    """By row."""

    lemma_hashes: np.ndarray
    entries: Ints  # of its lemma, or of the phrase that it merges; ABSENT if the corpus lacks that
    counts: Ints  # in the corpus, as it is spelled
    weights: Floats  # in the sum of a phrase's words
    is_function: Flags
    inflected: Flags
    halves: Ints  # of a compound, or ABSENT


@dataclass(frozen=True)
class EntryFacts:
    """By entry, in the order of their keys."""

    keys: np.ndarray
    counts: Ints
    rows: Ints  # of the word or the merged MWE that it is, or ABSENT
    words: Rows  # the rows of its words as it is cited, filled up with ABSENT
    statistics: Rows  # `STATISTICS`, as shares of 255
    contexts: Rows  # in 8 bits, and in the table's `basis`
    examples: Rows  # for each of several: a sentence's number or ABSENT, a start and an end


@dataclass(frozen=True)
class Encoded:
    """What a pretrained encoder makes of the table's commonest entries."""

    encoder: str  # its name
    entries: Ints  # ascending
    codes: Rows  # in 8 bits

    @cached_property
    def vectors(self) -> Floats:
        return normalize(self.codes[:].astype(np.float32))


@dataclass(frozen=True)
class DomainShifts:
    """What is added to words' vectors for the senses that they have in the corpus."""

    places: Ints  # by entry: its row in `vectors`, or ABSENT; and last, one for `ABSENT`
    vectors: Rows  # in 16 bits


@dataclass(frozen=True)
class PhraseTable:
    side: Side
    tokens: int  # in the corpus
    new_words: list[str]
    new_vectors: np.ndarray  # in 16 bits
    basis: Floats
    word: WordFacts
    entry: EntryFacts
    spellings: CompressedLines  # of the rows and then of the entries; empty where none was seen
    sentences: CompressedLines
    encoded: Encoded | None = None
    shifts: DomainShifts | None = None

    @property
    def tokenization(self) -> Tokenization:
        return self.side.vocabulary.tokenization

    @cached_property
    def keys(self) -> Strings:
        """The words by row, and an empty one for `ABSENT`."""
        return np.array([*self.side.vocabulary.words, *self.new_words, ""], object)

    def latin(self, rows: Ints) -> list[str]:
        """The words in Latin letters. Each is worked out once."""
        if len(new := rows[~self._latin[rows].astype(bool)]):
            self._latin[new] = latin(self.keys[new].tolist())
        return list(self._latin[rows].tolist())

    @cached_property
    def _latin(self) -> Strings:
        return np.full(len(self.keys), "", object)

    @cached_property
    def vectors(self) -> Rows:
        """The entries' vectors, which are made when they are read."""
        return _EntryVectors(self)

    @cached_property
    def lengths(self) -> Ints:
        """How many words each entry has."""
        return lengths_of(self.entry.keys)

    @cached_property
    def commonest_entry(self) -> int:
        return int((self.entry.counts * (self.lengths == 1)).argmax())

    def locate(self, expressions: Sequence[str]) -> tuple[Ints, Ints]:
        """Each expression's row and entry, either of which may be `ABSENT`."""
        vocabulary = self.side.vocabulary
        spelled = list(map(vocabulary.speller.words, expressions))
        entries = np.array(list(map(self.entry_of, spelled)), np.int64)
        rows = np.array([self.row_of(w[0]) if len(w) == 1 else ABSENT for w in spelled], np.int64)
        rows = np.where((rows == ABSENT) & (entries != ABSENT), self.entry.rows[entries], rows)
        lost = np.flatnonzero((rows == ABSENT) & (entries == ABSENT))
        rows[lost] = vocabulary.find(
            [expressions[place] for place in lost.tolist()], any_inflection=True
        )
        return rows, np.where(
            (entries == ABSENT) & (rows != ABSENT), self.word.entries[rows], entries
        )

    def find(self, expressions: Sequence[str]) -> Ints:
        """Each expression's `identities`."""
        return self.identities(*self.locate(expressions))

    def identities(self, rows: Ints, entries: Ints) -> Ints:
        """A number that all inflections of a word or phrase share, or `ABSENT`."""
        return np.where(entries == ABSENT, self._lemma_rows[rows], len(self.word.counts) + entries)

    @cached_property
    def _lemma_rows(self) -> Ints:
        """By row, the first that has its lemma; and last, one for `ABSENT`."""
        hashes = self.word.lemma_hashes
        _, firsts, lemmas = np.unique(hashes, return_index=True, return_inverse=True)
        return np.append(firsts[lemmas], ABSENT)

    def row_of(self, word: str) -> int:
        row = self.side.vocabulary.row_of.get(word)
        return self._new_rows.get(word, ABSENT) if row is None else row

    def nearest_row(self, word: str) -> int:
        """The word's own row, or else that of its lemma, or `ABSENT`."""
        row = self.row_of(word)
        if row == ABSENT and (entry := self.entry_of([word])) != ABSENT:
            return int(self.entry.rows[entry])
        return row

    def counts(self, rows: Ints, entries: Ints) -> Ints:
        """In the corpus: of a word as it is spelled, and of a phrase in all its inflections."""
        of_entries = np.where(entries == ABSENT, 0, self.entry.counts[entries])
        of_rows = np.where(rows == ABSENT, 0, self.word.counts[rows])
        return np.where(of_rows > 0, of_rows, of_entries)

    def word_vectors(self, rows: Ints) -> Floats:
        if not self.shifts:
            return self._unshifted(rows)
        distinct, places = np.unique(rows, return_inverse=True)
        vectors, shifts = self._unshifted(distinct), self.shifts.places[self.word.entries[distinct]]
        vectors[shifts != ABSENT] += self.shifts.vectors[shifts[shifts != ABSENT]]
        return normalize(vectors)[places]

    def _unshifted(self, rows: Ints) -> Floats:
        size = len(self.side.matrix)
        vectors = self.side.matrix[np.where(rows < size, rows, 0)]
        if (is_new := rows >= size).any():
            vectors[is_new] = self.new_vectors[rows[is_new] - size]
        return vectors

    def is_shifted(self, rows: Ints) -> Flags:
        """Which words have moved, so that the vocabulary's hubness is not theirs."""
        if not self.shifts:
            return np.zeros(rows.shape, bool)
        return np.asarray(
            (rows != ABSENT) & (self.shifts.places[self.word.entries[rows]] != ABSENT)
        )

    def composed(self, words: Ints) -> Floats:
        """The weighted sum of each row of `words`, at unit length."""
        sums = np.zeros((len(words), self.basis.shape[1]), np.float32)
        lengths = (words != ABSENT).sum(axis=1)
        for length in np.unique(lengths[lengths > 0]).tolist():
            rows = words[lengths == length, :length]
            weights = self.word.weights[rows][:, None]
            sums[lengths == length] = (weights @ self.word_vectors(rows))[:, 0]
        return normalize(sums)

    def contexts(self, entries: Ints) -> Floats:
        """Unit vectors in the table's `basis`; zeros for `ABSENT`."""
        codes = self.entry.contexts[entries.ravel()].astype(np.float32)
        codes[entries.ravel() == ABSENT] = 0
        return normalize(codes).reshape(*entries.shape, len(self.basis))

    def contexts_and_uses(
        self, rows: Ints, entries: Ints, vectors: Floats
    ) -> tuple[Floats, Floats]:
        """Two vectors in the shared space that owe nothing to a phrase's words.

        The second adds to the context what training learnt of a word or a merged MWE. Where the
        corpus shows neither, it is the one of `vectors`.
        """
        shape, rows, entries = vectors.shape, rows.ravel(), entries.ravel()
        contexts = self.contexts(entries) @ self.basis
        rows = np.where((rows == ABSENT) & (entries != ABSENT), self.entry.rows[entries], rows)
        uses, is_trained, is_unseen = contexts.copy(), rows != ABSENT, entries == ABSENT
        uses[is_trained] += _TRAINED_USE_WEIGHT * self.word_vectors(rows[is_trained])
        uses[is_unseen] = vectors.reshape(uses.shape)[is_unseen]
        return contexts.reshape(shape), normalize(uses).reshape(shape)

    def spelling(self, row: int, entry: int) -> str:
        """As the corpus writes it: a word in its own inflection, and a phrase as it is cited."""
        seen = self.spellings[row] if row != ABSENT else ""
        if not seen and entry != ABSENT:
            seen = self.spellings[len(self.word.counts) + entry]
        return seen or self.side.vocabulary.display(row)

    def examples(self, entry: int, most: int) -> list[Example]:
        if entry == ABSENT or not most:
            return []
        stored: Any = self.entry.examples[np.array([entry])].reshape(-1, 3)[:most].tolist()
        return [Example(self.sentences[n], start, end) for n, start, end in stored if n != ABSENT]

    @cached_property
    def _new_rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.new_words, len(self.side.matrix))}

    def entry_of(self, words: Sequence[str]) -> int:
        """The entry that has the lemmas of these normalised words, or `ABSENT`."""
        if not 0 < len(words) <= MAX_WORDS:
            return ABSENT
        rows, vocabulary = map(self.row_of, words), self.side.vocabulary
        key = phrase_key(
            lemma_hash(vocabulary.phrase_lemma(word))
            if row == ABSENT
            else int(self.word.lemma_hashes[row])
            for word, row in zip(words, rows, strict=True)
        )
        first, end = np.searchsorted(self.entry.keys, np.array([key, key | TAG_BITS], np.uint64))
        return int(first + self.entry.counts[first:end].argmax()) if end > first else ABSENT


def trust(counts: Ints) -> Floats:
    """How much is to be learnt from so many occurrences, from 0 to 1."""
    return np.asarray(counts / (counts + _HALF_TRUSTED_COUNT), np.float32)


class _EntryVectors:
    """An entry's words, plus its context and any vector that it has as a merged MWE."""

    def __init__(self, table: PhraseTable) -> None:
        self._table, self.shape = table, (len(table.entry.keys), table.basis.shape[1])

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, entries: Ints | slice) -> Floats:
        if isinstance(entries, slice):
            return self._all[entries]
        return self._all[entries] if "_all" in vars(self) else self._made(entries)

    @cached_property
    def _all(self) -> Floats:
        vectors = np.empty(self.shape, np.float32)

        def fill(first: int) -> None:
            entries = np.arange(first, min(first + _ENTRIES_AT_ONCE, len(self)))
            vectors[entries] = self._made(entries)

        with threadpool_limits(1):
            list(ordered_map(fill, range(0, len(self), _ENTRIES_AT_ONCE), None))
        return vectors

    def _made(self, entries: Ints) -> Floats:
        table = self._table
        words: Any = table.entry.words[entries]
        vectors, trusted = table.composed(words), trust(table.entry.counts[entries])[:, None]
        vectors += (table.contexts(entries) * (_CONTEXT_WEIGHT * trusted)) @ table.basis
        rows = table.entry.rows[entries]
        merged = np.flatnonzero((rows != ABSENT) & (words[:, 1] != ABSENT))
        vectors[merged] += _MERGED_WEIGHT * trusted[merged] * table.word_vectors(rows[merged])
        return normalize(vectors)
