import shutil
import sys
from multiprocessing import get_context
from types import SimpleNamespace

import numpy as np
import pytest

import mwealign
from mwealign import MwealignError, api
from mwealign.search import index

PAIR = {"source": "en", "target": "de"}


@pytest.fixture(scope="module")
def indexed(noisy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("indexed") / "space"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "MIN_VECTORS", 1000)
        models = {language: noisy / f"{language}.vec" for language in ("en", "de")}
        api.align(models, output=folder, dictionary=noisy / "seed.txt")
    return folder


@pytest.mark.parametrize("retrieval", ["best", "csls", "cosine"])
def test_the_index_finds_what_exact_search_does(indexed, retrieval, monkeypatch):
    space = mwealign.load(indexed)
    words = space.side("en").vocabulary.words
    asked = [*words[:100], f"{words[0]} {words[1]}"]
    exact = space.translate_many(asked, retrieval=retrieval, exact=True, **PAIR)
    monkeypatch.setattr("mwealign.search.dense.top_k", None)
    found = [space.translate(text, retrieval=retrieval, **PAIR) for text in asked]
    shared = 0
    for ours, theirs in zip(found, exact, strict=True):
        scores = {translation.token: translation.score for translation in theirs}
        shared += sum(t.score == pytest.approx(scores.get(t.token), abs=1e-2) for t in ours)
    assert shared > 0.99 * 10 * len(asked)


def test_eval_searches_exactly(indexed, noisy, monkeypatch):
    monkeypatch.setattr(index.Index, "nearest", None)
    ours, plain = (
        api.eval(space, dictionary=noisy / "test.txt", **PAIR)
        for space in (indexed, noisy / "space")
    )
    assert ours.precision == plain.precision


def test_excluded_entries_are_never_offered(indexed):
    space = mwealign.load(indexed)
    found, queries = space.direction("en", "de").index, space.side("en").vectors[:5]
    _, rows = found.nearest(queries, 10, True, np.arange(3000) % 10 == 0)
    assert (rows % 10 != 0).all()
    assert found.nearest(queries, 10, True, np.arange(3000) % 10 != 0) is None


def test_a_damaged_index_is_named(indexed, tmp_path):
    path = shutil.copytree(indexed, tmp_path / "space") / "de/index_en.npy"
    np.save(path, np.load(path)[:100])
    word = mwealign.load(indexed).side("en").vocabulary.words[0]
    with pytest.raises(MwealignError, match=r"index_en\.npy: the space is damaged"):
        api.translate(tmp_path / "space", word, **PAIR)
    path.unlink()
    assert len(api.translate(tmp_path / "space", word, **PAIR)[0]) == 10


def test_a_forked_process_can_look_up(indexed):
    space = mwealign.load(indexed)
    words = space.side("en").vocabulary.words[:50]
    space.translate_many(words, **PAIR)
    child = get_context("fork").Process(target=space.translate_many, args=[words], kwargs=PAIR)
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


def test_on_macos_faiss_stays_out_of_a_process_with_torch(indexed, monkeypatch):
    space = mwealign.load(indexed)
    word, vectors = space.side("en").vocabulary.words[0], space.side("de").vectors
    exact = space.translate(word, exact=True, **PAIR)
    monkeypatch.setattr(index, "sys", SimpleNamespace(platform="darwin", modules={"torch"}))
    monkeypatch.setitem(sys.modules, "faiss", None)
    assert space.translate(word, **PAIR) == exact
    assert index.build_index(vectors, vectors[:, 0]) is None
