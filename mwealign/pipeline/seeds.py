"""Seed dictionaries: where they come from, and which pairs the mapping is not shown."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from mwealign.dictionary.pairing import bundled_seed
from mwealign.dictionary.reading import (
    Dictionary,
    as_dictionaries,
    load_dictionary,
)
from mwealign.errors import MwealignError, UsageError
from mwealign.kernels.arrays import Ints
from mwealign.lexicon.sources import BUNDLED
from mwealign.settings.choices import Method
from mwealign.settings.shared import Pairs, Paths
from mwealign.settings.stages import AlignSettings
from mwealign.space.coverage import locate_pairs
from mwealign.space.side import Side
from mwealign.space.vocabulary import ABSENT, Vocabulary
from mwealign.text.spelling import Speller

_MIN_HELD_OUT, _MAX_HELD_OUT = 100, 2000


class Seed(NamedTuple):
    """Pairs of rows: the first language's, and another's."""

    shown: Ints
    held_out: Ints


def load_seeds(
    spellers: Mapping[str, Speller],
    seeds: Paths | Pairs | Sequence[Pairs] | None,
    method: Method,
    encoding: str,
) -> dict[str, Dictionary]:
    """A seed from the first language to each of the others, if the method takes one.

    For two languages, all the `seeds` add up.
    """
    (first, *others), given = spellers, as_dictionaries(seeds)
    if not method.takes_seed:
        if given:
            raise UsageError(f"the method {method} takes no dictionary")
        return {}
    given = given or [BUNDLED] * len(others)
    if len(others) > 1 and len(given) != len(others):
        wanted = ", ".join(f"{first}-{other}" for other in others)
        raise UsageError(f"give one dictionary for each of {wanted}, in that order")

    def load(source: Any, other: str) -> Dictionary:
        if source == BUNDLED:
            return bundled_seed(spellers[first], spellers[other])
        return load_dictionary(source, first, other, encoding)

    if len(others) == 1:
        return {others[0]: _united([load(source, others[0]) for source in given])}
    return {other: load(source, other) for other, source in zip(others, given, strict=True)}


def _united(dictionaries: list[Dictionary]) -> Dictionary:
    pairs = dict.fromkeys(pair for each in dictionaries for pair in each.pairs)
    name = " + ".join(each.name for each in dictionaries)
    return Dictionary(name, list(pairs), any(each.bundled for each in dictionaries))


def seed_of(
    dictionary: Dictionary | None, first: Vocabulary, other: Vocabulary, settings: AlignSettings
) -> Seed:
    none = np.empty((0, 2), np.int64)
    if dictionary is None:
        return Seed(
            _spelled_alike(first, other) if settings.method is Method.IDENTICAL else none, none
        )
    rows = locate_pairs(dictionary, first, other)
    rows = np.unique(rows[(rows != ABSENT).all(axis=1)], axis=0)
    words = np.unique(rows[:, 0])
    size = min(len(words) // 3, _MAX_HELD_OUT)
    if not settings.rerank or size < _MIN_HELD_OUT:
        return Seed(rows, none)
    # The rarer words are more like what is looked up. One order serves every seed, so that two
    # other languages have held-out words of the first in common.
    rarer = words[len(words) // 3 :]
    order = np.random.default_rng(0).permutation(len(first.words))
    is_held = np.isin(rows[:, 0], rarer[np.argsort(order[rarer])[:size]])
    return Seed(rows[~is_held], rows[is_held])


def carried_over(
    seeds: Mapping[str, Seed], before: Mapping[str, Vocabulary], sides: Mapping[str, Side]
) -> dict[str, Seed]:
    """The seeds in the rows of `sides`, which in a baseline have taken on other vocabularies."""
    first = next(iter(sides))
    moved = {lang: side.vocabulary.rows_of(before[lang].words) for lang, side in sides.items()}

    def carry(pairs: Ints, other: str) -> Ints:
        rows = np.column_stack([moved[first][pairs[:, 0]], moved[other][pairs[:, 1]]])
        return np.asarray(rows[(rows != ABSENT).all(axis=1)])

    return {other: Seed(*(carry(pairs, other) for pairs in seed)) for other, seed in seeds.items()}


def held_out_pairs(source: Seed | None, target: Seed | None) -> Ints:
    """Pairs between two languages whose sources no mapping saw. None is the first language."""
    if source is None:
        assert target is not None
        return target.held_out
    unseen = source.held_out[~np.isin(source.held_out[:, 1], source.shown[:, 1])]
    if target is None:
        return unseen[:, ::-1]
    lefts, rights = np.nonzero(unseen[:, :1] == target.held_out[:, 0])
    return np.column_stack([unseen[lefts, 1], target.held_out[rights, 1]])


def _spelled_alike(first: Vocabulary, other: Vocabulary) -> Ints:
    rows = np.column_stack([np.arange(len(first.words)), other.rows_of(first.words)])
    if (rows[:, 1] == ABSENT).all():
        languages = f"{first.tokenization.language} and {other.tokenization.language}"
        raise MwealignError(f"no word is spelled alike in {languages}; choose another method")
    return np.asarray(rows[rows[:, 1] != ABSENT])
