"""Log-linear models: weighted sums of features, and fitting their weights to choices."""

from collections.abc import Mapping

import numpy as np

from mwealign.kernels.arrays import Flags, Floats
from mwealign.space.direction import Weights
from mwealign.translate.features import Features


def weighted_sum(features: Features, weights: Weights) -> Floats:
    return np.asarray(sum(features[name] * weight for name, weight in weights.items()))


def log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))


def fit_chances(evidence: Features, is_right: Flags, prior: Mapping[str, float]) -> Weights:
    """A logistic model's weights: being right is a choice against an option with no features."""
    options = {n: np.column_stack([e.ravel(), 0 * e.ravel()]) for n, e in evidence.items()}
    return fit_choices(options, np.column_stack([is_right.ravel(), ~is_right.ravel()]), prior)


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
        everyone = log_softmax((table @ weights).reshape(is_right.shape))
        right = log_softmax(np.where(is_right, everyone, -np.inf))
        picked = np.arange(len(right)), right.argmax(axis=1)
        value = (right[picked] - everyone[picked]).sum(dtype=np.float64)
        slope = (np.exp(everyone) - np.exp(right)).ravel() @ table
        return value + deviations @ deviations / 2, spreads * slope + deviations

    deviations = minimize(loss, np.zeros(len(prior)), jac=True, method="L-BFGS-B", tol=1e-7).x
    return dict(zip(prior, (means + spreads * deviations).round(4).tolist(), strict=True))
