"""Keeping the input vectors of nearby words at hand.

A word's input is the mean of its own row and its n-gram rows, and fetching those is most of the
work. So the mean is read once for a *visit*, a word's occurrences within a short span of text, and
kept current meanwhile; what it has gained is written to the rows when the visit ends.
"""

from typing import NamedTuple

import numpy as np

from mwealign.embed.steps import Parameters, Span, dither
from mwealign.runtime.arrays import Flags, Floats, Ints
from mwealign.runtime.kernels import inner_kernel, kernel
from mwealign.runtime.lanes import WIDTH, load, splat, store, store_rounded


class Visits(NamedTuple):
    """For each token: its stretch of `input_rows`, its slot, and whether it begins or ends a visit.

    A slot is two rows of a thread's vectors: the word's mean now, and on arrival.
    """

    row_starts: Ints
    row_counts: Ints
    slots: Ints
    arrives: Flags
    departs: Flags


def plan_visits(words: Ints, input_offsets: Ints, span: int, reach: int) -> Visits:
    """A visit is at most `span` tokens long, and its slot is in use for `reach` more each way."""
    starts = input_offsets.take(words)
    counts = input_offsets.take(words + 1) - starts
    return Visits(starts, counts, *_plan(words, len(input_offsets), span, reach))


@kernel
def _plan(words: Ints, vocabulary_size: int, span: int, reach: int) -> tuple[Ints, Flags, Flags]:
    size = len(words)
    latest = np.full(vocabulary_size, -1, np.int32)
    arrival = np.empty(size, np.int32)
    arrives, departs = np.ones(size, np.bool_), np.ones(size, np.bool_)
    for position in range(size):
        previous = latest[words[position]]
        latest[words[position]] = arrival[position] = position
        if previous >= 0 and position - arrival[previous] <= span:
            arrival[position] = arrival[previous]
            arrives[position] = departs[previous] = False

    # The slot freed last is used first, while it is still in cache.
    slots = np.empty(size, np.int64)
    free = np.arange(span + 2 * reach + 1)[::-1].copy()
    available = len(free)
    for position in range(size):
        available -= arrives[position]
        slots[position] = free[available] if arrives[position] else slots[arrival[position]]
        leaving = position - 2 * reach
        if leaving >= 0 and departs[leaving]:
            free[available] = slots[leaving]
            available += 1
    return slots, arrives, departs


@inner_kernel
def place_of(visits: Visits, vectors: Floats, position: int) -> int:
    return int(visits.slots[position] * 2 * vectors.shape[1])


@inner_kernel
def rows_to_arrive(visits: Visits, position: int) -> Span:
    """The `input_rows` that a token will bring, if it begins a visit."""
    position = min(position, len(visits.slots) - 1)
    start = visits.row_starts[position]
    return start, start + visits.row_counts[position] * visits.arrives[position]


@inner_kernel
def arrive(model: Parameters, visits: Visits, vectors: Floats, position: int) -> None:
    if not (0 <= position < len(visits.slots) and visits.arrives[position]):
        return
    start, stop = rows_to_arrive(visits, position)
    rows = model.input_rows[start:stop]
    width, place = vectors.shape[1], place_of(visits, vectors, position)
    share = splat(np.float32(1) / np.float32(len(rows)))
    for at in range(0, width, WIDTH):
        summed = splat(0.0)
        for row in rows:
            summed += load(model.inputs, row * width + at)
        store(vectors, place + at, summed * share)
        store(vectors, place + width + at, summed * share)


@inner_kernel
def depart(model: Parameters, visits: Visits, vectors: Floats, position: int) -> None:
    """Every row gets the whole gradient, as in fastText."""
    if not (0 <= position < len(visits.slots) and visits.departs[position]):
        return
    start = visits.row_starts[position]
    rows = model.input_rows[start : start + visits.row_counts[position]]
    width, place = vectors.shape[1], place_of(visits, vectors, position)
    rounding = splat(dither(position))
    for at in range(0, width, WIDTH):
        gain = load(vectors, place + at) - load(vectors, place + width + at)
        for row in rows:
            stored = row * width + at
            store_rounded(model.inputs, stored, load(model.inputs, stored) + gain, rounding)
