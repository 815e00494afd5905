"""How far a score can be trusted, and whether two systems really differ."""

import numpy as np

from mwealign.kernels.arrays import Flags

TRIALS = 1000


def interval(credits: np.ndarray, seed: int = 0) -> list[float]:
    """The 95% percentile bootstrap interval of the mean of each query's credit."""
    values, counts = np.unique(credits, return_counts=True)
    # Resampling queries only changes how many have each value.
    resampled = np.random.default_rng(seed).multinomial(len(credits), counts / len(credits), TRIALS)
    return [float(end) for end in np.percentile(resampled @ values / len(credits), [2.5, 97.5])]


def paired_bootstrap(ours: Flags, theirs: Flags, seed: int = 0) -> float:
    """The two-sided p-value for a difference in hits on the same queries.

    It is the share of resamples whose difference is as far from the observed one as zero is.
    """
    size = len(ours)
    wins, losses = int(np.sum(ours & ~theirs)), int(np.sum(theirs & ~ours))
    shares = np.array([wins, losses, size - wins - losses]) / size
    resampled = np.random.default_rng(seed).multinomial(size, shares, TRIALS)
    deviations = np.abs(resampled[:, 0] - resampled[:, 1] - (wins - losses))
    return (1 + int(np.sum(deviations >= abs(wins - losses)))) / (1 + TRIALS)
