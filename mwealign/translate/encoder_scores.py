"""A second look at the best candidates, with a pretrained encoder's cosine.

The weights are fitted for LaBSE, by scripts/fit_encoder.py.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from mwealign.embed.encoder import load_encoder
from mwealign.kernels.arrays import Floats, Ints
from mwealign.space.direction import PhraseDirection, Weights
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import JOINT
from mwealign.translate.candidates import Candidates
from mwealign.translate.features import Features
from mwealign.translate.grouping import best_columns
from mwealign.translate.loglinear import log_softmax, weighted_sum
from mwealign.translate.queries import Queries

WEIGHTS = Path(__file__).with_name("encoder_weights.json")

_BEST_BY_RANKER, _BEST_BY_ENCODER = 10, 5
_LEAST_LOG_SHARE, _PASSED_OVER = -12, 30


@cache
def encoder_weights() -> dict[str, Weights]:
    """For `ranking` and for `calibration`."""
    return dict(json.loads(WEIGHTS.read_bytes()))


def query_texts(queries: Queries, phrases: PhraseDirection) -> list[str]:
    """As their corpus writes them, so that the encoder's answer does not depend on their case."""
    table, located = (
        phrases.tables[0],
        zip(queries.rows.tolist(), queries.entries.tolist(), queries.keys, strict=True),
    )
    return [
        table.side.vocabulary.speller.closed_up(key.replace(JOINT, " "))
        if entry == ABSENT
        else table.spelling(ABSENT if JOINT in key else row, entry)
        for row, entry, key in located
    ]


def second_look(
    queries: Queries, candidates: Candidates, scores: Floats, phrases: PhraseDirection
) -> Features:
    """The ranker's share and the encoder's cosine. Only those `looked_at` have a cosine.

    They are the ranker's best, and the encoder's best among the entries that it encoded beforehand.
    """
    table = phrases.tables[1]
    assert table.encoded
    encoder, stored = load_encoder(table.encoded.encoder), table.encoded.entries
    ours, each = encoder.remembering(query_texts(queries, phrases)), np.arange(len(scores))[:, None]
    places = np.searchsorted(stored, candidates.entries).clip(max=len(stored) - 1)
    is_stored = (stored[places] == candidates.entries) & np.isfinite(scores)
    cosines = np.where(is_stored, (table.encoded.vectors[places] @ ours[:, :, None])[..., 0], 0)

    looked_at = np.zeros(scores.shape, bool)
    looked_at[each, best_columns(cosines, _BEST_BY_ENCODER)] = True
    looked_at &= is_stored
    looked_at[each, best_columns(scores, _BEST_BY_RANKER)] = True
    looked_at &= np.isfinite(scores)
    new = np.nonzero(looked_at & ~is_stored)
    texts = list(
        map(
            table.spelling,
            candidates.rows[new].tolist(),
            candidates.entries[new].tolist(),
            strict=True,
        )
    )
    cosines[new] = np.einsum("ij,ij->i", encoder.remembering(texts), ours[new[0]])
    log_shares = log_softmax(scores)
    return {
        "looked_at": looked_at.astype(np.float32),
        "ranker": log_shares.clip(_LEAST_LOG_SHARE),
        "encoder": (cosines * looked_at).astype(np.float32),
    }


def rescored(scores: Floats, look: Features, weights: Weights) -> Floats:
    """On the ranker's scale, with those that were not looked at behind the others."""
    joint = np.where(look["looked_at"], weighted_sum(look, weights), -np.inf)
    best = scores.max(axis=1, keepdims=True)
    return np.where(
        look["looked_at"], best + joint - joint.max(axis=1, keepdims=True), scores - _PASSED_OVER
    ).astype(np.float32)


def encoder_evidence(logits: Floats, look: Features, order: Ints) -> Features:
    """The ranker's own log odds of the best answers, and what the encoder adds."""
    cosines = np.take_along_axis(look["encoder"], order, 1)
    return {"constant": np.ones_like(logits), "logit": logits, "encoder": cosines}
