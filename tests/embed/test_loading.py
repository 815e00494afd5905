import gzip
import io

import fasttext
import numpy as np
import pytest
from worlds import unit

from mwealign import MwealignError
from mwealign.embed.loading import load_vectors
from mwealign.embed.text_format import write_vec
from mwealign.embed.vectors import Vectors
from mwealign.space.importing import import_side

WORDS = ["a\u00a0b", "\u2028", "\x85c"]
ROWS = f"{WORDS[0]} 1 -2.5\n{WORDS[1]} .5 +1e-3\n{WORDS[2]} 3E2 0.\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.vec", "3 2\n" + ROWS),
        ("glove.txt", ROWS.rstrip("\n")),
        ("a.vec", ("\ufeff3 2\n" + ROWS + "\n").replace("\n", " \r\n")),
        ("a.vec.gz", gzip.compress(ROWS.encode())),
    ],
    ids=["header", "no header", "Windows", "gzip"],
)
def test_text_vectors_read_alike(write, name, content):
    vectors = load_vectors(write(name, content))
    assert vectors.words == WORDS
    np.testing.assert_array_equal(vectors.matrix, np.float32([[1, -2.5], [0.5, 1e-3], [300, 0]]))


def test_written_numbers_keep_six_digits_at_any_scale(write, gensim):
    random = np.random.default_rng(0)
    matrix = np.float32(random.normal(size=(9000, 40)) * 10.0 ** random.integers(-9, 5, (9000, 1)))
    matrix[0], matrix[1] = 0, 9.9999999
    write_vec(Vectors([f"w{i}" for i in range(9000)], matrix), stream := io.BytesIO())
    path = write("a.vec", stream.getvalue())
    by_gensim = np.array(list(gensim("vectors", path).values()))
    assert (np.abs(by_gensim - matrix) <= 6e-6 * np.abs(matrix).max(axis=1, keepdims=True)).all()
    np.testing.assert_array_equal(load_vectors(path).matrix, by_gensim)
    assert len(load_vectors(path, max_words=5).matrix) == 5


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("3 2\na 1 2\nb 1 2\n", "says 3 rows, but the file has 2"),
        ("2 2\na 1 2\nb 1\n", r"a\.vec:3: expected a word and 2 numbers, but 1"),
        ("a 1 2\n\nb 1 2 3\n", r"a\.vec:3: expected a word and 2 numbers, but 3"),
        ("a 1 2\nb nan 2\n", r"a\.vec:2: 'nan' is not a finite number"),
        ("a 1 2\nb 1 1e99\n", r"a\.vec:2: '1e99' is not"),
        ("a 1,5 2\n", r"a\.vec:1: '1,5' is not"),
        ("9999999999 999999999\n", "dimensions"),
        ("0 5\n", "holds no vectors"),
        ("", "empty"),
    ],
)
def test_faulty_text(write, content, message):
    with pytest.raises(MwealignError, match=message):
        load_vectors(write("a.vec", content))


def test_word2vec_binary(tmp_path, gensim):
    matrix = np.float32([[1, 2, 3], [4, 5, 6]])
    gensim("write_binary", tmp_path / "a.bin", ["größe", "b"], matrix)
    ours = load_vectors(tmp_path / "a.bin")
    assert ours.words == ["größe", "b"]
    np.testing.assert_array_equal(ours.matrix, matrix)


def test_the_librarys_own_models(write, world, tmp_path):
    path, options = str(tmp_path / "a.bin"), {"dim": 8, "epoch": 1, "thread": 1, "verbose": 0}
    model = fasttext.train_unsupervised(str(world / "de.txt"), bucket=500, **options)
    model.save_model(path)
    ours = load_vectors(path)
    np.testing.assert_allclose(
        unit(ours.matrix), unit(np.array([model[w] for w in ours.words])), atol=1e-5
    )

    whole = (tmp_path / "a.bin").read_bytes()
    for length in (30, 200, len(whole) // 2, len(whole) - 1):
        with pytest.raises(MwealignError, match="cut short"):
            load_vectors(write("cut.bin", whole[:length]))

    fasttext.train_supervised(str(write("s.txt", "__label__a b c\n" * 9)), **options).save_model(
        path
    )
    with pytest.raises(MwealignError, match="supervised"):
        load_vectors(path)


def word2vec(words, matrix, end=b"\n"):
    rows = (word + b" " + row.tobytes() + end for word, row in zip(words, matrix, strict=True))
    return b"%d %d\n" % matrix.shape + b"".join(rows)


def as_text(words, matrix):
    rows = (
        b" ".join([w, *(b"%r" % x for x in r)]) for w, r in zip(words, matrix.tolist(), strict=True)
    )
    return b"%d %d\n" % matrix.shape + b"\n".join(rows)


MATRIX = np.random.default_rng(0).normal(size=(4, 20)).astype(np.float32)


@pytest.mark.parametrize("name", ["model.bin", "model.txt"])
@pytest.mark.parametrize("saved", [word2vec, as_text])
def test_content_tells_the_format_and_the_encoding_is_used(write, name, saved):
    words = ["a", "café", "groß", "d"]
    path = write(name, saved([word.encode("latin-1") for word in words], MATRIX))
    vectors = load_vectors(path, "latin-1")
    assert vectors.words == words
    np.testing.assert_allclose(vectors.matrix, MATRIX, rtol=1e-6)
    with pytest.raises(MwealignError, match=r"(:3|word 2): .*--encoding"):
        load_vectors(path)


@pytest.mark.parametrize("saved", [word2vec, as_text])
def test_cut_and_invisible_words_are_dropped_and_counted(write, caplog, saved):
    words = [b"a", ("д" * 50).encode()[:99], "\u200e".encode(), b"d"]
    side = import_side("und", write("a.bin", saved(words, MATRIX)), "utf-8")
    assert side.vocabulary.words == ["a", "d"]
    np.testing.assert_allclose(side.vectors, unit(MATRIX[[0, 3]]), atol=1e-6)
    assert "dropped 2 words that are invisible or cut within a character" in caplog.text


@pytest.mark.parametrize("end", [b"\n", b""])
@pytest.mark.parametrize("place", [0, 3])
@pytest.mark.parametrize("word", ["new york", "a b", "big cat", "a b c"])
def test_a_binary_word_with_a_space_is_named(write, end, place, word):
    words = [word.encode() if k == place else b"w%d" % k for k in range(4)]
    with pytest.raises(MwealignError, match=f"word {place + 1}, '{word[:3]}.*holds a space"):
        load_vectors(write("a.bin", word2vec(words, MATRIX, end)))


def test_no_true_vector_is_taken_for_the_rest_of_a_word(write):
    matrix = np.random.default_rng(0).normal(size=(30_000, 10)).astype(np.float32)
    path = write("a.bin", word2vec([b"w%d" % k for k in range(len(matrix))], matrix, b""))
    np.testing.assert_array_equal(load_vectors(path).matrix, matrix)


def test_a_limit_on_words_keeps_the_ngrams_of_the_others(write, tmp_path):
    corpus = write("c.txt", ("the cat the cat the größere ångström\n" * 30).encode("latin-1"))
    options = {"dim": 8, "epoch": 1, "thread": 1, "verbose": 0, "bucket": 5000, "minCount": 1}
    model = fasttext.train_unsupervised(str(corpus), **options)
    model.save_model(str(tmp_path / "a.bin"))
    ours = load_vectors(tmp_path / "a.bin", "latin-1", max_words=2)
    assert ours.words == ["the", "cat"]
    ids = model.f.getSubwords("ångström".encode("latin-1"), "replace")[1][1:]
    expected = model.get_input_matrix()[ids].mean(axis=0)
    np.testing.assert_allclose(ours.subwords.unseen(["ångström"])[0], expected, atol=1e-6)
