"""One language's words, and finding the row of an expression however it is spelled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING

import numpy as np

from mwealign.corpus.sidecar import Tokenization
from mwealign.kernels.arrays import Flags, Floats, Ints, Strings
from mwealign.lexicon.entries import PARTS_OF_SPEECH, Entry
from mwealign.settings.choices import Form
from mwealign.text.lemmas import Lemmatize, compound_lemmatizer, lemmatizer, unchanged
from mwealign.text.sorted_lemmas import token_category, without_prefix
from mwealign.text.spelling import JOINT, Speller, is_word

if TYPE_CHECKING:
    from mwealign.tokenize.matcher import Matcher

ABSENT = -1

_COMMON_SHARE = 1e-3


def words_in(token: str) -> list[str]:
    return list(filter(is_word, without_prefix(token).split(JOINT)))


@dataclass(frozen=True)
class Vocabulary:
    """Normalised words, the most frequent first."""

    tokenization: Tokenization
    words: list[str]
    is_mwe: Flags
    counts: Ints  # all zero where the vectors came without counts

    @cached_property
    def speller(self) -> Speller:
        return self.tokenization.speller()

    @cached_property
    def keys(self) -> Strings:
        """The words as an array, to be taken by rows."""
        return np.array(self.words, object)

    @cached_property
    def estimated_counts(self) -> Floats:
        """The counts; without any, what Zipf's law gives each rank if the last word has five."""
        size = len(self.words)
        counts = self.counts if self.counts.any() else 5 * size / np.arange(1, size + 1)
        return np.maximum(counts, 1).astype(np.float32)

    @cached_property
    def log_shares(self) -> Floats:
        return np.asarray(np.log(self.estimated_counts / self.estimated_counts.sum()))

    @cached_property
    def weights(self) -> Floats:
        """How much each word says of a phrase: smooth inverse frequency (Arora et al., 2017)."""
        return np.asarray(_COMMON_SHARE / (_COMMON_SHARE + np.exp(self.log_shares)))

    def rows_of(self, words: Iterable[str]) -> Ints:
        """The rows of words that are spelled exactly as here, or `ABSENT`."""
        return np.fromiter(map(self.row_of.get, words, repeat(ABSENT)), np.int64)

    def log_shares_of(self, words: Iterable[str], absent: float) -> Floats:
        rows = self.rows_of(words)
        return np.where(rows == ABSENT, np.float32(absent), self.log_shares[rows])

    def find(self, expressions: Sequence[str], any_inflection: bool = False) -> Ints:
        """Each expression's row, or `ABSENT`.

        In the surface form each inflection is a word of its own. There, only `any_inflection`
        lets an MWE that is absent as spelled be found by another of its forms.
        """
        rows = np.array([self._find_spelling(text) for text in expressions], np.int64)
        if any_inflection or self.tokenization.form is Form.CITATION:
            places = np.flatnonzero(rows == ABSENT).tolist()
            absent = {place: self.speller.words(expressions[place]) for place in places}
            phrases = {place: words for place, words in absent.items() if len(words) > 1}
            entries = self._matcher.citation_forms(list(phrases.values())) if phrases else []
            for place, entry in zip(phrases, entries, strict=True):
                if entry:
                    rows[place] = self.row_of.get(entry, ABSENT)
                    if rows[place] == ABSENT and self.tokenization.form is Form.SURFACE:
                        rows[place] = self._commonest_inflections.get(entry, ABSENT)
        if self._has_sorted_lemma_tokens:
            places = np.flatnonzero(rows == ABSENT).tolist()
            rows[places] = self.find_lemmas([self.speller.words(expressions[p]) for p in places])
        return rows

    def find_lemmas(self, expressions: Sequence[Sequence[str]]) -> Ints:
        """The row of the commonest MWE that has each expression's words, in any order or form."""
        return np.fromiter(map(self._find_lemmas, expressions), np.int64)

    def words_of(self, row: int) -> list[str]:
        return words_in(self.words[row])

    def categories(self, labels: Sequence[Entry]) -> dict[int, str]:
        """By row: the category in `labels`, or else in the token, or else the part of speech."""
        lexicon = {text: pos for text, pos in self.tokenization.lexicon.items() if pos}
        labelled = [entry for entry in labels if entry.categories]
        mwes = np.flatnonzero(self.is_mwe).tolist()
        sources = (
            (self.find(list(lexicon)).tolist(), (PARTS_OF_SPEECH[p[0]] for p in lexicon.values())),
            (mwes, (token_category(self.words[row]) for row in mwes)),
            (
                self.find([e.expression for e in labelled]).tolist(),
                (e.categories[0] for e in labelled),
            ),
        )
        return {
            row: name
            for rows, names in sources
            for row, name in zip(rows, names, strict=True)
            if name
        }

    def display(self, row: int) -> str:
        """A word as people write it: `baker's dozen` for `baker_'s_dozen`."""
        word = self.words[row]
        if not self.is_mwe[row]:
            return word
        word = without_prefix(word)
        if word in self._lexicon_spellings:
            return self._lexicon_spellings[word]
        for token_form, written in (
            ("_-_", "-"),
            ("_'s", "'s"),
            ("'_", "'"),
            ("_.", "."),
            ("_,", ","),
        ):
            word = word.replace(token_form, written)
        return self.speller.closed_up(word.replace(JOINT, " "))

    def _find_spelling(self, expression: str) -> int:
        literal = self.speller.normalize(expression).strip(" ")
        if literal in self.row_of and "-" not in literal:
            return self.row_of[literal]
        key = self.speller.key(expression)
        if key in self.row_of and self.is_mwe[self.row_of[key]]:
            return self.row_of[key]
        skeleton = self.speller.skeleton(key)
        for spelling in (literal, key, skeleton):
            if spelling in self.row_of:
                return self.row_of[spelling]
        return self._rows_by_skeleton.get(skeleton, ABSENT)

    @cached_property
    def _lexicon_spellings(self) -> dict[str, str]:
        """By key, the entries that have more than letters and spaces, such as `t-shirt`."""
        odd = (text for text in self.tokenization.lexicon if not text.replace(" ", "").isalnum())
        return {self.speller.key(text): text for text in odd if JOINT not in text}

    @cached_property
    def row_of(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def _rows_by_skeleton(self) -> dict[str, int]:
        """For tokens that other tokenisers made, such as `e-mail` and `mother_-_in_-_law`."""
        rows: dict[str, int] = {}
        for row, word in enumerate(self.words):
            if "-" in word or JOINT in word:
                key = self.speller.key(word)
                if JOINT in key:
                    rows.setdefault(self.speller.skeleton(key), row)
        return rows

    def _find_lemmas(self, words: Sequence[str]) -> int:
        for key in self._lemma_keys(words):
            if key in self._rows_by_lemmas:
                return self._rows_by_lemmas[key]
        # An MWE that is written as one word, such as "aufgeben", may well be a plain entry.
        return self.row_of.get(words[0], ABSENT) if len(words) == 1 else ABSENT

    def _lemma_keys(self, words: Sequence[str]) -> Iterator[tuple[str, ...]]:
        words = JOINT.join(words).split(JOINT)
        yield tuple(sorted(words))
        yield tuple(sorted(map(self.lemmatize, words)))

    @cached_property
    def _rows_by_lemmas(self) -> dict[tuple[str, ...], int]:
        """As spelled before as lemmatised, and the commonest first."""
        rows = np.flatnonzero(self.is_mwe)[::-1].tolist()
        keys = [list(self._lemma_keys([without_prefix(self.words[row])])) for row in rows]
        return {both[which]: row for which in (1, 0) for both, row in zip(keys, rows, strict=True)}

    @cached_property
    def _has_sorted_lemma_tokens(self) -> bool:
        commonest = self.words[int(self.is_mwe.argmax())]
        return without_prefix(commonest) != commonest

    @cached_property
    def lemmatize(self) -> Lemmatize:
        return lemmatizer(self.speller) or unchanged

    def phrase_lemma(self, word: str) -> str:
        """As a phrase table has it, where an unlisted compound has a lemma too."""
        lemma = self.lemmatize(word)
        return self._by_last_part(word) if lemma == word else lemma

    @cached_property
    def _by_last_part(self) -> Lemmatize:
        return compound_lemmatizer(self.speller)

    @cached_property
    def _commonest_inflections(self) -> dict[str | None, int]:
        rows = np.flatnonzero(self.is_mwe)[::-1].tolist()
        entries = self._matcher.citation_forms(
            [self.speller.words(self.words[row]) for row in rows]
        )
        return dict(zip(entries, rows, strict=True))

    @cached_property
    def _matcher(self) -> Matcher:
        from mwealign.tokenize.matcher import Matcher

        return Matcher(self.tokenization)
