"""Sets of words that have the lemmas of a known MWE."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations, islice, product

Key = tuple[str, ...]  # sorted lemmas
Places = tuple[int, ...]

MAX_GAP = 30

_SPARE_CHOICES, _MAX_PER_ANCHOR = 2, 32


class CandidateFinder:
    """Finds the words of a sentence that have a known MWE's lemmas.

    An MWE is looked for around its anchor, its rarest lemma, among the nearest of its other lemmas.
    So the work grows with the sentence's length, however often its words repeat.
    """

    def __init__(self, anchors: Mapping[Key, str]) -> None:
        self._around: dict[str, list[tuple[Key, frozenset[str], Counter[str]]]] = defaultdict(list)
        for key, anchor in anchors.items():
            self._around[anchor].append((key, frozenset(key), Counter(key) - Counter([anchor])))
        self._anchors = frozenset(self._around)

    def find(self, lemmas: Sequence[str]) -> dict[Places, Key]:
        present, found = set(lemmas), dict[Places, Key]()
        where: dict[str, list[int]] = {}
        for anchor in sorted(self._anchors & present):
            for key, needed, others in self._around[anchor]:
                if not needed <= present:
                    continue
                for lemma in needed.difference(where):
                    where[lemma] = _places_of(lemma, lemmas)
                for place in where[anchor]:
                    completions = list(_completions(place, others, where))
                    if len(completions) > 1:  # the nearest of each lemma need not be adjacent
                        completions += _unbroken(place, key, lemmas)
                    found.update(dict.fromkeys(completions, key))
        return found


def _places_of(lemma: str, lemmas: Sequence[str]) -> list[int]:
    place = -1
    return [place := lemmas.index(lemma, place + 1) for _ in range(lemmas.count(lemma))]


def _unbroken(anchor: int, key: Key, lemmas: Sequence[str]) -> Iterator[Places]:
    """The runs of adjacent words around the anchor that have just the MWE's lemmas."""
    for start in range(max(anchor - len(key) + 1, 0), anchor + 1):
        if tuple(sorted(lemmas[start : start + len(key)])) == key:
            yield tuple(range(start, start + len(key)))


def _completions(
    anchor: int, others: Counter[str], where: Mapping[str, list[int]]
) -> Iterator[Places]:
    """The ways to complete an MWE from its anchor with nearby words of its `others` lemmas."""
    choices = [_nearest(anchor, where[lemma], count) for lemma, count in others.items()]
    for chosen in islice(product(*choices), _MAX_PER_ANCHOR):
        places = sorted(chain([anchor], *chosen))
        if places[-1] - places[0] < len(places) + MAX_GAP:
            yield tuple(places)


def _nearest(anchor: int, places: list[int], count: int) -> Iterable[Places]:
    """The ways to take `count` of the places, the nearest first."""
    if count == len(places) == 1:
        return [(places[0],)] if places[0] != anchor else []
    middle, reach = bisect(places, anchor), count + _SPARE_CHOICES
    near = [p for p in places[max(middle - reach - 1, 0) : middle + reach] if p != anchor]
    near.sort(key=lambda place: abs(place - anchor))
    return islice(combinations(near[:reach], count), _MAX_PER_ANCHOR)
