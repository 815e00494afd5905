"""fastText's .bin format, version 12."""

import struct
from pathlib import Path
from typing import IO

import numpy as np

from mwealign.embed.stored_words import cut_short, decoded_word, read_exactly, read_word
from mwealign.embed.subwords import Hashing, Subwords
from mwealign.embed.vectors import FastTextModel, Vectors
from mwealign.errors import FileError
from mwealign.files.formats import FASTTEXT_MAGIC
from mwealign.files.reading import codec_named, wrong_encoding
from mwealign.kernels.arrays import Floats, Ints
from mwealign.settings.choices import Model
from mwealign.settings.limits import MAX_DIMENSIONS
from mwealign.settings.shared import StrPath

_VERSION = 12
_MODELS = {Model.CBOW: 1, Model.SKIPGRAM: 2}
_NEGATIVE_SAMPLING, _LR_UPDATE_RATE, _NOT_PRUNED = 2, 100, -1

_ARGUMENTS = struct.Struct("<4s13id")
_DICTIONARY = struct.Struct("<3i2q")
_ENTRY = struct.Struct("<qb")
_MATRIX = struct.Struct("<?2q")
_BLOCK_BYTES = 1 << 22


def write_bin(model: FastTextModel, path: Path) -> None:
    settings, vocabulary, hashing = model.settings, model.vocabulary, model.hashing
    size = len(vocabulary.words)
    with path.open("wb") as stream:
        stream.write(
            _ARGUMENTS.pack(
                *(FASTTEXT_MAGIC, _VERSION, settings.dim, settings.window, settings.epochs),
                *(settings.min_count, settings.negatives, 1, _NEGATIVE_SAMPLING),
                *(_MODELS[settings.model], hashing.buckets, hashing.minn, hashing.maxn),
                *(_LR_UPDATE_RATE, settings.sample),
            )
        )
        stream.write(_DICTIONARY.pack(size, size, 0, vocabulary.corpus_tokens, _NOT_PRUNED))
        for word, count in zip(vocabulary.words, vocabulary.counts.tolist(), strict=True):
            stream.write(word.encode() + b"\0" + _ENTRY.pack(count, 0))

        stream.write(_MATRIX.pack(False, size + hashing.buckets, settings.dim))
        stream.write(model.word_rows.data)
        _write_buckets(stream, model.subwords, hashing.buckets, settings.dim)
        stream.write(_MATRIX.pack(False, size, settings.dim))
        stream.write(model.output_rows.data)


def _write_buckets(stream: IO[bytes], subwords: Subwords | None, total: int, dim: int) -> None:
    """Write all n-gram rows, unused ones as zeros: a sparse file is very slow to delete."""
    step = _BLOCK_BYTES // (4 * dim)
    for first in range(0, total, step):
        block = np.zeros((min(step, total - first), dim), np.float32)
        if subwords:
            low, high = np.searchsorted(subwords.buckets, [first, first + len(block)])
            block[subwords.buckets[low:high] - first] = subwords.rows[low:high]
        stream.write(block.data)


def read_bin(path: StrPath, stream: IO[bytes], encoding: str, max_words: int | None) -> Vectors:
    """The vectors of the first words, and every bucket that any of the model's words trained."""
    arguments = _ARGUMENTS.unpack(read_exactly(path, stream, _ARGUMENTS.size))
    _, version, dim, *_, model, buckets, minn, maxn, _, _ = arguments
    if version > _VERSION:
        raise FileError(path, f"fastText format {version} is newer than the known {_VERSION}")
    if model not in _MODELS.values():
        raise FileError(path, "this is a supervised fastText classifier, not a word-vector model")
    if not (0 < dim <= MAX_DIMENSIONS and buckets >= 0 and 0 <= maxn <= 64):
        raise FileError(path, f"the header is damaged: {dim} dimensions, n-grams up to {maxn}")

    entries, size, _, _, pruned = _DICTIONARY.unpack(read_exactly(path, stream, _DICTIONARY.size))
    words, counts = list[str](), []
    for _ in range(entries):
        if (word := decoded_word(read_word(path, stream, b"\0"), encoding)) is None:
            raise FileError(path, f"word {len(words) + 1:,}: {wrong_encoding(encoding)}")
        words.append(word)
        counts.append(_ENTRY.unpack(read_exactly(path, stream, _ENTRY.size))[0])
    quantised, rows, columns = _MATRIX.unpack(read_exactly(path, stream, _MATRIX.size))
    if quantised or pruned != _NOT_PRUNED:
        raise FileError(path, "this fastText model is quantised; use the full .bin")
    if (rows, columns) != (size + buckets, dim) or not 0 < size <= entries:
        raise FileError(
            path, f"the header is damaged: a {rows} x {columns} matrix for {size} words"
        )

    hashing = Hashing(minn, maxn, buckets, codec_named(encoding))
    used, words = np.unique(hashing.buckets_of(words[:size])[0]), words[:size][:max_words]
    matrix = _read_rows(path, stream, np.arange(len(words)), size, dim)
    subwords = Subwords(hashing, used, _read_rows(path, stream, used, buckets, dim))
    _, output_rows, _ = _MATRIX.unpack(read_exactly(path, stream, _MATRIX.size))
    _read_rows(path, stream, used[:0], output_rows, dim)
    if not len(used):
        return Vectors(words, matrix, np.array(counts[: len(words)]))
    return Vectors(
        words, subwords.average_into(matrix, words), np.array(counts[: len(words)]), subwords
    )


def _read_rows(path: StrPath, stream: IO[bytes], wanted: Ints, total: int, dim: int) -> Floats:
    """Read `total` rows, and keep those `wanted`, which must be ascending."""
    rows = np.empty((len(wanted), dim), np.float32)
    buffer = np.empty((_BLOCK_BYTES // (4 * dim), dim), np.float32)
    for first in range(0, total, len(buffer)):
        block = buffer[: total - first]
        if stream.readinto(block.data.cast("B")) != block.nbytes:  # type: ignore[attr-defined]
            raise cut_short(path)
        low, high = np.searchsorted(wanted, [first, first + len(block)])
        rows[low:high] = block[wanted[low:high] - first]
    return rows
