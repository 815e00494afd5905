import numpy as np
import pytest
from scipy.linalg import subspace_angles
from worlds import reference_csls, rotated_pair, unit, write_vectors

from mwealign import MwealignError, api
from mwealign.align import gradients
from mwealign.align.methods import METHODS
from mwealign.align.sample import Matrices, Sample
from mwealign.align.vecmap import multi_step
from mwealign.settings.choices import Method
from mwealign.settings.stages import AlignSettings

SIZE = 600


def pairs(size):
    return np.column_stack([np.arange(size)] * 2)


def clustered_pair(noise):
    """With the uneven neighbourhoods that real vectors have, and that self-learning relies on."""
    random = np.random.default_rng(0)
    centres = random.normal(size=(12, 16))
    chosen = random.choice(12, SIZE, p=np.arange(1, 13) / 78)
    source = unit(centres[chosen] + 0.7 * random.normal(size=(SIZE, 16)))
    rotation, _ = np.linalg.qr(random.normal(size=(16, 16)))
    return source, unit((source + noise * random.normal(size=source.shape)) @ rotation)


def accuracy(method, source, target, seed):
    alignment = METHODS[Method(method)](source, target, seed, AlignSettings(method=method), 1)
    best = reference_csls(alignment.source(source), alignment.target(target)).argmax(axis=1)
    return np.mean(best == np.arange(len(source)))


@pytest.mark.parametrize("method", [method for method in Method if method.takes_seed])
def test_every_method_undoes_a_rotation(method):
    assert accuracy(method, *clustered_pair(0.02), pairs(100)) > 0.97


@pytest.mark.parametrize(("method", "seed"), [("self-learning", 8), ("unsupervised", 0)])
def test_self_learning_needs_fewer_pairs_than_dimensions(method, seed):
    source, target = clustered_pair(0.02)
    assert accuracy("procrustes", source, target, pairs(1)) < 0.5
    assert accuracy(method, source, target, pairs(seed)) > 0.97


def test_identical_spellings_are_the_seed(tmp_path):
    source, target = clustered_pair(0.02)

    def model(language, matrix, shared):
        words = [f"w{i}" if i < shared else f"{language}{i}" for i in range(SIZE)]
        return write_vectors(tmp_path / f"{language}.vec", words, matrix)

    models = {"en": model("en", source, 20), "de": model("de", target, 20)}
    api.align(models, output=tmp_path / "space", method="identical")
    (answer,) = api.translate(tmp_path / "space", ["en500"], source="en", target="de")
    assert answer[0].text == "de500"
    model("de", target, 0)
    with pytest.raises(MwealignError, match="no word is spelled alike"):
        api.align(models, output=tmp_path / "space", method="identical")


@pytest.mark.parametrize("method", Method)
def test_every_method_takes_a_tiny_vocabulary(method):
    source, target = rotated_pair(4, 16, noise=0)
    alignment = METHODS[method](source, target, pairs(2), AlignSettings(method=method), 1)
    assert np.isfinite(alignment.source(source)).all()


def test_cca_maps_unequal_dimensions():
    source, target = clustered_pair(0.02)
    wider = unit(np.hstack([target, 0.1 * np.random.default_rng(1).normal(size=(SIZE, 9))]))
    assert accuracy("cca", source, wider, pairs(200)) > 0.97


def test_whitened_directions_have_the_canonical_correlations():
    source, target = rotated_pair(400, 8, noise=0.3)
    left, right = multi_step(source, target, pairs(400), reweighting=0, dewhiten=False)
    expected = np.sort(np.cos(subspace_angles(source, target)))[::-1]
    np.testing.assert_allclose((source @ left).T @ (target @ right), np.diag(expected), atol=1e-3)


@pytest.mark.parametrize("loss", [gradients.csls_loss, gradients.info_nce])
def test_gradients_agree_with_finite_differences(loss):
    sample = Sample.of(*rotated_pair(40, 5, noise=0.2), pairs(15), 40)
    start = np.random.default_rng(0).normal(size=(2, 5, 5)).astype(np.float32)

    def at(matrices):
        return gradients.loss_and_slopes(sample, Matrices(*matrices), loss, 40, 1)

    expected = np.zeros_like(start)
    for place in np.ndindex(start.shape):
        step = np.zeros_like(start)
        step[place] = 0.01
        expected[place] = (at(start + step)[0] - at(start - step)[0]) / 0.02
    np.testing.assert_allclose(at(start)[1], expected, atol=0.01 * np.abs(expected).max())


@pytest.mark.parametrize(("method", "start"), [("rcsls", "procrustes"), ("contrastive", "vecmap")])
def test_descent_fits_a_bend_better_than_its_start(method, start):
    source, target = clustered_pair(0.02)
    bent = unit(np.tanh(target * np.geomspace(0.3, 30, 16)))
    assert accuracy(method, source, bent, pairs(300)) > accuracy(start, source, bent, pairs(300))
