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
