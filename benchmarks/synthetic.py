"""Made-up vectors of two languages that translate each other, for timing at any size."""

import numpy as np

from mwealign.embed.text_format import write_vec
from mwealign.embed.vectors import Vectors
from mwealign.files.writing import write_lines

_DIM, _WORDS_PER_TOPIC, _SEED_PAIRS, _TEST_PAIRS = 300, 100, 5000, 1500


def write_languages(folder, sizes):
    """Returns each language with its `.vec` file, and the seed and test dictionaries."""
    random = np.random.default_rng(0)
    spreads = np.arange(1, _DIM + 1, dtype=np.float32) ** -0.35  # about as in trained vectors

    def noise(rows):
        return random.standard_normal((rows, _DIM), np.float32) * spreads

    topics = noise(max(sizes) // _WORDS_PER_TOPIC)
    meanings = topics[random.integers(len(topics), size=max(sizes))] + noise(max(sizes))
    vectors = []
    for language, size in zip(("en", "de"), sizes, strict=True):
        rotation = np.linalg.qr(random.normal(size=(_DIM, _DIM)))[0].astype(np.float32)
        words = [_word(language, row) for row in range(size)]
        vectors.append((language, folder / f"{language}.made-up.vec"))
        with vectors[-1][1].open("wb") as stream:
            write_vec(Vectors(words, (meanings[:size] + noise(size)) @ rotation), stream)
    dictionaries = folder / "seed.txt", folder / "test.txt"
    parts = range(_SEED_PAIRS), range(_SEED_PAIRS, _SEED_PAIRS + _TEST_PAIRS)
    for path, rows in zip(dictionaries, parts, strict=True):
        write_lines(path, (f"{_word('en', row)} {_word('de', row)}\n" for row in rows))
    return vectors, dictionaries


def _word(language, row):
    return language + str(row).translate(str.maketrans("0123456789", "abcdefghij"))
