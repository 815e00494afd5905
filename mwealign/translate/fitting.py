"""Fitting a space's reranker to seed pairs that its mapping was not shown."""

import numpy as np

from mwealign.kernels.arrays import Ints
from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction, Reranker
from mwealign.translate import confidence
from mwealign.translate.candidates import Candidates
from mwealign.translate.features import Features, describe
from mwealign.translate.grouping import best_columns
from mwealign.translate.loglinear import fit_chances, fit_choices, weighted_sum
from mwealign.translate.queries import Queries
from mwealign.translate.scoring import SHORTLIST
from mwealign.translate.sources import propose

# Where a fit starts, and what it falls back on: the mean of fits to single words.
_RANKING = {
    "cosine": 21.0,
    "hubness": -9.0,
    "best_match": 1.1,
    "commoner": 0.3,
    "rarer": -0.6,
    "inflected": -3.1,
    "both_inflected": -1.5,
    "spelling": 3.2,
    "whole_spelling": 6.9,
    "same_spelling": -0.8,
    "whole_prefix": 2.3,
    "longer": -2.4,
    "shorter": -0.8,
    # A seed of single words leaves these as they are.
    "inflected_for_mwe": -3.5,
    "word_by_word": 9.0,
}


_CALIBRATION = {
    "constant": -2.6,
    "log_share": 0.37,
    "share": 3.6,
    "csls": 1.9,
    "whole_spelling": 1.2,
    "log_count": 0.13,
    "mwe": -0.25,
    "composed": -0.5,
}


_CALIBRATED_RANKS = 5


def fit_reranker(direction: Direction, pairs: Ints) -> Reranker:
    """`pairs` are rows of the two vocabularies. With none, the built-in weights are kept."""
    if not len(pairs):
        return Reranker(_RANKING, _CALIBRATION)
    queries = Queries.of(direction.sides[0], np.unique(pairs[:, 0]))
    names = _RANKING.keys() | confidence.READS

    def study(asked: Queries, candidates: Candidates) -> tuple[Features, Ints]:
        return describe(asked, candidates, direction, names), candidates.rows

    described, rows = zip(
        *propose(queries, direction, RankSettings(k=SHORTLIST), study), strict=True
    )
    features = {name: np.concatenate([each[name] for each in described]) for name in described[0]}
    size = len(direction.sides[1].matrix)
    is_gold = np.isin(queries.rows[:, None] * size + np.concatenate(rows), pairs @ [size, 1])

    found = is_gold.any(axis=1)
    ranking = fit_choices({n: f[found] for n, f in features.items()}, is_gold[found], _RANKING)
    scores = weighted_sum(features, ranking)
    order = best_columns(scores, _CALIBRATED_RANKS)
    evidence = confidence.evidence_for(queries, features, scores, order)
    calibration = fit_chances(evidence, np.take_along_axis(is_gold, order, 1), _CALIBRATION)
    return Reranker(ranking, calibration, len(is_gold))
