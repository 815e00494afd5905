"""One pass over a corpus: its vocabulary, and its tokens as a file of integers."""

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import IO

import numpy as np

from mwealign.corpus.blocks import read_blocks
from mwealign.corpus.sources import describe, expected_bytes
from mwealign.embed.subwords import END_OF_LINE
from mwealign.embed.vectors import WordCounts
from mwealign.errors import FileError
from mwealign.kernels.arrays import Ints
from mwealign.parallel.progress import progress
from mwealign.parallel.threads import ordered_map
from mwealign.settings.shared import StrPath
from mwealign.text.string_table import NEWLINE, StringTable, local_ids

DROPPED = -1


@dataclass(frozen=True)
class EncodedCorpus:
    """A corpus's vocabulary, and its tokens as 32-bit ids in a scratch file."""

    vocabulary: WordCounts
    # By id, for every distinct token however rare:
    types: StringTable
    type_counts: Ints
    row_of: Ints  # its vocabulary row, or `DROPPED`
    _file: IO[bytes]
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def end_of_line(self) -> int:
        """The vocabulary row of `</s>`; if it is too rare for one, a value that no word has."""
        return int(self.row_of[NEWLINE])

    def ids(self, start: int, count: int) -> Ints:
        """A stretch of tokens."""
        with self._lock:
            self._file.seek(4 * start, os.SEEK_SET)
            return np.frombuffer(self._file.read(4 * count), np.int32)


def encode_corpus(
    files: Sequence[StrPath],
    scratch: IO[bytes],
    min_count: int,
    encoding: str,
    threads: int | None,
    name: str | None = None,
) -> EncodedCorpus:
    """Count the corpus and write its ids to `scratch`, so that memory follows the vocabulary."""
    name = name or describe(files)
    table = StringTable()
    counts = np.zeros(1, np.int64)
    texts = (block.text for block in read_blocks(files, encoding))
    with progress("counting words", expected_bytes(files)) as advance:
        for size, (distinct, local) in ordered_map(
            lambda t: (len(t), local_ids(t)), texts, threads
        ):
            ids = table.add(distinct)
            if len(table) > len(counts):
                counts = np.pad(counts, (0, len(table)))
            counts[ids] += np.bincount(local, minlength=len(ids))
            scratch.write(ids.astype(np.int32).take(local).tobytes())
            advance(size)

    # A literal </s> is a line end, as it is to fastText.
    literal = int(table.add(END_OF_LINE.encode())[0])
    counts = np.pad(counts, (0, 1))[: len(table)]
    counts[NEWLINE], counts[literal] = counts[NEWLINE] + counts[literal], 0

    commonest = int(counts[1:].max())
    if commonest == 0:
        raise FileError(name, "the corpus is empty")
    if commonest < min_count:
        cause = f"no word reaches the minimum count of {min_count}; the commonest has {commonest}"
        raise FileError(name, cause)
    if np.count_nonzero(counts[1:] >= min_count) == 1:
        raise FileError(name, f"only one word reaches the minimum count of {min_count}")

    kept = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= min_count)]
    row_of = np.full(len(table), DROPPED, np.int32)
    row_of[NEWLINE] = len(kept)
    row_of[kept] = np.arange(len(kept))
    row_of[literal] = row_of[NEWLINE]
    words = [END_OF_LINE if word == "\n" else word for word in table.strings(kept)]
    vocabulary = WordCounts(words, counts[kept], int(counts.sum()))
    return EncodedCorpus(vocabulary, table, counts, row_of, scratch)
