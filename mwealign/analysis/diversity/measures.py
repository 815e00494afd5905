"""Every measure of a set of types, by name."""

import numpy as np

from mwealign.analysis.diversity import disparity, entropies, neighbourhoods
from mwealign.analysis.diversity.distances import pair_sums
from mwealign.analysis.diversity.entropies import Doubles
from mwealign.kernels.arrays import Floats, Ints
from mwealign.settings.tasks import DiversitySettings

# A value for each order or pair of exponents, where a measure has them. None is undefined.
Measures = dict[str, float | dict[str, float | None] | None]


def measures_of(
    counts: Ints, vectors: Floats | None, settings: DiversitySettings, threads: int | None = None
) -> Measures:
    """The measures of types with these counts. Those of disparity need `vectors`."""
    if not len(counts):
        return {"richness": 0}
    shares = counts / counts.sum()
    found = _variety(shares, settings)
    if vectors is not None and len(counts) > 1:
        exact = vectors.astype(np.float64)
        exact /= np.linalg.norm(exact, axis=1, keepdims=True)
        found |= _disparity(exact, shares, settings, threads)
        found |= _by_neighbours(exact, shares, settings, threads)
    return found


def _variety(shares: Doubles, settings: DiversitySettings) -> Measures:
    logs, orders = np.log(shares), settings.by_order
    shannon = entropies.renyi_entropy(logs, 1)
    return {
        "richness": len(shares),
        "shannon": shannon,
        "shannon_evenness": shannon / float(np.log(len(shares))) if len(shares) > 1 else None,
        "renyi": {name: entropies.renyi_entropy(logs, q) for name, q in orders.items()},
        "hill": {name: entropies.hill_number(logs, q) for name, q in orders.items()},
        "patil_taillie": {n: entropies.patil_taillie_entropy(shares, q) for n, q in orders.items()},
        "good": {n: entropies.good_entropy(shares, *e) for n, e in settings.by_exponents.items()},
        "zipf_s": entropies.zipf_exponent(shares),
    }


def _disparity(
    vectors: Doubles, shares: Doubles, settings: DiversitySettings, threads: int | None
) -> Measures:
    orders, exponents = settings.by_order, settings.by_exponents
    sums = pair_sums(vectors, shares, list(exponents.values()), threads)
    rao = disparity.rao_entropy(vectors, shares)
    chao = {name: disparity.chao_diversity(vectors, shares, q) for name, q in orders.items()}
    radii = disparity.distances_to_centroid(vectors, np.ones_like(shares))
    return {
        "distance_mean": sums.mean,
        "distance_deviation": sums.deviation,
        "rao": rao,
        "chao": dict(chao),
        "chao_hill": {name: (value / rao) ** 0.5 if rao else 1.0 for name, value in chao.items()},
        "leinster_cobbold": {
            name: disparity.leinster_cobbold_diversity(shares, sums.ordinariness, q)
            for name, q in orders.items()
        },
        "ricotta_szeidl": {
            name: disparity.ricotta_szeidl_entropy(shares, sums.ordinariness, q)
            for name, q in orders.items()
        },
        "stirling": dict(zip(exponents, sums.stirling, strict=True)),
        "dispersion": float(shares @ disparity.distances_to_centroid(vectors, shares)),
        "divergence": disparity.divergence(shares, radii),
    }


def _by_neighbours(
    vectors: Doubles, shares: Doubles, settings: DiversitySettings, threads: int | None
) -> Measures:
    listed = neighbourhoods.neighbours_of(vectors, threads)
    return {
        "scheiner": {
            name: disparity.scheiner_diversity(shares, listed.distances[:, 0], vectors.shape[1], q)
            for name, q in settings.by_order.items()
        },
        "evenness": disparity.evenness(shares, *neighbourhoods.spanning_tree(vectors, listed)),
        "lexicographic": neighbourhoods.lexicographic_diversity(vectors, listed, threads),
    }
