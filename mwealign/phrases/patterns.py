"""Which stretches of text could be an MWE."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mwealign.corpus.sentence import PARTICLE
from mwealign.errors import UsageError
from mwealign.kernels.arrays import Flags, Ints
from mwealign.phrases.counting import digests
from mwealign.phrases.words import Words
from mwealign.text.languages import NOUN_FIRST
from mwealign.text.string_table import NEWLINE

NO_WORD = NEWLINE  # fills a candidate up to the longest length

_NOMINAL = "(ADJ|NOUN|PROPN)+ (NOUN|PROPN)"
_NOUN_FIRST = "(NOUN|PROPN) (ADJ+|ADP (NOUN|PROPN))"
_PARTICLE_REACH = 5


class PatternFinder:
    """Every run of words; or, where there are tags, the runs that fit a pattern."""

    def __init__(self, language: str, max_length: int, patterns: Sequence[str]) -> None:
        self._max_length, self._finds_particles = max_length, not patterns
        defaults = [_NOMINAL, _NOUN_FIRST] if language in NOUN_FIRST else [_NOMINAL]
        compiled = [_compiled(pattern) for pattern in patterns or defaults]
        self._fits = lru_cache(1 << 16)(lambda tags: any(p.fullmatch(tags) for p in compiled))

    def find(self, words: Words) -> Ints:
        """A row for each occurrence: `max_length` lemmas, then as many forms."""
        parts = [np.empty((0, 2, self._max_length), np.int32)]
        for places, forms in self._places(words):
            rows = np.full((len(places), 2, self._max_length), NO_WORD, np.int32)
            rows[:, 0, : places.shape[1]] = words.lemmas[places]
            rows[:, 1, : places.shape[1]] = forms[places]
            parts.append(rows)
        return np.concatenate(parts).reshape(-1, 2 * self._max_length)

    def _places(self, words: Words) -> Iterator[tuple[Ints, Ints]]:
        """Candidates of one length as token positions, and the column to spell them by."""
        for length in range(2, min(self._max_length, len(words.forms)) + 1):
            starts = np.flatnonzero(sliding_window_view(words.usable, length).all(axis=1))
            places = starts[:, None] + np.arange(length)
            if words.tags is not None:
                places = places[self._fitting(words.tags[places], words.tag_names)]
            yield places, words.forms
        if self._finds_particles and words.tags is not None:
            yield _verbs_with_particles(words, words.tags), words.lemmas

    def _fitting(self, tags: Ints, names: list[str]) -> Flags:
        _, firsts, kinds = np.unique(digests(tags), return_index=True, return_inverse=True)
        spelled = ("".join(f"<{names[tag]}>" for tag in row) for row in tags[firsts].tolist())
        return np.array([self._fits(sequence) for sequence in spelled], bool)[kinds]


def _verbs_with_particles(words: Words, tags: Ints) -> Ints:
    """Each particle with the last verb before it, if that is near and in the same sentence."""
    names, positions = np.array(words.tag_names)[tags], np.arange(len(tags))
    stops = np.maximum.accumulate(np.where((names == "VERB") | (names == "\n"), positions, 0))
    particles = np.flatnonzero((names == PARTICLE) & (positions - stops <= _PARTICLE_REACH))
    places = np.column_stack([stops[particles], particles])
    return places.compress((names[places[:, 0]] == "VERB") & words.usable[places].all(axis=1), 0)


def _compiled(pattern: str) -> re.Pattern[str]:
    """A regular expression over tags, such as `ADJ* NOUN NOUN`, as one over `<ADJ><NOUN>`."""
    expression = re.sub(r"[A-Za-z]+", lambda tag: f"(?:<{tag[0].upper()}>)", pattern)
    try:
        if not re.fullmatch(r"[A-Za-z\s()|*+?{},\d]+", pattern):
            raise re.error("it may hold only tags, brackets, | and repeats")
        return re.compile("".join(expression.split()))
    except re.error as error:
        raise UsageError(f"bad pattern {pattern!r}: {error.msg}") from None
