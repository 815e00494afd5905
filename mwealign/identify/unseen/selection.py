"""Choosing how sure an unseen MWE must be, and whether to look for any."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mwealign.corpus.cupt import Annotated
from mwealign.identify.folds import splits_of
from mwealign.identify.seen.model import SeenIdentifier
from mwealign.identify.unseen.features import Knowledge
from mwealign.identify.unseen.model import UnseenIdentifier

_THRESHOLDS = np.arange(-2.5, 2.6, 0.25)  # of log odds
_LEAST_GAIN = 0.5


def train_unseen(
    training: Sequence[Annotated],
    development: Sequence[Annotated],
    filters: int,
    knowledge: Knowledge,
) -> tuple[UnseenIdentifier, float] | None:
    """The identifier, and its held-out F1 with the seen MWEs; None if it adds too little."""
    right, found, gold = np.zeros(len(_THRESHOLDS) + 1), np.zeros(len(_THRESHOLDS) + 1), 0
    bars = np.append(_THRESHOLDS, np.inf)
    for shown, held_out in splits_of(training, development):
        seen = replace(SeenIdentifier.learn(shown), filters=filters)
        unseen = replace(UnseenIdentifier.learn(shown, knowledge), threshold=bars[0])
        for sentence, mentions in held_out:
            places, sure = {mention.places for mention in mentions}, seen.find(sentence)
            gold += len(places)
            scored = unseen.scored(sentence, sure, seen.known)
            for logit, mention in [*((np.inf, each) for each in sure), *scored]:
                found += logit >= bars
                right += (logit >= bars) & (mention.places in places)
    f1 = 200 * right / (found + gold).clip(1)
    # Neighbouring thresholds have a say, since a small corpus's F1 jumps about.
    best = int(np.convolve(np.pad(f1[:-1], 1, "edge"), np.ones(3), "valid").argmax())
    if f1[best] < f1[-1] + _LEAST_GAIN:
        return None
    model = UnseenIdentifier.learn([*training, *development], knowledge)
    return replace(model, threshold=float(bars[best])), float(f1[best])
