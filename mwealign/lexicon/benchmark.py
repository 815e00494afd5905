"""Splitting a dictionary, and writing it in MUSE's format with its labels beside it."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mwealign.lexicon.entries import SEPARATOR
from mwealign.lexicon.pairing import Link
from mwealign.runtime.errors import MwealignError, UsageError
from mwealign.runtime.reading import COMPRESSION_SUFFIXES, StrPath
from mwealign.runtime.tables import write_table
from mwealign.runtime.writing import is_stream, write_lines
from mwealign.settings import require_range

SPLITS = ("train", "dev", "test")
LABELS = "labels"


@dataclass(frozen=True)
class DictionaryReport:
    source: str
    target: str
    size: int
    sources: int
    types: dict[str, int]  # pairs of each
    splits: dict[str, int]  # sources in each
    files: list[str]
    pairs: list[Link]

    @classmethod
    def of(cls, source: str, target: str, links: list[Link], files: list[str]) -> DictionaryReport:
        split_of = {link.source: link.split for link in links}
        sizes = Counter(split_of.values())
        splits = {name: sizes[name] for name in SPLITS if sizes[name]}
        types = dict(Counter(link.type for link in links).most_common())
        return cls(source, target, len(links), len(split_of), types, splits, files, links)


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
    """The groups of sources that synsets connect, in an order that the links' own does not sway."""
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


def companion_files(output: StrPath, splits: Sequence[str]) -> dict[str, Path]:
    """For `en-de.txt`: `en-de.labels.tsv`, and `en-de.train.txt` and so on."""
    if is_stream(output):
        if splits:
            raise UsageError("split writes several files, so name the dictionary with -o")
        return {}
    path = Path(output)
    plain = path.with_suffix("") if path.suffix in COMPRESSION_SUFFIXES else path
    ending = path.name.removeprefix(plain.stem)
    files = {name: path.with_name(f"{plain.stem}.{name}{ending}") for name in splits}
    return files | {LABELS: path.with_name(f"{plain.stem}.{LABELS}.tsv")}


def write_dictionary(output: StrPath, links: Sequence[Link], companions: dict[str, Path]) -> None:
    for name, path in companions.items():
        if name == LABELS:
            rows = (
                [
                    k.source,
                    k.target,
                    SEPARATOR.join(k.pos),
                    k.type,
                    SEPARATOR.join(k.synsets),
                    k.split,
                ]
                for k in links
            )
            write_table(path, ("source", "target", "pos", "type", "synsets", "split"), rows)
        else:
            _write_pairs(path, [link for link in links if link.split == name])
    _write_pairs(output, links)


def _write_pairs(path: StrPath, links: Sequence[Link]) -> None:
    write_lines(path, (f"{link.source} {link.target}\n" for link in links))
