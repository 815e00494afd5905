import fasttext
import numpy as np
import pytest
from worlds import unit

from mwealign import MwealignError, api
from mwealign.embed.loading import load_vectors

SMALL = {"dim": 10, "epochs": 2, "sample": 1, "threads": 1}


@pytest.fixture
def corpus(write):
    return write("c.txt", "größe der straße 日本語 😀a a </s> hot_dog\u00a0x rare\n" * 9 + "once\n")


@pytest.mark.parametrize(("minn", "maxn"), [(5, 5), (3, 6), (1, 2)])
def test_the_library_and_gensim_load_our_vectors(corpus, tmp_path, gensim, minn, maxn):
    binary, text = tmp_path / "m.bin", tmp_path / "m.vec"
    api.train(corpus, output=[binary, text], minn=minn, maxn=maxn, buckets=97, **SMALL)
    ours, unseen = load_vectors(binary), ["großes", "日本人です", "straßen😀"]
    expected = np.vstack([ours.matrix, ours.subwords.unseen(unseen)])
    words = ours.words + unseen
    assert "once" not in words

    library = fasttext.load_model(str(binary))
    assert library.get_words() == ours.words
    # Some releases of the library return unit vectors.
    np.testing.assert_allclose(
        unit(np.array([library[w] for w in words])), unit(expected), atol=1e-5
    )
    # gensim alone gives </s> n-grams.
    real = np.array(words) != "</s>"
    np.testing.assert_allclose(
        gensim("facebook_vectors", binary, words)[real], expected[real], atol=1e-6
    )
    theirs = gensim("vectors", text)
    np.testing.assert_allclose([theirs[word] for word in ours.words], ours.matrix, atol=1e-5)


def test_no_subwords(corpus, tmp_path):
    api.train(corpus, output=tmp_path / "m.bin", maxn=0, **SMALL)
    ours = load_vectors(tmp_path / "m.bin")
    assert ours.subwords is None
    np.testing.assert_array_equal(
        fasttext.load_model(str(tmp_path / "m.bin")).get_input_matrix(), ours.matrix
    )


@pytest.mark.parametrize(
    "options", [{"model": "cbow"}, {"model": "skipgram"}, {"engine": "fasttext"}]
)
def test_one_thread_and_a_seed_give_identical_bytes(world, tmp_path, options):
    def trained(seed):
        api.train(world / "de.txt", output=tmp_path / "m.bin", seed=seed, **options, **SMALL)
        return (tmp_path / "m.bin").read_bytes()

    assert trained(1) == trained(1) != trained(2)


@pytest.mark.parametrize("model", ["cbow", "skipgram"])
def test_both_engines_learn_the_same_similarities(world, tmp_path, gensim, model):
    def similarities(engine):
        path = tmp_path / f"{engine}.vec"
        api.train(
            world / "de.txt",
            output=path,
            engine=engine,
            model=model,
            dim=16,
            sample=0.01,
            threads=1,
        )
        by_word = gensim("vectors", path)
        vectors = np.array([by_word[f"d{i}"] for i in range(120)])
        return np.linalg.norm(vectors, axis=1).mean(), (unit(vectors) @ unit(vectors).T).ravel()

    (our_length, ours), (their_length, theirs) = similarities("native"), similarities("fasttext")
    assert np.corrcoef(ours, theirs)[0, 1] > 0.95
    assert our_length == pytest.approx(their_length, rel=0.1 if model == "cbow" else 0.15)


@pytest.mark.parametrize("engine", ["native", "fasttext"])
@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("\n" * 9, {}, r"c\.txt: the corpus is empty"),
        ("a b c\n", {}, r"c\.txt: no word reaches the minimum count of 5"),
        ("a a a a a b\n", {}, "only one word"),
        ("alpha beta gamma delta beta alpha\n" * 2000, {"lr": 500}, "diverged"),
        ("a b\n" * 9, {"minn": 6, "maxn": 3}, "must not exceed"),
    ],
    ids=["empty", "rare", "one word", "diverging", "n-grams"],
)
def test_failures_write_nothing(write, tmp_path, engine, text, options, message):
    corpus = write("c.txt", text)
    with pytest.raises(MwealignError, match=message):
        api.train(corpus, output=tmp_path / "m.bin", engine=engine, **SMALL | options)
    assert list(tmp_path.iterdir()) == [corpus]


def test_corpora_tokenised_differently_are_not_mixed(write, tmp_path):
    raw = write("raw.txt", "hot dogs")
    for form in ("citation", "surface"):
        api.tokenize(raw, lang="en", form=form, output=tmp_path / "parts" / form)
    with pytest.raises(MwealignError, match=r"surface form .* but an earlier file"):
        api.train(tmp_path / "parts", output=tmp_path / "m.vec")
