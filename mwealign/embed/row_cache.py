"""A cache of the input vectors of nearby words, planned ahead for a whole batch.

A word's input is the mean of its own row and its n-gram rows, and fetching those is most of the
work. So the mean is loaded once for all the word's occurrences within a short span of text, and
is updated in the cache meanwhile. What it has gained is written back to the rows on eviction.
"""

from typing import NamedTuple

import numpy as np

from mwealign.embed.steps import Parameters, RowRange, dither
from mwealign.kernels.arrays import Flags, Floats, Ints
from mwealign.kernels.compiling import inner_kernel, kernel
from mwealign.kernels.simd import WIDTH, load, splat, store, store_rounded


class CachePlan(NamedTuple):
    """For each token: its range of `input_rows`, its slot, and whether it loads or evicts it.

    A slot is two rows of a thread's vectors: the word's mean now, and as it was loaded.
    """

    row_starts: Ints
    row_counts: Ints
    slots: Ints
    loads: Flags
    evicts: Flags


def plan_cache(words: Ints, input_offsets: Ints, span: int, reach: int) -> CachePlan:
    """A word stays cached for at most `span` tokens, and keeps its slot for `reach` either side."""
    starts = input_offsets.take(words)
    counts = input_offsets.take(words + 1) - starts
    return CachePlan(starts, counts, *_plan(words, len(input_offsets), span, reach))


@kernel
def _plan(words: Ints, vocabulary_size: int, span: int, reach: int) -> tuple[Ints, Flags, Flags]:
    """Each token's slot, whether it is the first to use it, and whether it is the last."""
    size = len(words)
    latest = np.full(vocabulary_size, -1, np.int32)
    loaded_at = np.empty(size, np.int32)
    loads, evicts = np.ones(size, np.bool_), np.ones(size, np.bool_)
    for position in range(size):
        previous = latest[words[position]]
        latest[words[position]] = loaded_at[position] = position
        if previous >= 0 and position - loaded_at[previous] <= span:
            loaded_at[position] = loaded_at[previous]
            loads[position] = evicts[previous] = False

    # The slot freed last is used first, while it is still in cache.
    slots = np.empty(size, np.int64)
    free = np.arange(span + 2 * reach + 1)[::-1].copy()
    available = len(free)
    for position in range(size):
        available -= loads[position]
        slots[position] = free[available] if loads[position] else slots[loaded_at[position]]
        leaving = position - 2 * reach
        if leaving >= 0 and evicts[leaving]:
            free[available] = slots[leaving]
            available += 1
    return slots, loads, evicts


@inner_kernel
def place_of(cache: CachePlan, vectors: Floats, position: int) -> int:
    """The flat offset in `vectors` of a token's cached mean."""
    return int(cache.slots[position] * 2 * vectors.shape[1])


@inner_kernel
def _rows_of(cache: CachePlan, position: int) -> RowRange:
    """The range of `input_rows` that holds a token's own row and its n-gram rows."""
    return cache.row_starts[position], cache.row_starts[position] + cache.row_counts[position]


@inner_kernel
def rows_to_load(cache: CachePlan, position: int) -> RowRange:
    """The range of `input_rows` that a token will load; empty if its word is already cached."""
    position = min(position, len(cache.slots) - 1)
    start, stop = _rows_of(cache, position)
    return start, start + (stop - start) * cache.loads[position]


@inner_kernel
def load_into_cache(model: Parameters, cache: CachePlan, vectors: Floats, position: int) -> None:
    """If the token loads its slot: both of the slot's rows = the mean of its input rows."""
    if not (0 <= position < len(cache.slots) and cache.loads[position]):
        return
    start, stop = _rows_of(cache, position)
    rows = model.input_rows[start:stop]
    width, place = vectors.shape[1], place_of(cache, vectors, position)
    share = splat(np.float32(1) / np.float32(len(rows)))
    for at in range(0, width, WIDTH):
        summed = splat(0.0)
        for row in rows:
            summed += load(model.inputs, row * width + at)
        store(vectors, place + at, summed * share)
        store(vectors, place + width + at, summed * share)


@inner_kernel
def write_back(model: Parameters, cache: CachePlan, vectors: Floats, position: int) -> None:
    """If the token evicts its slot: each input row += mean now - mean as loaded.

    So every row gets the whole gradient, as in fastText.
    """
    if not (0 <= position < len(cache.slots) and cache.evicts[position]):
        return
    start, stop = _rows_of(cache, position)
    rows = model.input_rows[start:stop]
    width, place = vectors.shape[1], place_of(cache, vectors, position)
    rounding = splat(dither(position))
    for at in range(0, width, WIDTH):
        gain = load(vectors, place + at) - load(vectors, place + width + at)
        for row in rows:
            stored = row * width + at
            store_rounded(model.inputs, stored, load(model.inputs, stored) + gain, rounding)
