"""fastText's CBOW and skip-gram updates with negative sampling.

A word's input is the sum of its own row and its n-gram rows, and fetching those rows is most of
the work. So the sum is read once for a *visit*, a word's occurrences within a short span of text,
and kept current meanwhile; what it has gained is written to the rows when the visit ends.
For the same reason rows are stored in 16 bits, while sums and arithmetic are 32-bit. Otherwise
this is fastText's SGD, step for step, with fresh negatives at each: sharing them costs accuracy.

Rows are a whole number of `lanes.WIDTH` floats wide, and addressed by flat offsets. Loops take the
same stretch of several rows in turn, so that what the rows share stays in registers.
"""

from typing import NamedTuple

import numpy as np

from mwealign.runtime.arrays import Flags, Floats, Ints, aligned_zeros
from mwealign.runtime.intrinsics import prefetch
from mwealign.runtime.kernels import inner_kernel, kernel
from mwealign.runtime.lanes import WIDTH, load, splat, store, store_rounded, total

_MAX_LOGIT, _STEPS_PER_LOGIT = 8, 32
_SIGMOID = 1 / (1 + np.exp(-np.linspace(-_MAX_LOGIT, _MAX_LOGIT, 513, dtype=np.float32)))
_AHEAD = 2  # how many steps early a row is asked for


class Parameters(NamedTuple):
    inputs: np.ndarray
    outputs: np.ndarray
    input_rows: Ints  # each word's own row and n-gram rows, word after word
    input_offsets: Ints


class Batch(NamedTuple):
    # For each token: its window,
    first: Ints
    last: Ints
    # its stretch of `input_rows`,
    row_starts: Ints
    row_counts: Ints
    # where its sum is kept, and whether it begins or ends a visit.
    slots: Ints
    arrives: Flags
    departs: Flags
    # For each step: the true output row, then the negatives.
    predicted: Ints


class Workspace(NamedTuple):
    """One thread's memory."""

    sums: Floats
    sums_on_arrival: Floats
    hidden: Floats
    errors: Floats
    # For each input of a step: where its sum is, and of how many rows.
    places: Ints
    row_counts: Floats

    @staticmethod
    def allocate(slots: int, width: int, negatives: int, window: int) -> "Workspace":
        sums, on_arrival, hidden = (aligned_zeros(rows, width) for rows in (slots, slots, 1))
        errors, row_counts = (np.zeros(n, np.float32) for n in (1 + negatives, 2 * window + 1))
        places = np.zeros(len(row_counts), np.int64)
        return Workspace(sums, on_arrival, hidden, errors, places, row_counts)


@kernel
def train_batch(
    model: Parameters, batch: Batch, work: Workspace, skipgram: bool, window: int, rate: np.float32
) -> None:
    """Take a step for each token with a context (CBOW), or for each word of its context."""
    size, step = len(batch.slots), 0
    for centre in range(-window, size + window if size else -window):
        entering, leaving = centre + window, centre - window
        prefetch(model.input_rows, batch.row_starts[min(entering + 2 * _AHEAD, size - 1)])
        if entering < size and batch.arrives[entering]:
            _arrive(model, batch, work, entering)
        if 0 <= centre < size:
            first, last = batch.first[centre], batch.last[centre]
            steps, skipped = min(last - first, 1), centre
            if skipgram:
                steps, first, last, skipped = last - first, centre, centre, -1
            inputs = _list_inputs(batch, work, first, last, skipped)
            upcoming = min(entering + _AHEAD, size - 1)
            start, count = batch.row_starts[upcoming], batch.row_counts[upcoming]
            count *= batch.arrives[upcoming]
            for _ in range(steps):
                _average_inputs(model, work, inputs, start, count)
                _measure_errors(model.outputs, batch.predicted, work, step, rate)
                _update(model.outputs, batch.predicted, work, inputs, step)
                step, count = step + 1, 0
        if leaving >= 0 and batch.departs[leaving]:
            _depart(model, batch, work, leaving)


@inner_kernel
def _list_inputs(batch: Batch, work: Workspace, first: int, last: int, skipped: int) -> int:
    inputs = 0
    for position in range(first, last + 1):
        work.places[inputs] = batch.slots[position] * work.sums.shape[1]
        work.row_counts[inputs] = batch.row_counts[position]
        inputs += position != skipped
    return inputs


@inner_kernel
def _average_inputs(
    model: Parameters, work: Workspace, inputs: int, start: int, count: int
) -> None:
    """The mean of all the inputs' rows. Meanwhile, ask for a stretch of `input_rows` bit by bit."""
    wanted = model.input_rows[start : start + count]
    width, rows = work.sums.shape[1], np.float32(0)
    for more in work.row_counts[:inputs]:
        rows += more
    share = splat(np.float32(1) / rows)
    for d in range(0, width, WIDTH):
        for row in wanted:
            prefetch(model.inputs, row * width + d)
        summed = splat(0.0)
        for place in work.places[:inputs]:
            summed += load(work.sums, place + d)
        store(work.hidden, d, summed * share)


@inner_kernel
def _measure_errors(
    outputs: np.ndarray, predicted: Ints, work: Workspace, step: int, rate: np.float32
) -> None:
    width = outputs.shape[1]
    for k, row in enumerate(predicted[step]):
        product = splat(0.0)
        for d in range(0, width, WIDTH):
            product += load(work.hidden, d) * load(outputs, row * width + d)
        work.errors[k] = total(product)
    for k, logit in enumerate(work.errors):
        work.errors[k] = rate * (np.float32(k == 0) - _sigmoid(logit))


@inner_kernel
def _update(outputs: np.ndarray, predicted: Ints, work: Workspace, inputs: int, step: int) -> None:
    """Move the step's output rows, and give their gradient to its inputs."""
    width, dither = outputs.shape[1], splat(_dither(step))
    rows, later_rows = predicted[step], predicted[min(step + _AHEAD, len(predicted) - 1)]
    for d in range(0, width, WIDTH):
        hidden, gradient = load(work.hidden, d), splat(0.0)
        for k in range(np.uint64(len(rows))):
            prefetch(outputs, later_rows[k] * width + d)
            at, error = rows[k] * width + d, splat(work.errors[k])
            output = load(outputs, at)
            gradient += error * output
            store_rounded(outputs, at, output + error * hidden, dither)
        # Every row gets the whole gradient, so a word's sum gains it once per row.
        for k in range(np.uint64(inputs)):
            at = work.places[k] + d
            store(work.sums, at, load(work.sums, at) + splat(work.row_counts[k]) * gradient)


@inner_kernel
def _arrive(model: Parameters, batch: Batch, work: Workspace, position: int) -> None:
    width, start = model.inputs.shape[1], batch.row_starts[position]
    rows = model.input_rows[start : start + batch.row_counts[position]]
    slot = batch.slots[position] * width
    for d in range(0, width, WIDTH):
        summed = splat(0.0)
        for row in rows:
            summed += load(model.inputs, row * width + d)
        store(work.sums, slot + d, summed)
        store(work.sums_on_arrival, slot + d, summed)


@inner_kernel
def _depart(model: Parameters, batch: Batch, work: Workspace, position: int) -> None:
    width, start = model.inputs.shape[1], batch.row_starts[position]
    rows = model.input_rows[start : start + batch.row_counts[position]]
    slot = batch.slots[position] * width
    share, dither = splat(np.float32(1) / np.float32(len(rows))), splat(_dither(position))
    for d in range(0, width, WIDTH):
        gain = share * (load(work.sums, slot + d) - load(work.sums_on_arrival, slot + d))
        for row in rows:
            at = row * width + d
            store_rounded(model.inputs, at, load(model.inputs, at) + gain, dither)


@inner_kernel
def _dither(counter: int) -> float:
    """The golden-ratio sequence, spread evenly over ±0.5."""
    return (counter * 40503 & 0xFFFF) / 0x10000 - 0.5


@inner_kernel
def _sigmoid(logit: np.float32) -> np.float32:
    """From a table, as in fastText. A NaN reads as 0, and shows in the hidden vector."""
    if not abs(logit) < _MAX_LOGIT:
        return np.float32(logit > 0)
    return np.float32(_SIGMOID[np.uint32((logit + _MAX_LOGIT) * _STEPS_PER_LOGIT + 0.5)])
