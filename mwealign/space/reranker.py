"""Two small log-linear models: one orders a query's candidates, one says how sure that is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from mwealign.runtime.arrays import Flags, Floats, Ints
from mwealign.space.features import Features
from mwealign.space.queries import Queries

Weights = dict[str, float]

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
    "close_spelling": 6.9,
    "same_spelling": -0.8,
    "prefix": 2.3,
    "longer": -2.4,
    "shorter": -0.8,
    # A seed of single words leaves these as they are.
    "inflected_for_mwe": -3.5,
    "mwe_for_mwe": 2.4,
    "word_by_word": 9.0,
}
_CALIBRATION = {
    "constant": -2.6,
    "log_share": 0.37,
    "share": 3.6,
    "csls": 1.9,
    "close_spelling": 1.2,
    "log_count": 0.13,
    "mwe": -0.25,
    "composed": -0.5,
}
_CALIBRATED_RANKS = 5


@dataclass(frozen=True)
class Reranker:
    ranking: Weights = field(default_factory=_RANKING.copy)
    calibration: Weights = field(default_factory=_CALIBRATION.copy)
    queries: int = 0  # that it was fitted on

    @classmethod
    def fit(cls, queries: Queries, features: Features, hubness: Floats, is_gold: Flags) -> Self:
        found = is_gold.any(axis=1)
        ranking = fit_choices({n: f[found] for n, f in features.items()}, is_gold[found], _RANKING)
        _, order, evidence = cls(ranking)._ordered(queries, features, hubness, _CALIBRATED_RANKS)
        # Whether a candidate is right is a choice between it and an option with no features.
        right = np.take_along_axis(is_gold, order, 1).ravel()
        options = {n: np.column_stack([e.ravel(), 0 * e.ravel()]) for n, e in evidence.items()}
        calibration = fit_choices(options, np.column_stack([right, ~right]), _CALIBRATION)
        return cls(ranking, calibration, len(is_gold))

    def rank(
        self, queries: Queries, features: Features, hubness: Floats, k: int
    ) -> tuple[Floats, Ints, Floats]:
        """The k best scores of each query, their columns and their confidences."""
        scores, order, evidence = self._ordered(queries, features, hubness, k)
        confidences = np.exp(-np.logaddexp(0, -_weighted(evidence, self.calibration)))
        return scores, order, np.minimum.accumulate(confidences, axis=1)

    def _ordered(
        self, queries: Queries, features: Features, hubness: Floats, k: int
    ) -> tuple[Floats, Ints, Features]:
        """The k best scores, their columns, and what speaks for each being right."""
        scores = _weighted(features, self.ranking)
        order = np.argsort(-scores, axis=1, kind="stable")[:, :k]
        best = np.arange(len(order))[:, None], order
        log_shares = _log_softmax(scores)[best]
        evidence = {
            "constant": 1,
            "log_share": log_shares,
            "share": np.exp(log_shares),
            "csls": 2 * features["cosine"][best] - features["hubness"][best] - hubness[:, None],
            "close_spelling": features["close_spelling"][best],
            "log_count": np.log(queries.counts)[:, None],
            "mwe": queries.is_mwe[:, None],
            "composed": queries.composed[:, None],
        }
        filled = {name: np.full(order.shape, each, np.float32) for name, each in evidence.items()}
        return scores[best], order, filled


def fit_choices(features: Features, is_right: Flags, prior: Mapping[str, float]) -> Weights:
    """The weights under which a softmax over each row most probably picks a right column.

    Each has a normal prior around its default, so that a few rows move it little.
    """
    from scipy.optimize import minimize

    means = np.array(list(prior.values()))
    spreads = 1 + np.abs(means) / 4
    table = np.stack([features[name] for name in prior], axis=-1).reshape(-1, len(prior))

    def loss(deviations: np.ndarray) -> tuple[float, np.ndarray]:
        weights = (means + spreads * deviations).astype(np.float32)
        everyone = _log_softmax((table @ weights).reshape(is_right.shape))
        right = _log_softmax(np.where(is_right, everyone, -np.inf))
        picked = np.arange(len(right)), right.argmax(axis=1)
        value = (right[picked] - everyone[picked]).sum(dtype=np.float64)
        slope = (np.exp(everyone) - np.exp(right)).ravel() @ table
        return value + deviations @ deviations / 2, spreads * slope + deviations

    deviations = minimize(loss, np.zeros(len(prior)), jac=True, method="L-BFGS-B", tol=1e-7).x
    return dict(zip(prior, (means + spreads * deviations).round(4).tolist(), strict=True))


def _weighted(features: Features, weights: Weights) -> Floats:
    return np.asarray(sum(features[name] * weight for name, weight in weights.items()))


def _log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))
