"""simplemma's lists of words and their lemmas, in a form that opens at once.

A word is known by a hash of 64 bits. Among a million, one look-up in 10¹³ meets a wrong one.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from mwealign.files.cache import Arrays, cached
from mwealign.kernels.arrays import Ints, numbered, offsets_of
from mwealign.text.packed import PackedStrings

UNLISTED = -1
_LAST_HASH = np.uint64(2**64 - 1)  # ends every search


class WordList:
    """The words' sorted hashes, each with the number of a lemma."""

    def __init__(self, arrays: Arrays) -> None:
        self.lemmas = PackedStrings.named("lemmas", arrays)
        self._hashes, self._numbers = arrays["hashes"], arrays["numbers"]
        self._firsts = arrays["firsts"]  # by a hash's top bits, where its search starts
        self._shift = 65 - len(self._firsts).bit_length()
        self.lemma_of = self.look_up(str)

    def numbers(self, words: Sequence[str]) -> Ints:
        """The number of each word's lemma, or `UNLISTED`."""
        hashes = _hashes(words)
        places = self._firsts[hashes >> self._shift]
        behind = np.arange(len(words))
        while len(behind := behind[self._hashes[places[behind]] < hashes[behind]]):
            places[behind] += 1
        return np.where(self._hashes[places] == hashes, self._numbers[places], UNLISTED)

    def look_up(self, spell: Callable[[str], str]) -> Callable[[str], str | None]:
        """A function from one word to its lemma, as `spell` rewrites it, or to None."""
        # Python indexes a memoryview several times faster than an array.
        hashes, numbers, firsts = self._hashes.data, self._numbers.data, self._firsts.data
        text, offsets, shift = self.lemmas.text.data, self.lemmas.offsets.data, self._shift
        spelled: list[str | None] = [None] * len(self.lemmas)

        def lemma_of(word: str) -> str | None:
            wanted = xxh3_64_intdigest(word.encode())
            place = firsts[wanted >> shift]
            while (found := hashes[place]) < wanted:
                place += 1
            if found != wanted:
                return None
            if (lemma := spelled[number := numbers[place]]) is None:
                lemma = str(text[offsets[number] : offsets[number + 1] - 1], "utf-8")
                lemma = spelled[number] = spell(lemma)
            return lemma

        return lemma_of


@cache
def open_word_list(code: str) -> WordList | None:
    """The list that simplemma has under this code, if any."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if code not in SUPPORTED_LANGUAGES:
        return None
    return WordList(cached(lambda: ("word list", code), partial(_compiled, code)))


def _compiled(code: str) -> Arrays:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    listed = DefaultDictionaryFactory().get_dictionary(code)
    words = list(listed)
    hashes, (numbers, lemmas) = _hashes(words), numbered(map(listed.__getitem__, words))
    order, bits = np.argsort(hashes), len(words).bit_length()
    sizes = np.bincount((hashes >> 64 - bits).astype(np.int64), minlength=1 << bits)
    return PackedStrings.of(lemmas).arrays("lemmas") | {
        "hashes": np.append(hashes[order], _LAST_HASH),
        "numbers": np.append(numbers[order], np.int32(UNLISTED)),
        "firsts": offsets_of(sizes)[:-1].astype(np.int32),
    }


def _hashes(words: Sequence[str]) -> NDArray[np.uint64]:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, words)), np.uint64, len(words))
