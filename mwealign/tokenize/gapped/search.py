"""Matching gapped patterns: array operations find where one may start, and Python checks it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from mwealign.identify.overlaps import without_overlaps
from mwealign.kernels.arrays import Bytes, Ints
from mwealign.tokenize.encoding import Tokens
from mwealign.tokenize.gapped.classes import BOUNDARY, DETERMINER, PREPOSITION, PRONOUN
from mwealign.tokenize.gapped.patterns import LENGTHS, Gap, Pattern, PatternWord
from mwealign.tokenize.matcher import Matcher
from mwealign.tokenize.occurrences import Occurrences


class GappedMatcher:
    """Finds the patterns' occurrences. The `Matcher` must know the patterns' words."""

    def __init__(self, patterns: Sequence[Pattern], matcher: Matcher) -> None:
        words = list({step.word for pattern in patterns for step in pattern.steps})
        self._symbol = dict(zip(words, matcher.symbols(words)[0].tolist(), strict=True))
        self._classes = matcher.classes.astype(np.int64)
        self._entry = {entry: number for number, entry in enumerate(matcher.entries)}
        self._reach = np.zeros(len(self._classes), np.int8)  # how far a second word may be
        self._opening: dict[int, list[Pattern]] = defaultdict(list)
        for pattern in patterns:
            first, second = (self._classes[self._symbol[step.word]] for step in pattern.steps[:2])
            self._reach[first] = max(self._reach[first], LENGTHS[pattern.steps[1].gap].stop)
            self._opening[int(first * len(self._classes) + second)].append(pattern)
        self._keys = np.array([*sorted(self._opening), -1])

    def find(self, tokens: Tokens, flags: Bytes) -> Occurrences:
        """Of matches that share a word, the one with most words wins, then the tightest."""
        matches = []
        for start, key in self._openings(tokens, flags):
            for entry, steps in self._opening[key]:
                if places := self._walk(steps, start, tokens, flags):
                    matches.append((-len(places), places[-1] - start, places, self._entry[entry]))
        ranked = ((entry, places) for *_, places, entry in sorted(matches))
        return Occurrences.of(list(without_overlaps(ranked, lambda match: match[1])))

    def _openings(self, tokens: Tokens, flags: Bytes) -> set[tuple[int, int]]:
        """The places that have a pattern's first word with its second within reach."""
        classes = self._classes.take(np.where(tokens.lemmas, tokens.lemmas, tokens.forms))
        starts, found = np.flatnonzero(self._reach.take(classes)), set[tuple[int, int]]()
        for distance in range(1, int(self._reach.max()) + 1):
            in_reach = self._reach[classes[starts]] >= distance
            starts = starts[in_reach & (starts + distance < len(classes))]
            keys = classes[starts] * len(self._classes) + classes[starts + distance]
            known = self._keys[np.searchsorted(self._keys[:-1], keys)] == keys
            found.update(zip(starts[known].tolist(), keys[known].tolist(), strict=True))
            starts = starts[flags[starts + distance] & BOUNDARY == 0]
        return found

    def _walk(
        self, steps: Sequence[PatternWord], start: int, tokens: Tokens, flags: Bytes
    ) -> list[int]:
        """The nearest position of each of a pattern's words from `start` on; [] if it fails."""
        places: list[int] = []
        for step in steps:
            begin, symbol = places[-1] + 1 if places else start, self._symbol[step.word]
            for length in LENGTHS[step.gap if places else Gap.NONE]:
                place = begin + length
                if place >= len(tokens.ids):
                    return []
                if _is_word(tokens.forms, tokens.lemmas, place, symbol, step.inflects):
                    break
            else:
                return []
            is_noun = step.is_verb and flags[place - 1] & DETERMINER
            if is_noun or not _may_fill(step.gap, flags[begin:place].tolist(), flags[place:]):
                return []
            places.append(place)
        return places


def _is_word(forms: Ints, lemmas: Ints, place: int, symbol: int, inflects: bool) -> bool:
    return bool(forms[place] == symbol or (inflects and lemmas[place] == symbol))


def _may_fill(gap: Gap, between: list[int], following: Bytes) -> bool:
    """Whether words with the flags `between` may fill a gap, given the flags `following` it."""
    if not between:
        return True
    crossed = BOUNDARY if gap in (Gap.CLAUSE, Gap.ONE) else BOUNDARY | PREPOSITION
    if any(flags & crossed for flags in between):
        return False
    if gap is Gap.MODIFIERS:  # a second determiner would open another phrase
        return not any(flags & DETERMINER for flags in between[1:])
    if gap is not Gap.OBJECT:
        return True
    is_object = between[0] & (PRONOUN if len(between) == 1 else DETERMINER)
    # Before a noun phrase, a particle is a preposition: "took the road up the hill".
    particle, after = following[:2].tolist()
    stands_alone = after & (BOUNDARY | PREPOSITION) or not (
        particle & PREPOSITION or after & DETERMINER
    )
    return bool(is_object and stands_alone)
