"""The one path by which every command ranks: propose, describe, score, calibrate."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from mwealign.kernels.arrays import Floats, Ints, Strings
from mwealign.settings.choices import Retrieval
from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction, Weights
from mwealign.translate import confidence
from mwealign.translate.features import describe
from mwealign.translate.loglinear import weighted_sum
from mwealign.translate.queries import Queries
from mwealign.translate.sources import propose

SHORTLIST = 200  # candidates that a reranker chooses among

_PLAIN_WEIGHTS: dict[Retrieval, Weights] = {
    Retrieval.COSINE: {"cosine": 1},
    Retrieval.CSLS: {"cosine": 2, "hubness": -1, "query_hubness": -1},
}


class Ranking(NamedTuple):
    """A row for each query, with its best candidates first."""

    keys: Strings
    rows: Ints
    scores: Floats
    confidences: Floats | None


def rank(queries: Queries, direction: Direction, settings: RankSettings) -> Ranking:
    reranker = direction.reranker if settings.retrieval is Retrieval.BEST else None
    plain = _PLAIN_WEIGHTS.get(settings.retrieval, _PLAIN_WEIGHTS[Retrieval.CSLS])
    weights = reranker.ranking if reranker else plain
    names = weights.keys() | (confidence.READS if reranker else ())
    wanted = replace(settings, k=SHORTLIST) if reranker and settings.k < SHORTLIST else settings
    direction = replace(direction, index=None) if settings.exact else direction

    rankings = []
    for batch, candidates in propose(queries, direction, wanted):
        asked = queries[batch]
        features = describe(asked, candidates, direction, names)
        scores = weighted_sum(features, weights)
        order = best_columns(scores, settings.k)
        chances = None
        if reranker and scores.size:
            evidence = confidence.evidence_for(asked, features, scores, order)
            chances = confidence.calibrate(evidence, reranker.calibration)
        best = np.arange(len(order))[:, None], order
        rankings.append((candidates.keys[best], candidates.rows[best], scores[best], chances))
    columns: list[Any] = [
        None if parts[0] is None else np.concatenate(parts) for parts in zip(*rankings, strict=True)
    ]
    return Ranking(*columns)


def best_columns(scores: Floats, k: int) -> Ints:
    return np.argsort(-scores, axis=1, kind="stable")[:, :k]
