"""From the scores of a query's candidates to the chance that each is right."""

import numpy as np

from mwealign.kernels.arrays import Floats, Ints
from mwealign.translate.features import Features
from mwealign.translate.loglinear import log_softmax
from mwealign.translate.queries import Queries

READS = frozenset({"cosine", "hubness", "query_hubness", "close_spelling", "whole_spelling"})
_LEAST_SCORE, _LEAST_SHARE = -50, 1e-6


def evidence_for(queries: Queries, features: Features, scores: Floats, order: Ints) -> Features:
    """What speaks for each of the best candidates, whose columns are `order`, being right."""
    best = np.arange(len(order))[:, None], order
    log_shares = log_softmax(scores)[best]
    evidence = {
        "constant": 1,
        "log_share": log_shares,
        "share": np.exp(log_shares),
        "csls": 2 * features["cosine"][best]
        - features["hubness"][best]
        - features["query_hubness"],
        "whole_spelling": features["whole_spelling"][best],
        "close_spelling": features["close_spelling"][best],  # for rerankers from before 0.8.1
        "log_count": np.log(queries.counts)[:, None],
        "mwe": queries.is_mwe[:, None],
        "composed": queries.composed[:, None],
    }
    return {name: np.full(order.shape, each, np.float32) for name, each in evidence.items()}


def phrase_evidence(features: Features, scores: Floats, order: Ints, shares: Floats) -> Features:
    """The best answers' own features, and how far each stands out by its softmax share."""
    best = np.arange(len(order))[:, None], order
    evidence = {name: each[best] if each.shape[1] > 1 else each for name, each in features.items()}
    evidence["cosine"], top = features["cosine"][best], scores[best].clip(_LEAST_SCORE)
    return evidence | {
        "score": top,
        "share": shares,
        "log_share": np.log(shares.clip(_LEAST_SHARE)),
        "best_share": shares[:, :1],
        "best_score": top[:, :1],
    }


def chances_of(logits: Floats) -> Floats:
    """A logistic model's chances, none of which exceeds that of a candidate ranked above it."""
    return np.asarray(np.minimum.accumulate(np.exp(-np.logaddexp(0, -logits)), axis=1))
