"""A corpus as a stream of numbered tokens, from which its text can be written out again.

A token here keeps its case, and knows whether a space came before it. So `Wind`, `wind` and the
`-wind` of `off-wind` are three tokens of one word.
"""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any

import numpy as np

from mwealign.corpus.blocks import Block, as_block, never, read_parts
from mwealign.corpus.sections import Section
from mwealign.corpus.shards import Shard
from mwealign.corpus.sources import describe, expected_bytes
from mwealign.errors import FileError
from mwealign.kernels.arrays import GrowingInts, Ints, offsets_of, ranges
from mwealign.kernels.compiling import inner_kernel, kernel
from mwealign.kernels.intrinsics import prefetch
from mwealign.parallel.executors import Executor
from mwealign.parallel.progress import progress
from mwealign.settings.shared import StrPath
from mwealign.text.offsets import token_offsets
from mwealign.text.spelling import Speller
from mwealign.text.string_table import NEWLINE, StringTable, local_ids

SENTENCE_ENDS = frozenset("\n.!?。！？।؟")

_ATTACHED, _THEN_WORD = "\x01", "\x02"  # a token is stored as [attached] written then-word word
_RESERVED = str.maketrans("", "", _ATTACHED + _THEN_WORD)
_MAX_REMEMBERED_BYTES = 40 << 20
_SAMPLES_AHEAD = 24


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
        self._speller, self._lock = speller, threading.Lock()
        self._forget()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._speller,)

    def __call__(self, part: Block | Shard) -> tuple[int, bytes, Ints]:
        """The part's size, its distinct tokens, and its text as indices into those."""
        distinct, local = local_ids(as_block(part).text)
        with self._lock:
            if self._remembered > _MAX_REMEMBERED_BYTES:
                self._forget()
            known, strings = len(self._strings), self._strings.add(distinct)
            self._learn(self._strings.text(known))
            starts = self._offsets.values[strings]
            lengths = self._offsets.values[strings + 1] - starts
            ids = self._string_tokens.values[ranges(starts, lengths)]
            spelled = self._tokens.spell(ids, np.full(len(ids), ord(" "), np.uint8))
        distinct, tokens = local_ids(spelled)
        ids = tokens.astype(np.int32)[ranges(offsets_of(lengths)[local], lengths[local])]
        return len(part.text), distinct, ids

    def _forget(self) -> None:
        # The first string is the line end, and its one token is that too.
        self._strings, self._tokens, self._remembered = StringTable(), StringTable(), 0
        self._string_tokens, self._offsets = GrowingInts(NEWLINE), GrowingInts(0)
        self._offsets.extend(np.ones(1, np.int32))

    def _learn(self, new_strings: bytes) -> None:
        text, self._remembered = new_strings.decode(), self._remembered + len(new_strings)
        normalized = self._speller.normalize(text.replace(" ", "\n")).split("\n")
        split = map(self._split, text.split(" ")[:-1], normalized)
        tokens = self._tokens.add("\n".join([*split, ""]).encode())
        ends = np.flatnonzero(tokens == NEWLINE)
        self._offsets.extend(self._string_tokens.size + ends - np.arange(len(ends)))
        self._string_tokens.extend(tokens[tokens != NEWLINE])

    def _split(self, text: str, normalized: str) -> str:
        speller = self._speller
        if "ʼ" not in text and not speller.finds_words:  # most strings
            if text.isalpha():
                return f"{text}{_THEN_WORD}{normalized}"
            if (mark := text[-1]) in ",.;:)" and text[:-1].isalpha():
                return (
                    f"{text[:-1]}{_THEN_WORD}{normalized[:-1]} {_ATTACHED}{mark}{_THEN_WORD}{mark}"
                )
        if not text.isprintable():
            normalized = speller.normalize(text := text.translate(_RESERVED))
        words, parts, reached = speller.segment(normalized), list[str](), 0
        for word, (start, end) in zip(words, token_offsets(text, words, speller), strict=True):
            written = _ATTACHED + text[reached:end] if parts else text[start:end]
            parts.append(f"{written}{_THEN_WORD}{word}")
            reached = end
        return " ".join(parts)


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


@inner_kernel
def prefetch_around(ids: Ints, positions: Ints, sample: int) -> None:
    """While one of these scattered positions is read, ask for the tokens around a later one."""
    position = positions[min(sample + _SAMPLES_AHEAD, len(positions) - 1)]
    for offset in (-16, 0, 16):
        prefetch(ids, position + offset)


@kernel
def _sums(ids: Ints, values: Ints, starts: Ints, ends: Ints) -> Ints:
    sums = np.zeros(len(starts), np.int64)
    for stretch in range(len(starts)):
        for position in range(starts[stretch], ends[stretch]):
            sums[stretch] += values[ids[position]]
    return sums
