"""Counting a token stream's phrases, and sampling their occurrences, in bounded memory.

Stretches of the stream are turned into sorted keys, which are spilled to a file. Each range of
keys is then read back and counted by itself. Both steps are jobs, for threads or a cluster.
"""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import IO, NamedTuple, Self

import numpy as np

from mwealign.kernels.arrays import Bytes, Ints, offsets_of, ranges
from mwealign.kernels.compiling import kernel
from mwealign.kernels.intrinsics import keep_rolled, prefetch
from mwealign.parallel.executors import Executor
from mwealign.phrases.counting import run_starts
from mwealign.phrases.keys import (
    FUNCTION_FIRST,
    MAX_WORDS,
    SCRAMBLE,
    SHIFT,
    TAG_BITS,
    is_led,
    lengths_of,
)
from mwealign.phrases.word_classes import BREAK, CONTENT, FUNCTION, RARE, WordClasses

_SAMPLES = 40
_TOKENS_PER_JOB, _TOKENS_PER_RANGE = 1 << 20, 1 << 21
_MAX_FUNCTION_RUN = 3
_LONG_WORDS, _LONG_FACTOR, _FUNCTION_FIRST_FACTOR = 5, 1.6, 6
_BUCKET_BITS, _AHEAD = 21, 16


class TokenTable(NamedTuple):
    """By token id."""

    lemma_hashes: np.ndarray
    classes: Bytes

    @classmethod
    def of(cls, words: WordClasses) -> Self:
        return cls(words.lemma_hashes[words.of_token], words.classes[words.of_token])


@dataclass(frozen=True)
class Counted:
    """The frequent phrases, in the order of their keys."""

    keys: np.ndarray
    counts: Ints
    positions: Ints  # of some occurrences of each, spread evenly over the corpus
    offsets: Ints  # where each one's `positions` start

    @cached_property
    def lengths(self) -> Ints:
        return lengths_of(self.keys).astype(np.int64)

    def only(self, phrases: np.ndarray) -> Counted:
        sizes = np.diff(self.offsets)[phrases]
        positions = self.positions[ranges(self.offsets[:-1][phrases], sizes)]
        return Counted(self.keys[phrases], self.counts[phrases], positions, offsets_of(sizes))


def count_phrases(
    ids: Ints,
    table: TokenTable,
    min_count: int,
    most: int,
    executor: Executor,
    samples: int = _SAMPLES,
) -> Counted:
    """Every word, and the `most` frequent longer phrases, with up to `samples` occurrences each."""
    starts = range(0, len(ids), _TOKENS_PER_JOB)

    def stretches() -> Iterator[Ints]:
        return (np.array(ids[start : start + _TOKENS_PER_JOB + MAX_WORDS]) for start in starts)

    keys, counts = np.empty(0, np.uint64), np.empty(0, np.int64)
    with tempfile.TemporaryFile() as spill:
        sorted_keys = executor.shards(partial(_sorted_keys, table), stretches())
        by_range = _by_range(sorted_keys, -(-len(ids) // _TOKENS_PER_RANGE), spill)
        for more_keys, more in executor.shards(partial(_frequent, min_count), by_range):
            keys, counts = _commonest(np.append(keys, more_keys), np.append(counts, more), most)

    offsets = offsets_of(np.minimum(counts, samples))
    positions, seen = np.empty(offsets[-1], np.int64), np.zeros(len(keys), np.int64)
    buckets = np.searchsorted(
        keys >> np.uint64(64 - _BUCKET_BITS), np.arange((1 << _BUCKET_BITS) + 1, dtype=np.uint64)
    )
    find = partial(_occurrences, table, keys, buckets.astype(np.int32))
    for start, found in zip(starts, executor.shards(find, stretches()), strict=True):
        _sample(found, start, counts, offsets, seen, positions)
    return Counted(keys, counts, positions, offsets)


def _sorted_keys(table: TokenTable, ids: Ints) -> np.ndarray:
    return np.sort(_keys(table, ids, _TOKENS_PER_JOB)[0])


def _by_range(
    stretches: Iterable[np.ndarray], count: int, spill: IO[bytes]
) -> Iterator[np.ndarray]:
    """The keys of all stretches, regrouped into `count` ranges of keys."""
    bounds, places = np.array([(n << 64) // count for n in range(count)], np.uint64), []
    for keys in stretches:
        places.append(
            spill.tell() + keys.itemsize * np.append(np.searchsorted(keys, bounds), len(keys))
        )
        spill.write(keys.tobytes())
    for number in range(count):
        parts = []
        for start, end in (each[number : number + 2].tolist() for each in places):
            spill.seek(start)
            parts.append(spill.read(end - start))
        yield np.frombuffer(b"".join(parts), np.uint64)


def _frequent(min_count: int, keys: np.ndarray) -> tuple[np.ndarray, Ints]:
    keys = np.sort(keys)
    firsts = run_starts(keys)
    keys, counts = keys[firsts], np.diff(firsts, append=len(keys))
    keys, counts = keys[counts >= min_count], counts[counts >= min_count]
    is_kept = counts >= min_count * _handicaps(keys)
    return keys[is_kept], counts[is_kept]


def _handicaps(keys: np.ndarray) -> np.ndarray:
    """How many times as frequent a phrase must be, since most of its kind are no terms."""
    lengths = lengths_of(keys)
    by_length = np.where(lengths >= _LONG_WORDS, _LONG_FACTOR, 1)
    return np.where(is_led(keys) & (lengths > 1), _FUNCTION_FIRST_FACTOR, by_length)


def _commonest(keys: np.ndarray, counts: Ints, most: int) -> tuple[np.ndarray, Ints]:
    longer = np.flatnonzero(lengths_of(keys) > 1)
    if len(longer) <= most:
        return keys, counts
    dropped = longer[np.argsort(-counts[longer] / _handicaps(keys[longer]), kind="stable")[most:]]
    return np.delete(keys, dropped), np.delete(counts, dropped)


def _occurrences(table: TokenTable, keys: np.ndarray, buckets: Ints, ids: Ints) -> Ints:
    return _look_up(*_keys(table, ids, _TOKENS_PER_JOB), keys, buckets)


@kernel
def _keys(table: TokenTable, ids: Ints, starts: int) -> tuple[np.ndarray, Ints]:
    """The key and position of every possible phrase that begins in the first `starts` tokens."""
    keys = np.empty(MAX_WORDS * len(ids), np.uint64)
    positions, size = np.empty(len(keys), np.int32), 0
    hashes, classes = table.lemma_hashes[ids], table.classes[ids]
    for start in range(min(starts, len(ids))):
        key, run = np.uint64(0), 0
        lead = FUNCTION_FIRST * (classes[start] == FUNCTION)
        for length in range(1, min(MAX_WORDS, len(ids) - start) + 1):
            kind = classes[start + length - 1]
            run = run + 1 if kind == FUNCTION else 0
            if kind == BREAK or kind == RARE or run > _MAX_FUNCTION_RUN:  # noqa: SIM109
                break
            key = (key ^ hashes[start + length - 1]) * np.uint64(SCRAMBLE)
            key ^= key >> np.uint64(SHIFT)
            if kind == CONTENT or length == 1:
                keys[size] = key & ~np.uint64(TAG_BITS) | np.uint64(lead + length)
                positions[size] = start
                size += 1
    return keys[:size], positions[:size]


@kernel
def _look_up(found: np.ndarray, positions: Ints, keys: np.ndarray, buckets: Ints) -> Ints:
    """The phrase and the position of each found key that is among the sorted `keys`."""
    occurrences, size = np.empty((len(found) + 1, 2), np.int32), 0
    shift, last = np.uint64(64 - _BUCKET_BITS), len(found) - 1
    for number, key in enumerate(found):
        prefetch(buckets, np.int64(found[min(number + 2 * _AHEAD, last)] >> shift))
        prefetch(keys, buckets[found[min(number + _AHEAD, last)] >> shift])
        for phrase in range(buckets[key >> shift], buckets[(key >> shift) + np.uint64(1)]):
            keep_rolled()
            occurrences[size, 0], occurrences[size, 1] = phrase, positions[number]
            size += keys[phrase] == key
    return occurrences[:size].copy()


@kernel
def _sample(
    found: Ints, start: int, counts: Ints, offsets: Ints, seen: Ints, positions: Ints
) -> None:
    """The nth of a phrase's c occurrences goes to its slot ⌊n s / c⌋, of s."""
    for number in range(len(found)):
        phrase = found[number, 0]
        slots = offsets[phrase + 1] - offsets[phrase]
        positions[offsets[phrase] + seen[phrase] * slots // counts[phrase]] = (
            start + found[number, 1]
        )
        seen[phrase] += 1
