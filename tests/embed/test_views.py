import numpy as np
import pytest
from worlds import unit

from mwealign import MwealignError, api
from mwealign.embed.loading import load_vectors

SMALL = {"dim": 12, "epochs": 5, "sample": 1, "threads": 1}


def test_each_view_knows_the_same_neighbours(finished_run):
    model = load_vectors(finished_run / "models/de.bin")
    rows = [model.words.index(f"d{i}") for i in range(120)]
    places = unit(np.random.default_rng(0).normal(size=(120, 8)))
    views = np.load(finished_run / "models/de.bin.mwealign.npy")
    assert len(views) == 3
    for view in views[:, rows].astype(np.float32):
        centred = unit(view - view.mean(axis=0))
        assert np.corrcoef((centred @ centred.T).ravel(), (places @ places.T).ravel())[0, 1] > 0.8


def test_inflections_share_their_lemmas_rows(write, tmp_path):
    text = "the mice ran\nthe mouse runs\nthe cat sleeps\n" * 20
    api.tokenize(write("c.txt", text), lang="en", output=tmp_path / "c.tok")
    api.train(tmp_path / "c.tok", output=tmp_path / "m.vec", **SMALL)
    row = load_vectors(tmp_path / "m.vec").words.index
    views = np.load(tmp_path / "m.vec.mwealign.npy")
    shared = [np.array_equal(view[row("mice")], view[row("mouse")]) for view in views]
    assert sum(shared) == 2
    assert not any(np.array_equal(view[row("cat")], view[row("mouse")]) for view in views)


def test_views_are_never_taken_from_another_model(world, finished_run, tmp_path):
    model, views = tmp_path / "de.bin", tmp_path / "de.bin.mwealign.npy"
    models = {"en": finished_run / "models/en.bin", "de": model}
    options = {"output": tmp_path / "space", "dictionary": world / "seed.txt"}
    api.train(world / "de.txt", output=model, seed=1, **SMALL)
    views.write_bytes((finished_run / "models" / views.name).read_bytes())
    with pytest.raises(MwealignError, match=r"\.npy: missing or changed"):
        api.align(models, **options)
    assert api.align(models, views=False, **options).seed_pairs == {"de": 40}
    api.train(world / "de.txt", output=model, views=False, **SMALL)
    assert not views.exists()
