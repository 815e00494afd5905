"""fastText's CBOW and skip-gram updates, grouped so that a group can share its negatives.

Sharing costs accuracy if a word meets the same negatives in several windows. So a CBOW group is
a token from each of four distant stretches of text, and a skip-gram group is words of one window,
which all predict its centre. Either way, a word meets as many different negatives as in fastText.
"""

from typing import NamedTuple

import numpy as np

from mwealign.embed import row_cache, steps
from mwealign.embed.prefetching import RowQueue, move_to, prefetch_next
from mwealign.embed.row_cache import CachePlan
from mwealign.embed.steps import GROUP, Step
from mwealign.embed.weights import Parameters, Rounding, dither_at
from mwealign.kernels import simd
from mwealign.kernels.arrays import Ints, aligned_zeros
from mwealign.kernels.compiling import inner_kernel, kernel
from mwealign.kernels.fixed_point import (
    LARGEST,
    LINE,
    WIDTH,
    as_floats,
    load,
    no_products,
    products,
    splat,
    store_factors,
)
from mwealign.kernels.intrinsics import keep_rolled, prefetch
from mwealign.kernels.simd import store, total

_SPARE_ROWS = 2 * GROUP


class Batch(NamedTuple):
    """Tokens to train on. CBOW interleaves `GROUP` stretches, so its windows have that stride."""

    words: Ints
    first: Ints  # each token's first context position
    last: Ints
    cache: CachePlan
    negatives: Ints  # a row for each CBOW group or skip-gram centre, and one more
    reach: int  # how many positions before and after its own a token must be cached

    @staticmethod
    def of(
        words: Ints,
        first: Ints,
        last: Ints,
        negatives: Ints,
        model: Parameters,
        span: int,
        skipgram: bool,
        window: int,
    ) -> Batch:
        # A CBOW gradient is applied one group late, so its words stay cached that much longer.
        reach = window if skipgram else (window + 1) * GROUP
        cache = row_cache.plan_cache(words, model, span, reach)
        return Batch(words, first, last, cache, negatives, reach)


def stretches_of(skipgram: bool) -> int:
    """How many stretches of text a batch interleaves."""
    return 1 if skipgram else GROUP


def train_batch(
    model: Parameters,
    batch: Batch,
    skipgram: bool,
    dim: int,
    rate: float,
    random: np.random.Generator,
) -> Ints:
    """Update the model on one batch. Returns the cache's vectors, to check for divergence."""
    slots = int(batch.cache.slots.max(initial=0)) + 1
    vectors = aligned_zeros(2 * slots + _SPARE_ROWS, model.inputs.shape[1], np.int16)
    spare = (2 * slots + np.arange(_SPARE_ROWS)) * vectors.shape[1]
    rounding = Rounding.for_rate(rate, random)
    queue = RowQueue.of(model.inputs, batch.cache.rows, batch.cache.loaded_from)
    step = Step.allocate(batch.negatives.shape[1] + skipgram, dim, rounding, queue)
    factor = rounding.factor(rate)
    if skipgram:
        step.labels[:GROUP], step.rates[:] = 1, factor
        _skipgram(model, batch, step, vectors, spare[0], spare[1], factor)
    else:
        step.hidden[:], step.gradients[:] = spare.reshape(2, GROUP)
        _cbow(model, batch, step, vectors, factor)
    return vectors[: 2 * slots, :dim]


@kernel
def _skipgram(
    model: Parameters,
    batch: Batch,
    step: Step,
    vectors: Ints,
    zeros: int,
    unused: int,
    rate: np.float32,
) -> None:
    """Train each word of a window to predict its centre, `GROUP` words to a step.

    A group that is not full is padded with the row at `zeros`, whose gradient goes to `unused`.
    """
    size, width, cache = len(batch.words), vectors.shape[1], batch.cache
    for centre in range(-batch.reach, size + batch.reach):
        move_to(step.queue, centre + batch.reach)
        row_cache.load_into_cache(model, cache, vectors, centre + batch.reach)
        if 0 <= centre < size:
            word, following = batch.words[centre], batch.words[min(centre + 1, size - 1)]
            step.outputs[0], step.coming[0] = word * width, following * width
            _set_negatives(batch, step, centre, 1, width)
            for member in range(GROUP):
                _mask_target(batch, step, centre, 1, member, word, rate)
            first, count = batch.first[centre], batch.last[centre] - batch.first[centre]
            for start in range(0, count, GROUP):
                for member in range(GROUP):
                    position, is_word = first + start + member, start + member < count
                    position = min(position + (position >= centre), size - 1)
                    place = row_cache.place_of(cache, vectors, position)
                    step.hidden[member] = place if is_word else zeros
                    step.gradients[member] = place if is_word else unused
                steps.measure_errors(step, vectors, model.outputs)
                steps.update(step, vectors, model.outputs, centre + start)
        row_cache.write_back(model, cache, vectors, centre - batch.reach)


@kernel
def _cbow(model: Parameters, batch: Batch, step: Step, vectors: Ints, rate: np.float32) -> None:
    """Train the mean of each window to predict its centre, `GROUP` windows to a step.

    A window's gradient is applied just before its stretch's next window, which overlaps it, is
    read.
    """
    size, width, cache = len(batch.words), vectors.shape[1], batch.cache
    places, weights = np.empty(2 * batch.reach, np.int64), np.empty(2 * batch.reach, np.int64)
    # Of each member, on its own word:
    logits, errors = np.zeros(simd.NARROW, np.float32), np.zeros(simd.NARROW, np.int32)
    for start in range(-batch.reach, size + batch.reach, GROUP):
        for member in range(GROUP):
            centre = start + member
            if GROUP <= centre < size + GROUP:
                count = _list_context(batch, vectors, centre - GROUP, places, weights)
                error = errors[member]
                _apply_gradient(model, batch, step, vectors, centre - GROUP, places, count, error)
            move_to(step.queue, centre + batch.reach)
            row_cache.load_into_cache(model, cache, vectors, centre + batch.reach)
            if 0 <= centre < size:
                count = _list_context(batch, vectors, centre, places, weights)
                logits[member] = _context_mean(
                    model, batch, step, vectors, centre, places, count, weights
                )
                _mask_target(batch, step, start // GROUP, 0, member, batch.words[centre], rate)
            row_cache.write_back(model, cache, vectors, centre - batch.reach)
        if 0 <= start < size:
            labels, rates = simd.splat_narrow(1.0), simd.splat_narrow(rate)
            store_factors(errors, 0, steps.errors_of(labels, rates, simd.load_narrow(logits, 0)))
            _set_negatives(batch, step, start // GROUP, 0, width)
            steps.measure_errors(step, vectors, model.outputs)
            steps.update(step, vectors, model.outputs, start // GROUP)


@inner_kernel
def _set_negatives(batch: Batch, step: Step, draw: int, first: int, width: int) -> None:
    """Point the step's outputs, from `first` on, at one row of the drawn negatives."""
    for k in range(batch.negatives.shape[1]):
        keep_rolled()
        step.outputs[first + k] = batch.negatives[draw, k] * width
        step.coming[first + k] = batch.negatives[draw + 1, k] * width


@inner_kernel
def _mask_target(
    batch: Batch, step: Step, draw: int, first: int, member: int, target: int, rate: np.float32
) -> None:
    """Set a member's rate for each negative: 0 if that is the member's own target."""
    for k in range(batch.negatives.shape[1]):
        keep_rolled()
        step.rates[(first + k) * GROUP + member] = rate * (batch.negatives[draw, k] != target)


@inner_kernel
def _list_context(batch: Batch, vectors: Ints, centre: int, places: Ints, weights: Ints) -> int:
    """Fill in each context word's offset and its number of input rows; return how many."""
    count = 0
    for position in range(batch.first[centre], batch.last[centre] + 1, GROUP):
        keep_rolled()
        places[count] = row_cache.place_of(batch.cache, vectors, position)
        weights[count] = batch.cache.row_counts[position]
        count += position != centre
    return count


@inner_kernel
def _context_mean(
    model: Parameters,
    batch: Batch,
    step: Step,
    vectors: Ints,
    centre: int,
    places: Ints,
    count: int,
    weights: Ints,
) -> np.float32:
    """Store h = Σ weightₖ vectorₖ / Σ weightₖ, and return the logit h · output[centre]."""
    width, member, rows = vectors.shape[1], centre % GROUP, 0
    for k in range(np.uint64(count)):
        keep_rolled()
        rows += weights[k]
    share, logit = LARGEST / max(rows, 1), no_products()
    for k in range(np.uint64(count)):
        keep_rolled()
        weights[k] = int(weights[k] * share + 0.5)
    target = batch.words[centre] * width
    for at in range(0, width, WIDTH):
        prefetch_next(step.queue)
        mean = splat(0)
        for k in range(np.uint64(count)):
            keep_rolled()
            mean += splat(weights[k]) * load(vectors, places[k] + at)
        store(vectors, step.hidden[member] + at, mean)
        store(vectors, step.gradients[member] + at, splat(0))
        logit += products(mean, load(model.outputs, target + at))
    return np.float32(total(as_floats(logit)))


@inner_kernel
def _apply_gradient(
    model: Parameters,
    batch: Batch,
    step: Step,
    vectors: Ints,
    centre: int,
    places: Ints,
    count: int,
    error: int,
) -> None:
    """context += gradient + error · output[centre], and output[centre] += error · h."""
    width, member = vectors.shape[1], centre % GROUP
    target = batch.words[centre] * width
    coming = batch.words[min(centre + 2 * GROUP, len(batch.words) - 1)] * width
    scale, bits = splat(error), splat(step.rounding.extra_bits)
    dither = load(step.rounding.dithers, dither_at(centre))
    for at in range(0, width, WIDTH):
        prefetch_next(step.queue)
        prefetch(model.outputs, coming + at)
        prefetch(model.outputs, coming + at + LINE)
        output, hidden = load(model.outputs, target + at), load(vectors, step.hidden[member] + at)
        store(model.outputs, target + at, output + (dither + scale * hidden >> bits))
        gradient = load(vectors, step.gradients[member] + at) + (dither + scale * output >> bits)
        for k in range(np.uint64(count)):
            keep_rolled()
            store(vectors, places[k] + at, load(vectors, places[k] + at) + gradient)
