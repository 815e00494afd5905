"""A corpus as a stream of numbered tokens, from which its text can be written out again.

A token here keeps its case, and knows whether a space came before it. So `Wind`, `wind` and the
`-wind` of `off-wind` are three tokens of one word.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any

import numpy as np

from mwealign.corpus.blocks import Block, as_block, never, read_parts
from mwealign.corpus.sections import Section
from mwealign.corpus.shards import Shard
from mwealign.corpus.sources import describe, expected_bytes
from mwealign.errors import FileError
from mwealign.kernels.arrays import Ints, offsets_of, ranges
from mwealign.kernels.compiling import kernel
from mwealign.parallel.executors import Executor
from mwealign.parallel.progress import progress
from mwealign.settings.shared import StrPath
from mwealign.text.offsets import token_offsets
from mwealign.text.spelling import Speller
from mwealign.text.string_table import NEWLINE, StringTable, local_ids

SENTENCE_ENDS = frozenset("\n.!?。！？।؟")

_ATTACHED, _THEN_WORD = "\x01", "\x02"  # a token is stored as [attached] written then-word word
_RESERVED = str.maketrans("", "", _ATTACHED + _THEN_WORD)
_MAX_REMEMBERED, _MAX_REMEMBERED_BYTES = 1_500_000, 60


@dataclass(frozen=True)
class TokenStream:
    ids: Ints  # of every token in the corpus, memory-mapped; `NEWLINE` ends each line
    # By id:
    written: list[str]  # with the space or hyphen before it
    words: list[str]  # normalised


def encode_tokens(
    files: Sequence[StrPath],
    speller: Speller,
    encoding: str,
    scratch: IO[bytes],
    executor: Executor,
) -> TokenStream:
    """Write the ids to `scratch`, so that memory follows the vocabulary."""
    table = StringTable()
    parts = (part for path in files for part in read_parts(Section(path, encoding), never))
    scratch.write(np.int32(NEWLINE).tobytes())
    with progress(f"reading {speller.language}", expected_bytes(files)) as advance:
        for size, distinct, local in executor.shards(_Splitter(speller), parts, pure_python=True):
            scratch.write(table.add(distinct).astype(np.int32)[local].tobytes())
            advance(size)
    scratch.write(np.int32(NEWLINE).tobytes())
    scratch.flush()
    if len(table) == 1:
        raise FileError(describe(files), "the corpus is empty")
    written, words = ["\n"], ["\n"]
    for token in table.text(1).decode().split(" ")[:-1]:
        text, _, word = token.partition(_THEN_WORD)
        written.append(text[1:] if text.startswith(_ATTACHED) else " " + text)
        words.append(word)
    return TokenStream(np.asarray(np.memmap(scratch, np.int32, "r+")), written, words)


class _Splitter:
    """Cuts parts of a corpus into tokens, analysing each string between spaces only once."""

    def __init__(self, speller: Speller) -> None:
        self._speller = speller
        self._known: dict[bytes, bytes] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._speller,)

    def __call__(self, part: Block | Shard) -> tuple[int, bytes, Ints]:
        """The part's size, its distinct tokens, and its text as indices into those."""
        distinct, strings = local_ids(as_block(part).text)
        if len(self._known) > _MAX_REMEMBERED:
            self._known = {}
        known, table = self._known.get, StringTable(len(distinct) // 8)
        split = [known(string) or self._split(string) for string in distinct.split()]
        tokens = table.add(b"\n".join([b"", *split, b""]))
        ends = np.flatnonzero(tokens == NEWLINE)
        # The first string is the line end, and its one token is that too.
        starts, lengths = np.append(0, ends[:-1] + 1), np.append(1, np.diff(ends) - 1)
        ids = tokens[ranges(starts[strings], lengths[strings])]
        return len(part.text), table.text(), ids.astype(np.int32)

    def _split(self, string: bytes) -> bytes:
        text, speller = string.decode(), self._speller
        letters, mark = (text[:-1], text[-1]) if text[-1] in ",.;:)" else (text, "")
        if letters.isalpha() and "ʼ" not in letters and not speller.finds_words:  # most strings
            tokens = f"{letters}{_THEN_WORD}{speller.normalize(letters)}"
            tokens += f" {_ATTACHED}{mark}{_THEN_WORD}{mark}" if mark else ""
        else:
            text, parts, reached = text.translate(_RESERVED), list[str](), 0
            words = speller.segment(speller.normalize(text))
            for word, (start, end) in zip(words, token_offsets(text, words, speller), strict=True):
                written = _ATTACHED + text[reached:end] if parts else text[start:end]
                parts.append(f"{written}{_THEN_WORD}{word}")
                reached = end
            tokens = " ".join(parts)
        encoded = tokens.encode()
        if len(string) <= _MAX_REMEMBERED_BYTES:
            self._known[string] = encoded
        return encoded


class Writer:
    """Writes stretches of a stream as the corpus has them, but for its white space."""

    def __init__(self, stream: TokenStream) -> None:
        self._ids, written = stream.ids, stream.written
        self._bytes = np.frombuffer("".join(written).encode(), np.uint8)
        self._characters = np.fromiter(map(len, written), np.int64)
        first_bytes = np.append(np.flatnonzero(self._bytes & 0xC0 != 0x80), len(self._bytes))
        self._offsets = first_bytes[offsets_of(self._characters)]
        self._sizes = np.diff(self._offsets)
        self._leads = np.array([len(text) - len(without_lead(text)) for text in written])

    def texts(self, starts: Ints, ends: Ints) -> Iterator[str]:
        for first in range(0, len(starts), 1 << 12):
            part = slice(first, first + (1 << 12))
            lengths = ends[part] - starts[part]
            ids = self._ids[ranges(starts[part], lengths + 1)]
            ids[np.cumsum(lengths + 1) - 1] = NEWLINE
            text = self._bytes[ranges(self._offsets[ids], self._sizes[ids])].tobytes().decode()
            yield from map(without_lead, text.split("\n")[:-1])

    def offsets(self, origins: Ints, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """The characters at which stretches start and end, in texts written from `origins`."""
        before, within = (
            _sums(self._ids, self._characters, *bounds)
            for bounds in ((origins, starts), (starts, ends))
        )
        before -= self._leads[self._ids[origins]]
        return before + self._leads[self._ids[starts]], before + within


def without_lead(written: str) -> str:
    """Without the space or the hyphen that parts it from the token before."""
    return written[1:] if len(written) > 1 and written[0] in " -‐‑" else written


@kernel
def _sums(ids: Ints, values: Ints, starts: Ints, ends: Ints) -> Ints:
    sums = np.zeros(len(starts), np.int64)
    for stretch in range(len(starts)):
        for position in range(starts[stretch], ends[stretch]):
            sums[stretch] += values[ids[position]]
    return sums
