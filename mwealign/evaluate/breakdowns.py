"""Scores of parts of a test."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from mwealign.evaluate.outcomes import Outcomes, Task
from mwealign.evaluate.scores import Scores
from mwealign.kernels.arrays import Flags
from mwealign.lexicon.entries import PARTS_OF_SPEECH
from mwealign.lexicon.wordnet import bundled_senses, has_bundled_table
from mwealign.space.vocabulary import Vocabulary
from mwealign.translate.space import Space

_COUNTS = (1, 10, 30, 100, 1000)
_RANKS = (1, 5000, 20_000, 50_000)

Groups = dict[str, Flags]  # of the test's pairs


def breakdowns(space: Space, task: Task, outcomes: Outcomes) -> dict[str, dict[str, Scores]]:
    """A source with several labels, or with translations of both types, counts under each."""
    sources = space.side(task.source).vocabulary
    categories = _by_key(((e.expression, e.categories) for e in task.labels), sources)
    kinds = {
        "pos": _labelled(outcomes, _parts_of_speech(task, sources, set(outcomes.keys))),
        "category": _labelled(outcomes, categories),
        "frequency": _by_frequency(outcomes),
        "type": _by_type(outcomes),
    }
    return {
        kind: {name: found for name, pairs in groups.items() if (found := score(outcomes, pairs))}
        for kind, groups in kinds.items()
    }


def without_identical(space: Space, task: Task, outcomes: Outcomes) -> Scores | None:
    """As if the pairs that are spelled alike were not in the dictionary."""
    key = space.side(task.target).vocabulary.speller.key
    pairs = zip(outcomes.sources.tolist(), task.dictionary.pairs, strict=True)
    return score(outcomes, np.array([outcomes.keys[n] != key(right) for n, (_, right) in pairs]))


def score(outcomes: Outcomes, pairs: Flags) -> Scores | None:
    covered = outcomes.covered(pairs)
    return Scores.of(outcomes.ranks(pairs)[covered]) if covered.any() else None


def _parts_of_speech(task: Task, sources: Vocabulary, keys: set[str]) -> dict[str, set[str]]:
    """From the labels, or else the space's lexicon, or else the bundled wordnet's words."""
    lexicon = sources.tokenization.lexicon.items()
    senses = bundled_senses(task.source, "") if has_bundled_table(task.source) else iter(())
    words = ((lemma, [pos]) for _, lemma, pos in senses if lemma.lower() in keys)
    entries = ((text, [PARTS_OF_SPEECH[letter] for letter in pos]) for text, pos in lexicon)
    given = ((entry.expression, entry.pos) for entry in task.labels)
    return _by_key(words, sources) | _by_key(entries, sources) | _by_key(given, sources)


def _by_key(
    labelled: Iterable[tuple[str, Iterable[str]]], vocabulary: Vocabulary
) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for expression, labels in labelled:
        if named := set(filter(None, labels)):
            found[vocabulary.speller.key(expression)] |= named
    return dict(found)


def _labelled(outcomes: Outcomes, labels: Mapping[str, set[str]]) -> Groups:
    own = [labels.get(key, set()) for key in outcomes.keys]
    names = sorted(set[str]().union(*own))
    return {name: np.array([name in each for each in own])[outcomes.sources] for name in names}


def _by_frequency(outcomes: Outcomes) -> Groups:
    rows, counts, _ = (each[outcomes.sources] for each in outcomes.found)
    values, bounds, unit = (
        (counts, _COUNTS, "count") if counts.any() else (rows + 1, _RANKS, "rank")
    )
    groups = {
        f"{unit} {low:,}–{high - 1:,}": (low <= values) & (values < high)
        for low, high in pairwise(bounds)
    }
    return groups | {f"{unit} {bounds[-1]:,}+": values >= bounds[-1]}


def _by_type(outcomes: Outcomes) -> Groups:
    lefts, rights = outcomes.found.is_mwe[outcomes.sources], outcomes.gold.is_mwe
    sizes = {"mwe": True, "word": False}
    return {
        f"{left}-{right}": (lefts == sizes[left]) & (rights == sizes[right])
        for left in sizes
        for right in reversed(sizes)
    }
