"""Finding a dictionary's pairs in two vocabularies."""

import numpy as np

from mwealign.dictionary.reading import Dictionary, Pair
from mwealign.errors import FileError
from mwealign.kernels.arrays import Flags, Ints
from mwealign.parallel.progress import log
from mwealign.space.phrases import PhraseTable
from mwealign.space.vocabulary import ABSENT, Vocabulary

_LOW_COVERAGE = 0.05

type Finder = Vocabulary | PhraseTable


def locate_pairs(dictionary: Dictionary, source: Finder, target: Finder, warn: bool = True) -> Ints:
    """The two rows of each pair, `ABSENT` where there is none. Poor coverage is explained."""
    rows = _rows(dictionary.pairs, source, target)
    found = (rows != ABSENT).all(axis=1)
    languages = f"{source.tokenization.language}, {target.tokenization.language}"
    if not dictionary.bundled and _seems_swapped(dictionary.pairs, found, source, target):
        raise FileError(dictionary.name, f"the columns seem swapped: they must be {languages}")

    examples = ", ".join(repr(" ".join(dictionary.pairs[i])) for i in np.flatnonzero(~found)[:3])
    hint = f"(not {examples}); check the languages ({languages}), scripts and corpus sizes"
    if isinstance(source, Vocabulary) and any(" " in left for left, _ in dictionary.pairs):
        hint += "; for phrases that no lexicon lists, use `mwealign adapt`"
    if "zh" in (source.tokenization.language, target.tokenization.language):
        hint += ", and whether the Chinese is traditional in one and simplified in the other"
    if not found.any():
        raise FileError(dictionary.name, f"no pair is in the vocabularies {hint}")
    if warn and found.mean() < _LOW_COVERAGE:
        log.warning(
            "%s: only %d of %d pairs are in the vocabularies %s",
            dictionary.name,
            found.sum(),
            len(found),
            hint,
        )
    return rows


def _seems_swapped(pairs: list[Pair], found: Flags, source: Finder, target: Finder) -> bool:
    """Whether the other order finds over twice as many pairs, beyond what chance could explain."""
    # Words spelled alike on both sides are found in either order, and so say nothing.
    telling = [place for place, (left, right) in enumerate(pairs) if left != right]
    to_beat = 2 * found[telling].sum() + 1
    if to_beat >= len(telling):
        return False
    reverse = _rows([(pairs[place][1], pairs[place][0]) for place in telling], source, target)
    return bool((reverse != ABSENT).all(axis=1).sum() > to_beat)


def _rows(pairs: list[Pair], source: Finder, target: Finder) -> Ints:
    lefts, rights = zip(*pairs, strict=True)
    return np.column_stack([source.find(lefts), target.find(rights)])
