"""Choosing among matches that share words."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator


def without_overlaps[Match](
    matches: Iterable[Match], words_of: Callable[[Match], Collection[Hashable]]
) -> Iterator[Match]:
    """Each match that shares no word with one kept before it. Give the best first."""
    taken = set[Hashable]()
    for match in matches:
        if taken.isdisjoint(words := words_of(match)):
            taken.update(words)
            yield match
