"""A corpus's phrases as candidate terms, counted as they are for translation."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from mwealign.kernels.arrays import Ints
from mwealign.parallel.executors import Executor
from mwealign.phrases.examples import Example
from mwealign.phrases.keys import is_led
from mwealign.phrases.ngrams import Counted, TokenTable, count_phrases
from mwealign.phrases.stream import TokenStream, Writer
from mwealign.phrases.usage import PhraseUsage, usage_of
from mwealign.phrases.word_classes import WordClasses, classify_words
from mwealign.text.spelling import Speller

_MOST_PHRASES = 350_000


@dataclass(frozen=True)
class TermCandidates:
    """Words and phrases with no function word at either end."""

    language: str
    stream: TokenStream
    words: WordClasses
    counted: Counted
    usage: PhraseUsage

    @classmethod
    def of(
        cls, stream: TokenStream, speller: Speller, min_count: int, executor: Executor
    ) -> TermCandidates:
        words = classify_words(stream, speller, min_count)
        tokens = TokenTable.of(words)
        counted = count_phrases(stream.ids, tokens, min_count, _MOST_PHRASES, executor)
        counted = counted.only(~is_led(counted.keys))
        usage = usage_of(stream, words, counted, speller.language, executor.threads)
        return cls(speller.language, stream, words, counted, usage)

    def __len__(self) -> int:
        return len(self.counted.keys)

    def citations(self, phrases: Ints) -> list[str]:
        starts = self.usage.citations[phrases]
        return list(self._writer.texts(starts, starts + self.counted.lengths[phrases]))

    def spellings(self, phrases: Ints) -> list[Counter[str]]:
        """How each is written in its sampled occurrences."""
        sample = self.counted.only(phrases)
        sizes = np.diff(sample.offsets)
        texts = self._writer.texts(
            sample.positions, sample.positions + sample.lengths.repeat(sizes)
        )
        return [Counter(islice(texts, size)) for size in sizes.tolist()]

    def examples(self, phrases: Ints) -> list[Example]:
        positions, firsts, ends = self.usage.examples[phrases, 0].T
        places = self._writer.offsets(firsts, positions, positions + self.counted.lengths[phrases])
        texts = self._writer.texts(firsts, ends)
        return list(map(Example, texts, *(each.tolist() for each in places), strict=True))

    @cached_property
    def _writer(self) -> Writer:
        return Writer(self.stream)
