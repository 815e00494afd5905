import os
import shutil
from itertools import count
from pathlib import Path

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


@pytest.mark.parametrize("engine", ["native", "fasttext"])
def test_inflections_share_their_lemmas_rows(write, tmp_path, engine):
    text = "the mice ran\nthe mouse runs\nthe cat sleeps\n" * 20
    api.tokenize(write("c.txt", text), lang="en", output=tmp_path / "c.tok")
    api.train(tmp_path / "c.tok", output=tmp_path / "m.vec", engine=engine, **SMALL)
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


@pytest.fixture
def align_copy(world, finished_run, tmp_path):
    shutil.copytree(finished_run / "models", tmp_path, dirs_exist_ok=True)
    models = {language: tmp_path / f"{language}.bin" for language in ("en", "de")}
    return lambda: api.align(models, output=tmp_path / "space", dictionary=world / "seed.txt")


def test_a_model_that_lost_its_sidecar_is_refused(align_copy, tmp_path):
    (tmp_path / "de.bin.mwealign.json").unlink()
    with pytest.raises(MwealignError, match=r"de\.bin\.mwealign\.json: missing"):
        align_copy()
    (tmp_path / "de.bin.mwealign.npy").unlink()
    assert align_copy().seed_pairs == {"de": 40}


@pytest.mark.parametrize("moves", range(3))
@pytest.mark.parametrize("is_new", [False, True])
def test_a_crash_while_a_model_is_put_in_place(align_copy, world, tmp_path, moves, is_new):
    def crashing(move):
        def move_or_crash(source, target):
            if Path(target).parent == tmp_path and next(done) == moves:
                raise KeyboardInterrupt
            move(source, target)

        return move_or_crash

    done, before = count(), (tmp_path / "de.bin").read_bytes()
    for path in tmp_path.glob("de.bin*") if is_new else ():
        path.unlink()
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        for name in ("rename", "replace"):
            patch.setattr(os, name, crashing(getattr(os, name)))
        api.train(world / "de.txt", output=tmp_path / "de.bin", seed=1, **SMALL)
    if moves or is_new:
        with pytest.raises(MwealignError, match=r"de\.bin"):
            align_copy()
    else:
        assert align_copy() and (tmp_path / "de.bin").read_bytes() == before
