from itertools import combinations

import numpy as np
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import pdist, squareform
from scipy.stats import entropy

from mwealign.analysis.diversity import disparity, neighbourhoods
from mwealign.analysis.diversity.measures import measures_of
from mwealign.settings.tasks import DiversitySettings

SETTINGS = DiversitySettings(orders=(0.5, 1, 2, 3), exponents=((1, 0), (0, 1), (0.5, 2)))
TYPES = np.arange(1, 15)
COUNTS = TYPES * 7 % 11 + 1


def unit(matrix):
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)


VECTORS = unit(np.c_[np.sin(TYPES**2), np.cos(3 * TYPES) + 0.6, np.sin(5 * TYPES + 1) + 0.3])
PINNED = {
    # hillR 0.5.2, hill_func
    "chao": [144.026680927046, 128.666166779453, 110.828203645615, 100.817534407392],
    "chao_hill": [12.645096660297, 11.951787380200, 11.092407715099, 10.579586975248],
    # greylock 1.1.0, gamma diversity
    "leinster_cobbold": [2.972231241711, 2.938889671372, 2.875287133097, 2.816826023324],
    # adiv 2.2.1, FPdivparam with method KY
    "ricotta_szeidl": [1.44803204260672, 1.07803184721954, 0.652208647794125, 0.43698412721885],
}


@pytest.mark.parametrize("name", PINNED)
def test_same_as_the_ecologists_packages(name):
    found = measures_of(COUNTS, VECTORS, SETTINGS)[name]
    assert list(found.values()) == pytest.approx(PINNED[name], abs=1e-9)


def test_villegers_indices_are_fds_given_its_euclidean_distances():
    shares = COUNTS / COUNTS.sum()
    edges, lengths = neighbourhoods.spanning_tree(VECTORS, neighbourhoods.neighbours_of(VECTORS, 1))
    radii = np.linalg.norm(VECTORS - VECTORS.mean(axis=0), axis=1)
    found = (
        disparity.evenness(shares, edges, np.sqrt(2 * lengths)),
        disparity.divergence(shares, radii),
    )
    assert found == pytest.approx((0.720905753393, 0.868486952657), abs=1e-9)  # FD 1.0.12, dbFD


def test_worked_by_hand():
    """Types at 0°, 60° and 180°, so at distances 1/2, 3/2 and 2, with shares 1/2, 1/4 and 1/4."""
    vectors = np.array([[1, 0], [0.5, 0.75**0.5], [-1, 0]])
    found = measures_of(np.array([2, 1, 1]), vectors, DiversitySettings())
    assert found["hill"] == pytest.approx({"0": 3, "1": 8**0.5, "2": 8 / 3})
    assert found["renyi"]["2"] == pytest.approx(np.log(8 / 3))
    assert found["patil_taillie"] == pytest.approx({"0": 1.5 * np.log(2), "1": 5 / 8, "2": 27 / 64})
    assert found["good"]["2,1"] == pytest.approx(np.log(2) / 2)
    assert found["rao"] == pytest.approx(2 * (1 / 16 + 1 / 4 + 3 / 32))
    assert found["chao"]["0"] == pytest.approx(8)
    # The middle type goes first, at 1/2, and leaves two at 2.
    assert found["lexicographic"] == pytest.approx(2.5)
    # Volumes of 2 · 1/4, 1/4 and 9/4.
    assert found["scheiner"]["2"] == pytest.approx(144 / 86)
    # The weighted centroid lies at 30°, and the plain one at 60°: radii 1/2, 0 and 3/2.
    assert found["dispersion"] == pytest.approx(1 - 3**0.5 / 4)
    assert found["divergence"] == pytest.approx((5 / 8) / (11 / 24 + 2 / 3))
    # Edges of 1/2 over 3/4, and 3/2 over 1/2.
    assert found["evenness"] == pytest.approx(4 / 11)
    assert measures_of(3600 // TYPES[:5] ** 2, None, SETTINGS)["zipf_s"] == pytest.approx(2)


@pytest.mark.parametrize("seed", range(2))
def test_blocks_and_lists_give_what_the_whole_matrix_does(seed):
    random = np.random.default_rng(seed)
    vectors = unit(
        random.normal(size=(12, 6))[random.integers(12, size=450)]
        + 0.1 * random.normal(size=(450, 6))
    )
    counts = random.zipf(2, 450)
    found, shares = measures_of(counts, vectors, SETTINGS), counts / counts.sum()
    pairs = pdist(vectors, "cosine")
    products = np.array([left * right for left, right in combinations(shares, 2)])
    assert found["shannon"] == pytest.approx(entropy(counts))
    assert (found["distance_mean"], found["distance_deviation"]) == pytest.approx(
        (pairs.mean(), pairs.std())
    )
    expected = [2 * pairs**alpha @ products**beta for alpha, beta in SETTINGS.exponents]
    assert list(found["stirling"].values()) == pytest.approx(expected)
    distances = squareform(pairs)
    assert found["ricotta_szeidl"]["2"] == pytest.approx(shares @ distances.clip(max=1) @ shares)

    tree = minimum_spanning_tree(distances).tocoo()
    assert found["evenness"] == pytest.approx(
        disparity.evenness(shares, np.c_[tree.row, tree.col], tree.data)
    )
    total = 0
    while len(distances) > 1:
        profiles = np.sort(distances)[:, 1:]
        least = np.lexsort(profiles.T[::-1])[0]
        total += profiles[least, 0]
        distances = np.delete(np.delete(distances, least, 0), least, 1)
    assert found["lexicographic"] == pytest.approx(total)


@pytest.mark.parametrize("size", [1, 2, 40])
def test_equal_vectors_have_no_disparity(size):
    found = measures_of(np.ones(size, int), np.ones((size, 3), np.float32), DiversitySettings())
    values = [
        v for each in found.values() for v in (each.values() if isinstance(each, dict) else [each])
    ]
    assert all(value is None or np.isfinite(value) for value in values)
    assert not any(map(found.get, ("rao", "lexicographic", "evenness")))
