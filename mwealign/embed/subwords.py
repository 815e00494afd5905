"""fastText's character n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mwealign.kernels.arrays import Floats, Ints, Rows, offsets_of

END_OF_LINE = "</s>"

_FNV_OFFSET, _FNV_PRIME = np.uint32(2166136261), np.uint32(16777619)
_WORDS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Hashing:
    """Which n-grams a word has, and which bucket each falls in."""

    minn: int
    maxn: int
    buckets: int
    encoding: str = "utf-8"  # of the text that the model was trained on

    def buckets_of(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        """The buckets of all the words' n-grams, word after word, and how many each word has."""
        batches = range(0, max(len(words), 1), _WORDS_AT_ONCE)
        parts = [self._batch(words[first : first + _WORDS_AT_ONCE]) for first in batches]
        return np.concatenate([p[0] for p in parts]), np.concatenate([p[1] for p in parts])

    def _batch(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        """32-bit FNV-1a over the sign-extended bytes of each n-gram of `<word>`."""
        bracketed = ["" if word == END_OF_LINE else f"<{word}>" for word in words]
        encoded = [word.encode(self.encoding, "replace") for word in bracketed]
        data = np.frombuffer(b"".join(encoded), np.int8)
        # Whatever the encoding, fastText finds characters as if it were UTF-8.
        character_starts = np.append(np.flatnonzero(data >= -64), len(data))
        sizes = np.fromiter(map(len, encoded), np.int64)
        lengths = np.diff(np.searchsorted(character_starts, offsets_of(sizes)))
        owner = np.repeat(np.arange(len(words)), lengths)
        characters = np.arange(len(owner))
        remaining = offsets_of(lengths)[1:][owner] - characters

        longest = self.maxn if self.buckets else 0
        hashes = np.full(len(owner), _FNV_OFFSET)
        table = np.full((len(owner), longest), -1, np.int32)
        for n in range(1, longest + 1):
            alive = np.flatnonzero(remaining >= n)
            growing, byte = alive, character_starts[alive + n - 1]
            while len(growing):
                hashes[growing] = (hashes[growing] ^ data[byte].astype(np.uint32)) * _FNV_PRIME
                unfinished = byte + 1 < character_starts[growing + n]
                growing, byte = growing[unfinished], byte[unfinished] + 1
            if n == 1:  # the markers alone are no n-grams
                alive = alive[(remaining > 1) & (remaining < lengths[owner])]
            if n >= self.minn:
                table[alive, n - 1] = hashes[alive] % np.uint32(self.buckets)
        present = table >= 0
        counts = np.bincount(owner, present.sum(axis=1), len(words)).astype(np.int64)
        return table[present], counts


@dataclass(frozen=True)
class Subwords:
    """The n-gram rows that a vocabulary uses. Other buckets were never trained, and are zero."""

    hashing: Hashing
    buckets: Ints  # ascending
    rows: Rows

    def unseen(self, words: Sequence[str]) -> Floats:
        """The vectors that fastText gives to words outside its vocabulary."""
        ngrams, counts = self._ngrams(words)
        used = np.unique(ngrams.indices)
        sums: Floats = ngrams[:, used] @ self.rows[used]
        return sums / np.maximum(counts, 1).astype(np.float32)[:, None]

    def average_into(self, word_rows: Floats, words: Sequence[str]) -> Floats:
        """Turn each word's own row, in place, into its vector: the mean with its n-grams' rows."""
        for first in range(0, len(words), _WORDS_AT_ONCE):
            batch = slice(first, first + _WORDS_AT_ONCE)
            ngrams, counts = self._ngrams(words[batch])
            word_rows[batch] += ngrams @ self.rows[:]
            word_rows[batch] /= (counts + 1).astype(np.float32)[:, None]
        return word_rows

    def _ngrams(self, words: Sequence[str]) -> tuple[Any, Ints]:
        """A sparse matrix of the rows that each word uses, and the number of its n-grams."""
        from scipy.sparse import csr_array

        buckets, counts = self.hashing.buckets_of(words)
        places = np.searchsorted(self.buckets, buckets).clip(max=len(self.buckets) - 1)
        weights = (self.buckets[places] == buckets).astype(np.float32)
        shape = (len(words), len(self.buckets))
        return csr_array((weights, places, offsets_of(counts)), shape), counts
