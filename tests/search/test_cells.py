"""The search by cells against all products."""

import numpy as np
import pytest
from worlds import unit

from mwealign.search import cells, nearest, tiles

pytestmark = pytest.mark.skipif(not tiles.supported(), reason="8-bit search needs AVX2")


@pytest.fixture(autouse=True)
def small_sets_count_as_large(monkeypatch):
    monkeypatch.setattr(cells, "_MIN_PAIRS", 1)
    monkeypatch.setattr(cells, "_MIN_VECTORS", 1)
    monkeypatch.setattr(cells, "_VECTORS_AT_ONCE", 700)
    monkeypatch.setattr(nearest, "_MIN_QUANTIZED_PAIRS", 1)


def sides(topic_weight):
    random = np.random.default_rng(0)
    topics = topic_weight * random.normal(size=(60, 48))
    return [
        unit(topics[random.integers(60, size=size)] + random.normal(size=(size, 48)))
        for size in (2001, 4999)
    ]


def shortfalls(left, right, k, threads):
    products = left @ right.T
    found = cells.high_cosines_both_ways(left, right, k, threads)
    return [
        np.sort(exact)[:, -k:] - np.sort(ours)
        for exact, ours in zip((products, products.T), found, strict=True)
    ]


@pytest.mark.parametrize("threads", [1, 3])
def test_clustered_vectors_find_nearly_all_their_neighbours(threads):
    for shortfall in shortfalls(*sides(topic_weight=1), 10, threads):
        assert shortfall.min() > -1e-5  # no neighbour is counted twice
        assert 1e-5 < shortfall.mean() < 0.005


def test_vectors_without_clusters_are_searched_exactly():
    for shortfall in shortfalls(*sides(topic_weight=0), 10, 2):
        assert np.abs(shortfall).max() < 1e-5


def test_a_vector_whose_cells_are_nearly_empty_still_gets_k_cosines():
    left, right = sides(topic_weight=9)
    right[:70:7] = left[1]  # too few for ten neighbours once they have a cell to themselves
    right[:35:7] = left[2] = -left[1]
    assert np.isfinite(cells.high_cosines(left, right, 40, 2)).all()
