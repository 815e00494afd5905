"""Cutting text into tokens that keep how they were written.

A token is spelled as one string: a mark if no space came before it, its text, a mark, and its word.
"""

import threading
from typing import Any

import numpy as np

from mwealign.corpus.blocks import Block, as_block
from mwealign.corpus.shards import Shard
from mwealign.kernels.arrays import Ints, offsets_of, ranges
from mwealign.text.offsets import token_offsets
from mwealign.text.spelling import Speller
from mwealign.text.string_table import local_ids
from mwealign.text.string_tokens import StringTokens

_ATTACHED, _THEN_WORD = "\x01", "\x02"
_RESERVED = str.maketrans("", "", _ATTACHED + _THEN_WORD)
_MAX_REMEMBERED_BYTES = 40 << 20


def written_and_word(token: str) -> tuple[str, str]:
    """Its text, with the space or hyphen before it, and its normalised word."""
    text, _, word = token.partition(_THEN_WORD)
    return text[1:] if text.startswith(_ATTACHED) else " " + text, word


class Splitter:
    """Cuts parts of a corpus into tokens, analysing each string between spaces only once."""

    def __init__(self, speller: Speller) -> None:
        self._speller, self._lock = speller, threading.Lock()
        self._known, self._remembered = StringTokens(), 0

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._speller,)

    def __call__(self, part: Block | Shard) -> tuple[int, bytes, Ints]:
        """The part's size, its distinct tokens, and its text as indices into those."""
        distinct, local = local_ids(as_block(part).text)
        with self._lock:
            if self._remembered > _MAX_REMEMBERED_BYTES:
                self._known, self._remembered = StringTokens(), 0
            ids, lengths = self._known.look_up(distinct, self._split_lines)
            spelled = self._known.tokens.spell(ids, np.full(len(ids), ord(" "), np.uint8))
        distinct, tokens = local_ids(spelled)
        ids = tokens.astype(np.int32)[ranges(offsets_of(lengths)[local], lengths[local])]
        return len(part.text), distinct, ids

    def _split_lines(self, lines: str) -> str:
        self._remembered += len(lines.encode())
        normalized = self._speller.normalize(lines).split("\n")[:-1]
        return "\n".join([*map(self._split, lines.split("\n")[:-1], normalized, strict=True), ""])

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
