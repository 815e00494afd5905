import numpy as np
import pytest
from worlds import reference_csls, unit

from mwealign.parallel.devices import computing_on
from mwealign.search import nearest, quantized, tiles
from mwealign.search.mutual import mutual_neighbours
from mwealign.search.reduction import Reduction


@pytest.fixture(
    params=["dense", "quantized", pytest.param("torch", marks=pytest.mark.torch)], autouse=True
)
def engine(request, monkeypatch):
    if request.param == "quantized" and not tiles.supported():
        pytest.skip("8-bit search needs AVX2")
    monkeypatch.setattr(nearest, "quantizing_pays", lambda *_: request.param == "quantized")
    monkeypatch.setattr(quantized, "_MIN_REDUCED_VECTORS", 1)
    if request.param == "torch":
        monkeypatch.setattr("mwealign.search.devices._CANDIDATES_AT_ONCE", 502)
    with computing_on("cpu:0" if request.param == "torch" else "cpu"):
        yield


def vectors(kind, size, dim, seed):
    random = np.random.default_rng(seed)
    noise = random.normal(size=(size, dim))
    shapes = {
        "random": noise,
        "crowded": 1 + 0.02 * noise,  # differences far below what 8 bits resolve
        "spiky": noise**7,
        "signs": np.sign(noise),
        "flat": noise / np.arange(1, dim + 1),  # short enough to reduce
    }
    return unit(shapes[kind])


@pytest.mark.parametrize("kind", ["random", "crowded", "spiky", "signs", "flat"])
@pytest.mark.parametrize("dim", [1, 7, 300])
@pytest.mark.parametrize("threads", [1, 3])
def test_same_as_sorting_every_product(kind, dim, threads):
    left, right = vectors(kind, 613, dim, 0), vectors(kind, 1009, dim, 1)
    right[:50], right[50:100], left[-1] = left[:50], -left[50:100], 0
    bias = np.random.default_rng(2).uniform(-0.3, 0, len(right)).astype(np.float32)
    bias[::5] = -np.inf
    products = left.astype(float) @ right.T

    scores, rows = nearest.nearest(left, right, 10, bias, threads)
    np.testing.assert_allclose(scores, -np.sort(-products - bias)[:, :10], atol=2e-6)
    np.testing.assert_allclose(np.take_along_axis(products + bias, rows, 1), scores, atol=2e-6)
    assert all(len(set(found)) == 10 for found in rows)

    both = nearest.best_cosines_both_ways(left, right, 10, threads)
    for found, expected in zip(both, (products, products.T), strict=True):
        np.testing.assert_allclose(np.sort(found), np.sort(expected)[:, -10:], atol=2e-6)


def test_fewer_candidates_than_asked_for():
    axes = np.eye(3, dtype=np.float32)
    _, rows = nearest.nearest(axes[1:2], axes, 10, np.float32([0, 0, -np.inf]))
    assert rows.tolist() == [[1, 0]]


def test_reduced_products_are_upper_bounds():
    left, right = vectors("flat", 500, 100, 0), vectors("flat", 500, 100, 1)
    reduce = Reduction.fit(left, right)
    assert reduce(left).shape[1] < 30
    assert (reduce(left) @ reduce(right).T > left @ right.T - 1e-6).all()


@pytest.mark.parametrize("sizes", [(900, 700), (150, 900), (900, 150), (150, 150)])
def test_mutual_neighbours_are_those_of_the_full_matrix(sizes):
    source, target = (vectors("random", size, 8, seed) for seed, size in enumerate(sizes))
    csls = reference_csls(source, target)
    forward, backward = csls.argmax(axis=1)[:200], csls.argmax(axis=0)
    expected = [[x, y] for x, y in enumerate(forward) if y < 200 and backward[y] == x]
    assert len(expected) > 10
    assert mutual_neighbours(source, target, 200, None).tolist() == expected
