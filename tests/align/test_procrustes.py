import numpy as np
from scipy.linalg import orthogonal_procrustes
from worlds import reference_csls, rotated_pair

from mwealign.align import procrustes
from mwealign.settings.stages import AlignSettings

SEED = np.column_stack([np.arange(40)] * 2)


def fitted(source, target, seed, **settings):
    return procrustes.fit(
        source, target, seed, AlignSettings.resolve("paper", **settings)
    ).source.matrix


def test_rotation_is_scipys():
    source, target = rotated_pair(500, 20, noise=0.1)
    mapping = fitted(source, target, SEED, refinements=0)
    np.testing.assert_allclose(
        mapping, orthogonal_procrustes(source[:40], target[:40])[0], atol=1e-5
    )


def test_refinement_refits_on_frequent_mutual_neighbours(monkeypatch):
    monkeypatch.setattr(procrustes, "REFINEMENT_WORDS", 300)
    source, target = rotated_pair(900, 20, noise=0.12)
    csls = reference_csls(source @ orthogonal_procrustes(source[:40], target[:40])[0], target)
    forward, backward = csls.argmax(axis=1), csls.argmax(axis=0)
    rows = [row for row in range(300) if forward[row] < 300 and backward[forward[row]] == row]
    assert 50 < len(rows) < 300
    expected, _ = orthogonal_procrustes(source[rows], target[forward[rows]])
    np.testing.assert_allclose(fitted(source, target, SEED), expected, atol=1e-5)


def test_a_tiny_vocabulary_keeps_the_seed_mapping(caplog):
    source, target = rotated_pair(12, 20, noise=0.1)
    mapping = fitted(source, target, SEED[:8])
    np.testing.assert_array_equal(mapping, procrustes.rotation(source, target, SEED[:8]))
    assert "too few words for refinement" in caplog.text
