"""From the scores of a query's candidates to the chance that each is right."""

import numpy as np

from mwealign.kernels.arrays import Floats, Ints
from mwealign.space.direction import Weights
from mwealign.translate.features import Features
from mwealign.translate.loglinear import log_softmax, weighted_sum
from mwealign.translate.queries import Queries

READS = frozenset({"cosine", "hubness", "query_hubness", "close_spelling"})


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
        "close_spelling": features["close_spelling"][best],
        "log_count": np.log(queries.counts)[:, None],
        "mwe": queries.is_mwe[:, None],
        "composed": queries.composed[:, None],
    }
    return {name: np.full(order.shape, each, np.float32) for name, each in evidence.items()}


def calibrate(evidence: Features, weights: Weights) -> Floats:
    """A logistic model's chances, none of which exceeds that of a candidate ranked above it."""
    chances = np.exp(-np.logaddexp(0, -weighted_sum(evidence, weights)))
    return np.asarray(np.minimum.accumulate(chances, axis=1))
