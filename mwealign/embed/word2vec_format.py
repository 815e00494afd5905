"""word2vec's binary format: a header line, then each word, a space and its 32-bit floats."""

import re
from typing import IO

import numpy as np

from mwealign.embed.stored_words import decoded_word, read_exactly, read_word
from mwealign.embed.vectors import Vectors
from mwealign.errors import FileError
from mwealign.files.formats import VECTOR_HEADER
from mwealign.files.reading import wrong_encoding
from mwealign.settings.limits import MAX_DIMENSIONS
from mwealign.settings.shared import StrPath

_REST_OF_WORD = re.compile(rb"[^\x00-\x20]{1,200} ")
_CONTROL_BYTE = re.compile(rb"[\x00-\x1f]")
_MAX_SANE_VALUE = 1e6


def read_word2vec(
    path: StrPath, stream: IO[bytes], encoding: str, max_words: int | None
) -> Vectors:
    header = VECTOR_HEADER.match(stream.readline(64))
    if not header or not 0 < int(header[2]) <= MAX_DIMENSIONS:
        raise FileError(path, f"vectors must have 1 to {MAX_DIMENSIONS} dimensions")
    size, dim = int(header[1]), int(header[2])
    words, values, rest = list[str](), bytearray(), None

    def spaced_word(rest: re.Match[bytes]) -> FileError:
        word = f"{words[-1]} {rest[0][:-1].decode(encoding, 'replace')}"
        cause = f"word {len(words):,}, {word!r}, holds a space, which this format cannot store"
        return FileError(path, f"{cause}; join its parts with _ and save the model again")

    for _ in range(min(size, max_words or size)):
        stored = read_word(path, stream, b" ").lstrip(b"\n")
        word = decoded_word(stored, encoding)
        # After a word with a space, the end of its vector is taken for the next word's start.
        if rest and (word is None or _CONTROL_BYTE.search(stored)):
            raise spaced_word(rest)
        if word is None:
            raise FileError(path, f"word {len(words) + 1:,}: {wrong_encoding(encoding)}")
        words.append(word)
        values += (vector := read_exactly(path, stream, 4 * dim))
        if (rest := _REST_OF_WORD.match(vector)) and _is_shifted(vector, rest.end()):
            raise spaced_word(rest)
    if len(words) == size and stream.read(1 << 10).strip():
        raise spaced_word(rest) if rest else FileError(path, f"more follows the {size:,} words")
    return Vectors(words, np.frombuffer(values, np.float32).reshape(-1, dim))


def _is_shifted(vector: bytes, text_bytes: int) -> bool:
    """Whether bytes that start like text and a space are no vector.

    A float that ends in a space is about 1e-19, and bytes read out of step give huge ones.
    """
    is_sane = np.abs(np.frombuffer(vector, np.float32)) < _MAX_SANE_VALUE
    return text_bytes % 4 == 0 or not is_sane.all()
