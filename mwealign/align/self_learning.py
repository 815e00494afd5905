"""Stochastic self-learning (Artetxe, Labaka and Agirre, 2018), from a weak start or from none."""

import numpy as np

from mwealign.align.procrustes import rotation
from mwealign.align.projection import Alignment
from mwealign.align.sample import Sample
from mwealign.align.vecmap import multi_step
from mwealign.kernels.arrays import Floats, Ints, normalize
from mwealign.parallel.progress import progress
from mwealign.search.csls import NEIGHBOURS, mutual_hubness, nearest_by_csls
from mwealign.search.nearest import best_cosines_both_ways
from mwealign.settings.stages import AlignSettings

_START_WORDS = 4000
_LEAST_GAIN = 1e-4
# The share of the candidates that a word may choose from, the steps in a round, and the rounds
# without a gain that end the phase. A round costs about the same in every phase.
_PHASES = ((0.1, 10, 5), (0.2, 5, 2), (0.4, 3, 2), (0.8, 1, 2), (1.0, 1, 1))


def fit(
    source: Floats, target: Floats, seed: Ints, settings: AlignSettings, threads: int | None = None
) -> Alignment:
    """The seed is only a start, so it may be tiny or noisy; if it is empty, one is guessed."""
    sample = Sample.of(source, target, seed, settings.learning_vocab)
    pairs = sample.seed if len(seed) else _by_similarity_profiles(sample, threads)
    with progress("self-learning", len(_PHASES)) as advance:
        best, random = -np.inf, np.random.default_rng(0)
        for keep, steps, patience in _PHASES:
            stalled = 0
            while stalled < patience:
                pairs, objective = _round(sample, pairs, keep, steps, random, threads)
                stalled = 0 if objective > best + _LEAST_GAIN else stalled + 1
                best = max(best, objective)
            advance(1)
    return sample.alignment(multi_step(sample.source, sample.target, pairs))


def _round(
    sample: Sample,
    pairs: Ints,
    keep: float,
    steps: int,
    random: np.random.Generator,
    threads: int | None,
) -> tuple[Ints, float]:
    """Alternate Procrustes and matching; return the new pairs, and the old ones' objective.

    That is the mean best cosine. Hubness drifts slowly, and is computed once a round.
    """
    target = sample.target[: sample.frequent]
    for step in range(steps):
        source = sample.source[: sample.frequent] @ rotation(sample.source, sample.target, pairs)
        if step == 0:
            cosines = best_cosines_both_ways(source, target, NEIGHBOURS, threads)
            hubness = cosines[0].mean(axis=1), cosines[1].mean(axis=1)
        pairs = _best_both_ways(source, target, hubness, keep, random, threads)
    return pairs, float(np.mean([side.max(axis=1).mean() for side in cosines]))


def _by_similarity_profiles(sample: Sample, threads: int | None) -> Ints:
    """Guess a seed: a word and its translation have like sorted similarities to other words."""
    size = min(len(sample.source), len(sample.target), _START_WORDS)
    profiles = []
    for vectors in (sample.source, sample.target):
        u, s, _ = np.linalg.svd(vectors[:size], full_matrices=False)
        profile = normalize(np.sort((u * s) @ u.T))
        profiles.append(normalize(profile - profile.mean(axis=0)))
    source, target = profiles
    hubness = mutual_hubness(source, target, threads)
    return _best_both_ways(source, target, hubness, 1, np.random.default_rng(0), threads)


def _best_both_ways(
    source: Floats,
    target: Floats,
    hubness: tuple[Floats, Floats],
    keep: float,
    random: np.random.Generator,
    threads: int | None,
) -> Ints:
    """Each word of either side with its best match among a random share `keep` of the other."""

    def matches(queries: Floats, others: Floats, their_hubness: Floats) -> Ints:
        # Words draw their candidates in groups, so that dropped products are never computed.
        found = np.empty(len(queries), np.int64)
        for group in np.array_split(random.permutation(len(queries)), round(1 / keep)):
            kept = random.permutation(len(others))[: max(round(keep * len(others)), 1)]
            _, best = nearest_by_csls(
                queries[group], others[kept], their_hubness[kept], 1, threads=threads
            )
            found[group] = kept[best[:, 0]]
        return np.column_stack([np.arange(len(queries)), found])

    forward, backward = matches(source, target, hubness[1]), matches(target, source, hubness[0])
    return np.concatenate([forward, backward[:, ::-1]])
