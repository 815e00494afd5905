"""Choosing the filters that suit a language."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

import numpy as np

from mwealign.corpus.cupt import Annotated
from mwealign.identify.folds import splits_of
from mwealign.identify.seen.filters import EVERY_FILTER, Filter, survivors
from mwealign.identify.seen.model import SeenIdentifier

_SUBSETS = np.arange(EVERY_FILTER + 1)
_NEED_TAGS = Filter.POS | Filter.POS_ORDER | Filter.GAP_POS | Filter.CONNECTED | Filter.NOUN_FORM
# Filters that are on unless they do harm: a small corpus may never show their use.
_USUAL = Filter.TIGHTEST | Filter.CONNECTED | Filter.GAP_LENGTH | Filter.IDIOMATIC | Filter.NESTING
_USUAL_UNTAGGED = _USUAL & ~_NEED_TAGS | Filter.OWN_GAP


def train_seen(
    training: Sequence[Annotated], development: Sequence[Annotated]
) -> tuple[SeenIdentifier, float]:
    """The identifier of both corpora, and the MWE-based F1 with which its filters were chosen."""
    counts, gold = np.zeros((len(_SUBSETS), 2), np.int64), 0
    for shown, held_out in splits_of(training, development):
        model = SeenIdentifier.learn(shown)
        for annotated in held_out:
            counts += _right_and_found(model, annotated)
            gold += len({mention.places for mention in annotated[1]})
    f1 = 200 * counts[:, 0] / (counts[:, 1] + gold).clip(1)
    filters = _best(f1, _USUAL)
    untagged = _best(np.where(_SUBSETS & _NEED_TAGS, -1, f1), _USUAL_UNTAGGED)
    model = SeenIdentifier.learn([*training, *development])
    return replace(model, filters=filters, untagged_filters=untagged), float(f1[filters])


def _right_and_found(model: SeenIdentifier, annotated: Annotated) -> np.ndarray | int:
    """A sentence's true positives and predictions under every subset of the filters."""
    sentence, mentions = annotated
    if not (candidates := model.candidates(sentence)):
        return 0
    gold = {mention.places for mention in mentions}
    relevant = reduce(or_, (c.failed for c in candidates), Filter.TIGHTEST | Filter.NESTING)
    distinct, places = np.unique(_SUBSETS & relevant, return_inverse=True)
    outcomes = (survivors(candidates, model.known, filters) for filters in distinct.tolist())
    counts = [(sum(c.mention.places in gold for c in kept), len(kept)) for kept in outcomes]
    return np.asarray(np.array(counts)[places])


def _best(f1: np.ndarray, usual: int) -> int:
    """The subset with the best F1, less a little for each departure from the `usual` one."""
    return int(np.argmax(f1 - 0.3 * np.bitwise_count(_SUBSETS ^ usual)))
