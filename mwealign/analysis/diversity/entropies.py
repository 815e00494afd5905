"""Variety and balance: what the types' proportions alone can tell."""

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]


def renyi_entropy(log_shares: Doubles, order: float) -> float:
    """ln Σ pᵠ / (1 - q), and Shannon's at q = 1. The logarithm of the Hill number."""
    if order == 1:
        return float(-np.exp(log_shares) @ log_shares) + 0.0
    return float(np.logaddexp.reduce(order * log_shares) / (1 - order)) + 0.0


def hill_number(log_shares: Doubles, order: float) -> float:
    return float(np.exp(renyi_entropy(log_shares, order)))


def patil_taillie_entropy(shares: Doubles, alpha: float) -> float:
    """(1 - Σ p^(α+1)) / α, and Shannon's at α = 0."""
    if alpha == 0:
        return renyi_entropy(np.log(shares), 1)
    return float((1 - (shares ** (alpha + 1)).sum()) / alpha)


def good_entropy(shares: Doubles, alpha: float, beta: float) -> float:
    """Σ p^α (-ln p)^β."""
    return float(shares**alpha @ np.abs(np.log(shares)) ** beta)


def zipf_exponent(shares: Doubles) -> float | None:
    """The s of p ∝ rank^(-s), by least squares on the logarithms."""
    if len(shares) < 2:
        return None
    ranks = np.arange(1, len(shares) + 1)
    return float(-np.polyfit(np.log(ranks), np.log(np.sort(shares)[::-1]), 1)[0])
