"""One step of negative sampling: four hidden vectors against the same output rows.

Each row is then fetched and written once for four uses, and the arithmetic stays in registers.
Rows are addressed by flat offsets.
"""

from typing import Any, NamedTuple

import numpy as np

from mwealign.embed.prefetching import RowQueue, prefetch_next
from mwealign.embed.weights import ONE, Rounding, dither_at
from mwealign.kernels import simd
from mwealign.kernels.arrays import Floats, Ints, aligned_zeros
from mwealign.kernels.compiling import inner_kernel
from mwealign.kernels.fixed_point import (
    LARGEST,
    LINE,
    NARROW,
    as_floats,
    load_factor,
    no_products_narrow,
    products,
    store_factors,
)
from mwealign.kernels.fixed_point import load_narrow as load
from mwealign.kernels.fixed_point import splat_narrow as splat
from mwealign.kernels.intrinsics import prefetch
from mwealign.kernels.simd import larger, lesser, store, store_totals

GROUP = 4  # hidden vectors in one step, which are called its members

_SATURATION = 4.97  # where the approximation of tanh reaches 1
_FLOATS = simd.NARROW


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
    rates: Floats  # as `Rounding.factor` gives them
    logits: Floats
    errors: Ints
    dim: int
    rounding: Rounding
    queue: RowQueue

    @staticmethod
    def allocate(outputs: int, dim: int, rounding: Rounding, queue: RowQueue) -> Step:
        hidden, gradients = np.zeros((2, GROUP), np.int64)
        rows, coming = np.zeros((2, outputs), np.int64)
        labels, rates, logits, errors = aligned_zeros(4, -(-outputs * GROUP // _FLOATS) * _FLOATS)
        numbers = labels, rates, logits, errors.view(np.int32)
        return Step(hidden, gradients, rows, coming, *numbers, dim, rounding, queue)


@inner_kernel
def measure_errors(step: Step, vectors: Ints, outputs: Ints) -> None:
    """error = rate · (label - σ(hidden · output)), for each member and each output row."""
    a, b, c, d = step.hidden[0], step.hidden[1], step.hidden[2], step.hidden[3]
    for k in range(np.uint64(len(step.outputs))):
        prefetch_next(step.queue)
        row = step.outputs[k]
        with_a = with_b = with_c = with_d = no_products_narrow()
        for line in range(0, step.dim, LINE):
            for part in range(0, LINE, NARROW):
                at = line + part
                output = load(outputs, row + at)
                with_a += products(load(vectors, a + at), output)
                with_b += products(load(vectors, b + at), output)
                with_c += products(load(vectors, c + at), output)
                with_d += products(load(vectors, d + at), output)
        sums = as_floats(with_a), as_floats(with_b), as_floats(with_c), as_floats(with_d)
        store_totals(step.logits, k * np.uint64(GROUP), sums[0], sums[1], sums[2], sums[3])
    for at in range(0, len(step.errors), _FLOATS):
        labels, rates = simd.load_narrow(step.labels, at), simd.load_narrow(step.rates, at)
        store_factors(step.errors, at, errors_of(labels, rates, simd.load_narrow(step.logits, at)))


@inner_kernel
def update(step: Step, vectors: Ints, outputs: Ints, counter: int) -> None:
    """gradientₘ += Σₖ errorₖₘ outputₖ, and outputₖ += Σₘ errorₖₘ hiddenₘ.

    Meanwhile the coming output rows are prefetched. `counter` varies the rounding.
    """
    errors, bits = step.errors, splat(step.rounding.extra_bits)
    dither = load(step.rounding.dithers, dither_at(counter))
    for at in range(0, step.dim, NARROW):
        a, b = load(vectors, step.hidden[0] + at), load(vectors, step.hidden[1] + at)
        c, d = load(vectors, step.hidden[2] + at), load(vectors, step.hidden[3] + at)
        to_a = to_b = to_c = to_d = dither
        for k in range(np.uint64(len(step.outputs))):
            pair, place = k * np.uint64(GROUP), step.outputs[k] + at
            of_a, of_b = load_factor(errors, pair), load_factor(errors, pair + np.uint64(1))
            of_c = load_factor(errors, pair + np.uint64(2))
            of_d = load_factor(errors, pair + np.uint64(3))
            prefetch(outputs, step.coming[k] + at)
            output = load(outputs, place)
            to_a += of_a * output
            to_b += of_b * output
            to_c += of_c * output
            to_d += of_d * output
            change = dither + of_a * a + of_b * b + of_c * c + of_d * d
            store(outputs, place, output + (change >> bits))
        _add(vectors, step.gradients[0] + at, to_a >> bits)
        _add(vectors, step.gradients[1] + at, to_b >> bits)
        _add(vectors, step.gradients[2] + at, to_c >> bits)
        _add(vectors, step.gradients[3] + at, to_d >> bits)


@inner_kernel
def _add(vectors: Ints, place: int, gradient: Any) -> None:
    store(vectors, place, load(vectors, place) + gradient)


@inner_kernel
def errors_of(labels: Any, rates: Any, logits: Any) -> Any:
    """rate · (label - σ(logit)), as a factor. The logits are products of fixed-point weights."""
    errors = rates * (labels - _sigmoid(logits * simd.splat_narrow(1 / ONE**2)))
    return _clipped(errors, float(LARGEST))


@inner_kernel
def _sigmoid(logits: Any) -> Any:
    """σ(x) = ½ + ½ tanh(x / 2), by a Padé approximant."""
    half, constant = simd.splat_narrow(0.5), simd.splat_narrow(135135.0)
    x = _clipped(logits * half, _SATURATION)
    s = x * x
    above = ((s + simd.splat_narrow(378.0)) * s + simd.splat_narrow(17325.0)) * s + constant
    below = (s * simd.splat_narrow(28.0) + simd.splat_narrow(3150.0)) * s
    below = (below + simd.splat_narrow(62370.0)) * s + constant
    return half + half * x * above / below


@inner_kernel
def _clipped(values: Any, limit: float) -> Any:
    return lesser(larger(values, simd.splat_narrow(-limit)), simd.splat_narrow(limit))
