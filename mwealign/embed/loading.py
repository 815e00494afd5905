"""Reading vectors in whichever format they are."""

from typing import IO

import numpy as np

from mwealign.embed.fasttext_format import MAGIC, read_bin, read_exactly, read_word
from mwealign.embed.text_format import HEADER, read_vec
from mwealign.embed.vectors import Vectors
from mwealign.errors import FileError
from mwealign.files.formats import format_suffix
from mwealign.files.reading import open_input
from mwealign.settings.limits import MAX_DIMENSIONS
from mwealign.settings.shared import StrPath


def load_vectors(
    path: StrPath, encoding: str = "utf-8", max_words: int | None = None, threads: int | None = None
) -> Vectors:
    """Vectors from fastText's or word2vec's binary format (`.bin`), or else from text."""
    if format_suffix(path) not in (".bin", ".ftz"):
        vectors = read_vec(path, encoding, max_words, threads)
    else:
        with open_input(path) as stream:
            is_fasttext = stream.read(len(MAGIC)) == MAGIC
        with open_input(path) as stream:
            vectors = (read_bin if is_fasttext else _read_word2vec)(path, stream, max_words)
        faulty = np.flatnonzero(~np.isfinite(vectors.matrix.sum(axis=1, dtype=np.float64)))
        if len(faulty):
            raise FileError(path, f"the vector of {vectors.words[faulty[0]]!r} is not finite")
    if not vectors.words:
        raise FileError(path, "the file holds no vectors")
    return vectors


def _read_word2vec(path: StrPath, stream: IO[bytes], max_words: int | None) -> Vectors:
    header = HEADER.match(stream.readline(64))
    if not header or not 0 < int(header[2]) <= MAX_DIMENSIONS:
        raise FileError(path, "this is neither a fastText nor a word2vec binary file")
    size, dim = int(header[1]), int(header[2])
    words, values = [], bytearray()
    for _ in range(min(size, max_words or size)):
        words.append(read_word(path, stream, b" ").lstrip("\n"))
        values += read_exactly(path, stream, 4 * dim)
    return Vectors(words, np.frombuffer(values, np.float32).reshape(-1, dim))
