"""A cache of the input vectors of nearby words, planned ahead for a whole batch.

A word's input is the mean of its own row and its n-gram rows, and fetching those is most of the
work. So the mean is loaded once for all the word's occurrences within a short span of text, and
is updated in the cache meanwhile. What it has gained is written back to the rows on eviction.
"""

from typing import NamedTuple

import numpy as np

from mwealign.embed.weights import Parameters
from mwealign.kernels.arrays import Ints
from mwealign.kernels.compiling import inner_kernel, kernel
from mwealign.kernels.fixed_point import LARGEST, WIDTH, load, splat
from mwealign.kernels.intrinsics import keep_rolled, prefetch
from mwealign.kernels.simd import store

_AHEAD = 16


class CachePlan(NamedTuple):
    """Which slot each token uses, and which input rows are moved in and out for it.

    A slot is two rows of a thread's vectors: the word's mean now, and as it was loaded.
    """

    rows: Ints  # in the order of loading
    # For each token:
    loaded_from: Ints  # where in `rows` it starts to load; a last one is their end
    evicted_from: Ints  # where in `rows` its word's are, or -1 if that stays cached
    row_counts: Ints
    slots: Ints


def plan_cache(words: Ints, model: Parameters, span: int, reach: int) -> CachePlan:
    """A word stays cached for at most `span` tokens, and keeps its slot for `reach` either side."""
    return CachePlan(*_plan(words, model.input_rows, model.input_offsets, span, reach))


@kernel
def _plan(
    words: Ints, input_rows: Ints, offsets: Ints, span: int, reach: int
) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    size = len(words)
    latest = np.full(len(offsets), -1, np.int32)
    loaded_at, counts = np.empty(size, np.int32), np.empty(size, np.int32)
    loaded_from, evicted_from = np.zeros(size + 1, np.int32), np.empty(size + 1, np.int32)
    starts = np.empty(size, np.uint32)
    for position, word in enumerate(words):  # by itself, so that look-ups overlap
        starts[position], counts[position] = offsets[word], offsets[word + 1] - offsets[word]
    for position, word in enumerate(words):
        previous = latest[word]
        is_cached = previous >= 0 and position - loaded_at[previous] <= span
        latest[word] = position
        loaded_at[position] = loaded_at[previous] if is_cached else position
        loaded_from[position + 1] = loaded_from[position] + counts[position] * (not is_cached)
        evicted_from[position] = loaded_from[loaded_at[position]]
        evicted_from[previous if is_cached else size] = -1

    # The slot freed last is used first, while it is still in cache.
    slots, rows = np.empty(size, np.int64), np.empty(loaded_from[size], np.int32)
    free = np.arange(span + 2 * reach + 1)[::-1].copy()
    available = len(free)
    for position in range(size):
        prefetch(input_rows, starts[min(position + _AHEAD, size - 1)])
        loads = loaded_at[position] == position
        available -= loads
        slots[position] = free[available] if loads else slots[loaded_at[position]]
        for k in range(np.uint64(loaded_from[position + 1] - loaded_from[position])):
            keep_rolled()
            rows[np.uint64(loaded_from[position]) + k] = input_rows[starts[position] + k]
        leaving = position - 2 * reach
        if leaving >= 0 and evicted_from[leaving] >= 0:
            free[available] = slots[leaving]
            available += 1
    return rows, loaded_from, evicted_from, counts, slots


@inner_kernel
def place_of(cache: CachePlan, vectors: Ints, position: int) -> int:
    """The flat offset in `vectors` of a token's cached mean."""
    return int(cache.slots[position] * 2 * vectors.shape[1])


@inner_kernel
def load_into_cache(model: Parameters, cache: CachePlan, vectors: Ints, position: int) -> None:
    """If the token loads its slot: both of the slot's rows = the mean of its input rows."""
    if position >= len(cache.slots):
        return
    start, stop = cache.loaded_from[position], cache.loaded_from[position + 1]
    if start == stop:
        return
    width, place = vectors.shape[1], place_of(cache, vectors, position)
    share = splat(np.int32(np.float32(LARGEST) / np.float32(stop - start) + np.float32(0.5)))
    for at in range(0, width, WIDTH):
        mean = splat(0)
        for k in range(np.uint64(start), np.uint64(stop)):
            keep_rolled()
            mean += share * load(model.inputs, cache.rows[k] * width + at)
        store(vectors, place + at, mean)
        store(vectors, place + width + at, mean)


@inner_kernel
def write_back(model: Parameters, cache: CachePlan, vectors: Ints, position: int) -> None:
    """If the token evicts its slot: each input row += mean now - mean as loaded.

    So every row gets the whole gradient, as in fastText.
    """
    if not (0 <= position < len(cache.slots) and cache.evicted_from[position] >= 0):
        return
    start = cache.evicted_from[position]
    stop = start + cache.row_counts[position]
    width, place = vectors.shape[1], place_of(cache, vectors, position)
    for at in range(0, width, WIDTH):
        gain = load(vectors, place + at) - load(vectors, place + width + at)
        for k in range(np.uint64(start), np.uint64(stop)):
            keep_rolled()
            stored = cache.rows[k] * width + at
            store(model.inputs, stored, load(model.inputs, stored) + gain)
