"""fastText's CBOW and skip-gram updates with negative sampling.

A word's input is the sum of its own row and its n-gram rows, and fetching those rows is most of
the work. So the sum is read once for a *visit*, a word's occurrences within a short span of text,
and kept current meanwhile; what it has gained is written to the rows when the visit ends.
For the same reason rows are stored in 16 bits, while sums and arithmetic are 32-bit. Otherwise
this is fastText's SGD, step for step, with fresh negatives at each: sharing them costs accuracy.

Rows are a whole number of `lanes.WIDTH` floats wide, and addressed by flat offsets. A step takes
them two to a pass, to save loads and stores; an odd one out is paired with itself at no weight.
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
    gradient: Floats
    errors: Floats

    @staticmethod
    def allocate(slots: int, width: int, negatives: int) -> "Workspace":
        sums, on_arrival, hidden, gradient = (aligned_zeros(n, width) for n in (slots, slots, 1, 1))
        return Workspace(sums, on_arrival, hidden, gradient, np.zeros(1 + negatives, np.float32))


@kernel
def train_batch(
    model: Parameters, batch: Batch, work: Workspace, skipgram: bool, window: int, rate: np.float32
) -> None:
    """Take a step for each token with a context (CBOW), or for each word of its context."""
    size, step = len(batch.slots), 0
    for centre in range(-window, size + window):
        entering, leaving = centre + window, centre - window
        if entering + 2 * _AHEAD < size:
            prefetch(model.input_rows, batch.row_starts[entering + 2 * _AHEAD])
            _prefetch_input(model, batch, work, entering + _AHEAD)
        if entering < size and batch.arrives[entering]:
            _arrive(model, batch, work, entering)
        if 0 <= centre < size:
            first, last = batch.first[centre], batch.last[centre]
            steps, skipped = min(last - first, 1), centre
            if skipgram:
                steps, first, last, skipped = last - first, centre, centre, -1
            for _ in range(steps):
                _step(model.outputs, batch, work, step, first, last, skipped, rate)
                step += 1
        if leaving >= 0 and batch.departs[leaving]:
            _depart(model, batch, work, leaving)


@inner_kernel
def _step(
    outputs: np.ndarray,
    batch: Batch,
    work: Workspace,
    step: int,
    first: int,
    last: int,
    skipped: int,
    rate: np.float32,
) -> None:
    """Predict from the mean of all rows of the tokens `first` to `last`, and update both sides."""
    width, hidden = outputs.shape[1], work.hidden
    inputs = last - first + (skipped < 0)

    rows = np.float32(0)
    _clear(hidden, 0, width)
    for k in range(0, inputs, 2):
        slot, count = _input(batch, first, skipped, k, inputs, width)
        other_slot, other_count = _input(batch, first, skipped, k + 1, inputs, width)
        rows += count + other_count
        present = splat(np.float32(other_count > 0))
        for d in range(0, width, WIDTH):
            both = load(work.sums, slot + d) + present * load(work.sums, other_slot + d)
            store(hidden, d, load(hidden, d) + both)

    share = np.float32(1) / rows
    _measure_errors(outputs, batch.predicted, work, step, share, rate)
    _update_outputs(outputs, batch.predicted, work, step, share)

    # Every row gets the whole gradient, so a word's sum gains it once per row.
    for k in range(0, inputs, 2):
        slot, count = _input(batch, first, skipped, k, inputs, width)
        other_slot, other_count = _input(batch, first, skipped, k + 1, inputs, width)
        for d in range(0, width, WIDTH):
            gradient, at, other_at = load(work.gradient, d), slot + d, other_slot + d
            store(work.sums, at, load(work.sums, at) + splat(count) * gradient)
            store(work.sums, other_at, load(work.sums, other_at) + splat(other_count) * gradient)


@inner_kernel
def _input(
    batch: Batch, first: int, skipped: int, k: int, inputs: int, width: int
) -> tuple[int, np.float32]:
    """Where the k-th input's sum is, and its number of rows; past the last input, no rows."""
    position = first + min(k, inputs - 1)
    position += (position >= skipped) & (skipped >= 0)
    return batch.slots[position] * width, np.float32(batch.row_counts[position] * (k < inputs))


@inner_kernel
def _measure_errors(
    outputs: np.ndarray,
    predicted: Ints,
    work: Workspace,
    step: int,
    share: np.float32,
    rate: np.float32,
) -> None:
    width, count = outputs.shape[1], predicted.shape[1]
    for k in range(0, count, 2):
        other = min(k + 1, count - 1)
        row, other_row = predicted[step, k] * width, predicted[step, other] * width
        product = other_product = splat(0.0)
        for d in range(0, width, WIDTH):
            product += load(work.hidden, d) * load(outputs, row + d)
            other_product += load(work.hidden, d) * load(outputs, other_row + d)
        work.errors[k], work.errors[other] = total(product), total(other_product)
    for k in range(count):
        work.errors[k] = rate * (np.float32(k == 0) - _sigmoid(work.errors[k] * share))


@inner_kernel
def _update_outputs(
    outputs: np.ndarray, predicted: Ints, work: Workspace, step: int, share: np.float32
) -> None:
    """Move the step's output rows and sum the gradient."""
    width, count = outputs.shape[1], predicted.shape[1]
    upcoming = min(step + _AHEAD, len(predicted) - 1)
    dither, shares = splat(_dither(step)), splat(share)
    _clear(work.gradient, 0, width)
    for k in range(0, count, 2):
        other = min(k + 1, count - 1)
        row, error = predicted[step, k] * width, splat(work.errors[k])
        other_row = predicted[step, other] * width
        other_error = splat(work.errors[other] * np.float32(other - k))
        later_row, other_later_row = (
            predicted[upcoming, k] * width,
            predicted[upcoming, other] * width,
        )
        for d in range(0, width, WIDTH):
            prefetch(outputs, later_row + d)
            prefetch(outputs, other_later_row + d)
            hidden, gradient = load(work.hidden, d) * shares, load(work.gradient, d)
            output = load(outputs, row + d)
            store_rounded(outputs, row + d, output + error * hidden, dither)
            other_output = load(outputs, other_row + d)
            store_rounded(outputs, other_row + d, other_output + other_error * hidden, dither)
            store(work.gradient, d, gradient + error * output + other_error * other_output)


@inner_kernel
def _arrive(model: Parameters, batch: Batch, work: Workspace, position: int) -> None:
    width, start = model.inputs.shape[1], batch.row_starts[position]
    slot = batch.slots[position] * width
    _clear(work.sums, slot, width)
    for k in range(start, start + batch.row_counts[position]):
        _add(work.sums, slot, 1.0, model.inputs, model.input_rows[k] * width, width)
    for d in range(slot, slot + width, WIDTH):
        store(work.sums_on_arrival, d, load(work.sums, d))


@inner_kernel
def _depart(model: Parameters, batch: Batch, work: Workspace, position: int) -> None:
    width, start = model.inputs.shape[1], batch.row_starts[position]
    slot = batch.slots[position] * width
    _add(work.sums, slot, -1.0, work.sums_on_arrival, slot, width)
    share = splat(np.float32(1) / np.float32(batch.row_counts[position]))
    dither = splat(_dither(position))
    for k in range(start, start + batch.row_counts[position]):
        row = model.input_rows[k] * width
        for d in range(0, width, WIDTH):
            updated = load(model.inputs, row + d) + share * load(work.sums, slot + d)
            store_rounded(model.inputs, row + d, updated, dither)


@inner_kernel
def _prefetch_input(model: Parameters, batch: Batch, work: Workspace, position: int) -> None:
    width, start = model.inputs.shape[1], batch.row_starts[position]
    if batch.arrives[position]:
        for k in range(start, start + batch.row_counts[position]):
            for d in range(0, width, 64 // model.inputs.itemsize):
                prefetch(model.inputs, model.input_rows[k] * width + d)


@inner_kernel
def _add(
    target: Floats, at: int, weight: float | np.float32, source: np.ndarray, start: int, width: int
) -> None:
    weights = splat(weight)
    for d in range(0, width, WIDTH):
        store(target, at + d, load(target, at + d) + weights * load(source, start + d))


@inner_kernel
def _clear(target: Floats, at: int, width: int) -> None:
    for d in range(at, at + width, WIDTH):
        store(target, d, splat(0.0))


@inner_kernel
def _dither(counter: int) -> float:
    """The golden-ratio sequence, spread evenly over ±0.5."""
    return (counter * 40503 & 0xFFFF) / 0x10000 - 0.5


@inner_kernel
def _sigmoid(logit: np.float32) -> np.float32:
    """From a table, as in fastText. A NaN reads as 0, and shows in the gradient."""
    if not abs(logit) < _MAX_LOGIT:
        return np.float32(logit > 0)
    return np.float32(_SIGMOID[np.uint32((logit + _MAX_LOGIT) * _STEPS_PER_LOGIT + 0.5)])
