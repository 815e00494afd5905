"""A corpus's tokens as numbered words, with their lemmas and tags."""

from dataclasses import dataclass

import numpy as np

from mwealign.corpus.blocks import Block
from mwealign.corpus.sentence import BLANK
from mwealign.kernels.arrays import Flags, GrowingInts, Ints
from mwealign.text.lemmas import Lemmatize
from mwealign.text.spelling import JOINT, Speller
from mwealign.text.string_table import NEWLINE, StringTable


@dataclass(frozen=True)
class Words:
    """A block, token for token. Line ends are tokens too."""

    forms: Ints
    lemmas: Ints
    usable: Flags  # it could be a word of an MWE, unlike a number or a punctuation mark
    tags: Ints | None
    tag_names: list[str]


class WordReader:
    """Numbers forms and lemmas alike, and counts the lemmas."""

    def __init__(self, speller: Speller, lemmatize: Lemmatize) -> None:
        self._speller, self._lemmatize = speller, lemmatize
        self._numbers = {"\n": NEWLINE}
        self._tokens = StringTable()
        self._forms, self._lemmas, self._usable = (GrowingInts(NEWLINE) for _ in range(3))
        self.counts = np.zeros(1, np.int64)

    def spellings(self) -> list[str]:
        return list(self._numbers)

    def read(self, block: Block) -> Words:
        """From segmented text."""
        tokens = self._ids(block.text)
        forms, lemmas = self._forms.values[tokens], self._lemmas.values[tokens]
        if block.lemmas is not None:
            given = self._ids(block.lemmas)
            is_given = given != self._ids(BLANK.encode())[0]
            lemmas[is_given] = self._forms.values[given[is_given]]
        if len(self._numbers) > len(self.counts):
            self.counts = np.pad(self.counts, (0, len(self._numbers)))
        np.add.at(self.counts, lemmas[lemmas != NEWLINE], 1)

        table = StringTable()
        tags = table.add(block.tags or b"")
        names = table.strings(np.arange(len(table)))
        is_tagged = bool(set(names) - {"\n", BLANK})
        return Words(
            forms, lemmas, self._usable.values[tokens] > 0, tags if is_tagged else None, names
        )

    def _ids(self, text: bytes) -> Ints:
        ids = self._tokens.add(text)
        new = self._tokens.text(self._forms.size).decode().split(" ")[:-1]
        forms = [self._speller.standardize(token) for token in new]
        self._forms.extend(self._numbered(forms))
        self._lemmas.extend(self._numbered([self._lemmatize(form) for form in forms]))
        usable = [form[:1].isalpha() and JOINT not in form for form in forms]
        self._usable.extend(np.array(usable, np.int32))
        return ids

    def _numbered(self, words: list[str]) -> Ints:
        numbers = self._numbers
        return np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int32)
