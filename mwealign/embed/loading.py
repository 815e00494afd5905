"""Reading vectors in whichever format they are."""

import numpy as np

from mwealign.embed.fasttext_format import read_bin
from mwealign.embed.text_format import read_vec
from mwealign.embed.vectors import Vectors
from mwealign.embed.word2vec_format import read_word2vec
from mwealign.errors import FileError
from mwealign.files.formats import Format
from mwealign.files.inputs import opened
from mwealign.settings.shared import StrPath

_BINARY_READERS = {Format.FASTTEXT: read_bin, Format.WORD2VEC: read_word2vec}
_TEXT_FORMATS = (Format.VECTOR_TEXT, Format.TEXT, Format.TSV)


def load_vectors(
    path: StrPath, encoding: str = "utf-8", max_words: int | None = None, threads: int | None = None
) -> Vectors:
    """Vectors from fastText's or word2vec's binary format, or from text."""
    with opened(path, encoding) as source:
        if source.format in _TEXT_FORMATS:
            vectors = read_vec(source, max_words, threads)
        elif read := _BINARY_READERS.get(source.format):
            vectors = read(path, source.stream, encoding, max_words)
            with np.errstate(invalid="ignore"):
                faulty = np.flatnonzero(~np.isfinite(vectors.matrix.sum(axis=1, dtype=np.float64)))
            if len(faulty):
                raise FileError(path, f"the vector of {vectors.words[faulty[0]]!r} is not finite")
        else:
            raise source.mismatch("word vectors")
    if not vectors.words:
        raise FileError(path, "the file holds no vectors")
    return vectors
