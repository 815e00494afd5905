"""The shapes that MWEs have in a dependency tree, and a sentence's words that have those shapes.

A *pattern* is a path of one to three words down the tree, given by their tags and relations. The
middle one of three need not be part of the MWE, as the noun is not in *rely on luck*.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mwealign.corpus.cupt import Annotated, lemma_multiset
from mwealign.corpus.sentence import Sentence

_LEAST_TYPES, _LEAST_SHARE = 2, 0.01
_SKIPPING = " skipping"


class Match(NamedTuple):
    pattern: str
    path: tuple[int, ...]  # from the head down
    places: tuple[int, ...]  # of the MWE's own words, rising


def patterns_in(annotated: Sequence[Annotated]) -> dict[str, str]:
    """Each pattern that several MWEs have and that is not too seldom one, with its category."""
    totals, types = Counter[str](), defaultdict[str, dict[tuple[str, ...], str]](dict)
    for sentence, mentions in annotated:
        gold = {mention.places: mention for mention in mentions}
        for match in Matcher.every(sentence):
            totals[match.pattern] += 1
            if mention := gold.get(match.places):
                types[match.pattern][lemma_multiset(sentence, mention)] = mention.category
    return {
        pattern: Counter(categories.values()).most_common(1)[0][0]
        for pattern, categories in types.items()
        if len(categories) >= max(_LEAST_TYPES, _LEAST_SHARE * totals[pattern])
    }


class Matcher:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = frozenset(patterns)
        steps = [pattern.removesuffix(_SKIPPING).split("\t") for pattern in self._patterns]
        self._singles = {each[0] for each in steps if len(each) == 1}
        self._ends = {tuple(each[-3:]) for each in steps if len(each) > 1}

    @staticmethod
    def every(sentence: Sentence) -> Iterator[Match]:
        return _matches(sentence, range(len(sentence)))

    def find(self, sentence: Sentence) -> list[Match]:
        tags, heads = sentence.tags, sentence.heads or ()
        links = zip(map(tags.__getitem__, heads), sentence.column("DEPREL"), tags, strict=False)
        ends = {place for place, link in enumerate(links) if link in self._ends}
        if self._singles:
            ends.update(place for place, tag in enumerate(tags) if tag in self._singles)
        return [m for m in _matches(sentence, sorted(ends)) if m.pattern in self._patterns]


def _matches(sentence: Sentence, ends: Iterable[int]) -> Iterator[Match]:
    """All paths that end on these words."""
    tags, heads, relations = sentence.tags, sentence.heads, sentence.column("DEPREL")
    for low in ends:
        yield Match(tags[low], (low,), (low,))
        if not heads or (middle := heads[low]) in (-1, low):
            continue
        pattern = f"{tags[middle]}\t{relations[low]}\t{tags[low]}"
        yield Match(pattern, (middle, low), (low, middle) if low < middle else (middle, low))
        if (high := heads[middle]) not in (-1, middle, low):
            pattern, path = f"{tags[high]}\t{relations[middle]}\t{pattern}", (high, middle, low)
            yield Match(pattern, path, tuple(sorted(path)))
            yield Match(pattern + _SKIPPING, path, (low, high) if low < high else (high, low))
