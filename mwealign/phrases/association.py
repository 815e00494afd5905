"""Association measures of n words that occur together c times, and apart c₁ … cₙ times, in N."""

import numpy as np
from numpy.typing import NDArray

from mwealign.kernels.arrays import Ints
from mwealign.settings.choices import Measure

Doubles = NDArray[np.float64]


def association(together: Ints, apart: Ints, total: int) -> dict[Measure, Doubles]:
    """Every measure of each candidate. A row of `apart` is filled up with zeros."""
    count, words = together.astype(np.float64), apart.astype(np.float64)
    length = np.count_nonzero(words, axis=1)
    expected = total * np.where(words > 0, words / total, 1).prod(axis=1)
    ratio = np.where(
        length == 2,
        _dunning(count, words[:, 0], words[:, 1], total),
        _deviance(count, expected) + _deviance(total - count, total - expected),
    )
    return {
        Measure.DICE: length * count / words.sum(axis=1),
        Measure.PMI: np.log2(count / expected),
        # Words that avoid each other are as surprising as those that attract, but are no MWE.
        Measure.LOG_LIKELIHOOD: np.copysign(ratio, count - expected),
        Measure.FREQUENCY: count / total,
    }


def _dunning(both: Doubles, first: Doubles, second: Doubles, total: int) -> Doubles:
    """G² of a pair's two-by-two table."""
    not_first, not_second = total - first, total - second
    return (
        _deviance(both, first * second / total)
        + _deviance(first - both, first * not_second / total)
        + _deviance(second - both, not_first * second / total)
        + _deviance(not_first - second + both, not_first * not_second / total)
    )


def _deviance(observed: Doubles, expected: Doubles) -> Doubles:
    """A cell's term of G²: 2 O ln(O / E)."""
    filled = (observed > 0) & (expected > 0)
    ratio = np.divide(observed, expected, out=np.ones_like(observed), where=filled)
    return np.asarray(2 * observed * np.log(ratio))
