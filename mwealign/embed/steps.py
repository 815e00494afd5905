"""One step of negative sampling: four hidden vectors against the same output rows.

Each row is then fetched, converted and written once for four uses, and the arithmetic stays in
registers. Rows are addressed by flat offsets, and stored in 16 bits; arithmetic is 32-bit.
"""

from typing import Any, NamedTuple

import numpy as np

from mwealign.kernels.arrays import Floats, Ints, aligned_zeros
from mwealign.kernels.compiling import inner_kernel
from mwealign.kernels.intrinsics import prefetch
from mwealign.kernels.simd import NARROW, WIDTH, larger, lesser, store, store_rounded, store_totals
from mwealign.kernels.simd import load_narrow as load
from mwealign.kernels.simd import splat_narrow as splat

GROUP = 4  # hidden vectors in one step, which are called its members

RowRange = tuple[int, int]  # a start and a stop in `Parameters.input_rows`

_SATURATION = 4.97  # where the approximation of tanh reaches 1


class Parameters(NamedTuple):
    """The input and output matrices that training changes, and which rows make up a word."""

    inputs: np.ndarray
    outputs: np.ndarray
    input_rows: Ints  # each word's own row and n-gram rows, word after word
    input_offsets: Ints


class Step(NamedTuple):
    """The operands of one step, as flat offsets, and room for its errors."""

    # For each member of the group: where its hidden vector is, and where its gradient is added.
    hidden: Ints
    gradients: Ints
    # Where the output rows are, and those of the step to come.
    outputs: Ints
    coming: Ints
    # For each output row, and within it each member:
    labels: Floats
    rates: Floats
    errors: Floats
    dim: int

    @staticmethod
    def allocate(outputs: int, dim: int) -> Step:
        hidden, gradients = np.zeros((2, GROUP), np.int64)
        rows, coming = np.zeros((2, outputs), np.int64)
        labels, rates, errors = aligned_zeros(3, -(-outputs * GROUP // NARROW) * NARROW)
        return Step(hidden, gradients, rows, coming, labels, rates, errors, dim)


@inner_kernel
def measure_errors(step: Step, vectors: Floats, outputs: np.ndarray) -> None:
    """error = rate · (label - σ(hidden · output)), for each member and each output row."""
    a, b, c, d = step.hidden[0], step.hidden[1], step.hidden[2], step.hidden[3]
    for k in range(np.uint64(len(step.outputs))):
        row, coming = step.outputs[k], step.coming[k]
        with_a = with_b = with_c = with_d = splat(0.0)
        for at in range(0, step.dim, NARROW):
            prefetch(outputs, coming + at)
            output = load(outputs, row + at)
            with_a += load(vectors, a + at) * output
            with_b += load(vectors, b + at) * output
            with_c += load(vectors, c + at) * output
            with_d += load(vectors, d + at) * output
        store_totals(step.errors, k * np.uint64(GROUP), with_a, with_b, with_c, with_d)
    for at in range(0, len(step.errors), NARROW):
        miss = load(step.labels, at) - sigmoid(load(step.errors, at))
        store(step.errors, at, load(step.rates, at) * miss)


@inner_kernel
def update(step: Step, vectors: Floats, model: Parameters, counter: int, wanted: RowRange) -> None:
    """gradientₘ += Σₖ errorₖₘ outputₖ, and outputₖ += Σₘ errorₖₘ hiddenₘ.

    Meanwhile the `wanted` input rows are prefetched. `counter` varies the rounding.
    """
    rounding, errors, outputs = splat(dither(counter)), step.errors, model.outputs
    for at in range(0, step.dim, NARROW):
        if at % WIDTH == 0:
            prefetch_inputs(model, wanted, at)
        a, b = load(vectors, step.hidden[0] + at), load(vectors, step.hidden[1] + at)
        c, d = load(vectors, step.hidden[2] + at), load(vectors, step.hidden[3] + at)
        to_a = to_b = to_c = to_d = splat(0.0)
        for k in range(np.uint64(len(step.outputs))):
            pair, place = k * np.uint64(GROUP), step.outputs[k] + at
            of_a, of_b = splat(errors[pair]), splat(errors[pair + np.uint64(1)])
            of_c, of_d = splat(errors[pair + np.uint64(2)]), splat(errors[pair + np.uint64(3)])
            output = load(outputs, place)
            to_a += of_a * output
            to_b += of_b * output
            to_c += of_c * output
            to_d += of_d * output
            moved = output + of_a * a + of_b * b + of_c * c + of_d * d
            store_rounded(outputs, place, moved, rounding)
        _add(vectors, step.gradients[0] + at, to_a)
        _add(vectors, step.gradients[1] + at, to_b)
        _add(vectors, step.gradients[2] + at, to_c)
        _add(vectors, step.gradients[3] + at, to_d)


@inner_kernel
def _add(vectors: Floats, place: int, gradient: Any) -> None:
    store(vectors, place, load(vectors, place) + gradient)


@inner_kernel
def prefetch_inputs(model: Parameters, wanted: RowRange, at: int) -> None:
    """Prefetch one cache line of each input row: prefetching whole rows at once would stall."""
    for row in model.input_rows[wanted[0] : wanted[1]]:
        prefetch(model.inputs, row * model.inputs.shape[1] + at)


@inner_kernel
def sigmoid(logits: Any) -> Any:
    """σ(x) = ½ + ½ tanh(x / 2), by a Padé approximant. A NaN gives 0, but shows in the vectors."""
    half = splat(0.5)
    x = lesser(larger(logits * half, splat(-_SATURATION)), splat(_SATURATION))
    s, constant = x * x, splat(135135.0)
    above = ((s + splat(378.0)) * s + splat(17325.0)) * s + constant
    below = ((s * splat(28.0) + splat(3150.0)) * s + splat(62370.0)) * s + constant
    return half + half * x * above / below


@inner_kernel
def dither(counter: int) -> float:
    """A rounding offset: the golden-ratio sequence, which spreads evenly over ±0.5."""
    return (counter * 40503 & 0xFFFF) / 0x10000 - 0.5
