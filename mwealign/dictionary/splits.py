"""Dividing a dictionary into train, dev and test parts that share no source and no synset."""

import random
from collections import defaultdict
from collections.abc import Sequence

from mwealign.dictionary.pairing import Link
from mwealign.errors import MwealignError, UsageError
from mwealign.settings.options import require_range

SPLITS = ("train", "dev", "test")


def split_shares(weights: Sequence[float] | None) -> dict[str, float]:
    """The share of the sources that each wanted split is to have."""
    if weights is None:
        return {}
    for weight in weights:
        require_range("each part of split", weight, 0)
    if len(weights) != len(SPLITS) or not any(weights):
        raise UsageError("split must be three shares, for train, dev and test, as in 80,10,10")
    return {name: w / sum(weights) for name, w in zip(SPLITS, weights, strict=True) if w}


def assign_splits(links: Sequence[Link], shares: dict[str, float], seed: int) -> None:
    """Give each link a split, so that no two splits share a source or a synset."""
    groups = _connected_sources(links)
    total = sum(map(len, groups))
    random.Random(seed).shuffle(groups)
    # A group too large to place by chance goes first, where there is most room.
    groups.sort(key=lambda group: -len(group) * (len(group) > total * min(shares.values()) / 10))
    sizes = dict.fromkeys(shares, 0)
    split_of: dict[str, str] = {}
    for group in groups:
        name = min(shares, key=lambda name: (sizes[name] + len(group) / 2) / shares[name])
        sizes[name] += len(group)
        split_of |= dict.fromkeys(group, name)
    if not all(sizes.values()):
        raise MwealignError(f"{len(groups)} unrelated groups of sources are too few to split so")
    for link in links:
        link.split = split_of[link.source]


def _connected_sources(links: Sequence[Link]) -> list[list[str]]:
    """Group the sources that shared synsets connect. The links' order does not matter."""
    synsets_of, sources_of = defaultdict(list), defaultdict(list)
    for link in links:
        for synset in link.synsets:
            synsets_of[link.source].append(synset)
            sources_of[synset].append(link.source)
    groups = []
    for first in sorted(synsets_of):
        group, waiting = [], [first]
        while waiting:
            if synsets := synsets_of.pop(source := waiting.pop(), None):
                group.append(source)
                waiting += [other for synset in synsets for other in sources_of.pop(synset, ())]
        if group:
            groups.append(group)
    return groups
