"""A vector for each phrase from the words around it: à la carte (Khodak et al., 2018).

The mean of the surrounding words is taken through a linear map, which is fitted so that it gives
single words their own vectors back. All this is done in the space's main dimensions.
"""

import numpy as np
from threadpoolctl import threadpool_limits

from mwealign.kernels.arrays import (
    Floats,
    Ints,
    aligned_zeros,
    directions_in_8_bits,
    nonzero_rows,
    normalize,
)
from mwealign.kernels.compiling import kernel
from mwealign.kernels.simd import WIDTH, load_integers, splat, store
from mwealign.parallel.threads import ordered_map
from mwealign.phrases.ngrams import Counted
from mwealign.phrases.stream import prefetch_around

CONTEXT_DIMENSIONS = 128

_WINDOW, _RIDGE, _PRIOR = 8, 3.0, 0.5
_FITTED_WORDS, _BASIS_WORDS, _PHRASES_AT_ONCE = 40_000, 30_000, 1 << 13


def main_dimensions(vectors: Floats) -> Floats:
    """Orthonormal rows that span most of the frequent words' vectors."""
    frequent = vectors[:_BASIS_WORDS]
    _, axes = np.linalg.eigh((frequent.T @ frequent).astype(np.float64))
    return np.ascontiguousarray(axes[:, ::-1][:, :CONTEXT_DIMENSIONS].T, np.float32)


def context_vectors(
    ids: Ints,
    counted: Counted,
    token_rows: Ints,
    words: Floats,
    weights: Floats,
    own_rows: Ints,
    threads: int | None,
) -> Ints:
    """Each phrase's direction, in 8 bits.

    `words` and `weights` are by row. `token_rows` gives each token's row, and `own_rows` that of
    each phrase that is a single word; both are negative where there is none.
    """
    # In 8 bits, since fetching the rows is most of the work.
    rounded = aligned_zeros(len(words), CONTEXT_DIMENSIONS, np.int8)
    rounded[:, : words.shape[1]] = directions_in_8_bits(words)
    scales = weights * np.abs(words).max(axis=1)

    def sums(phrases: Ints) -> Floats:
        samples = counted.only(phrases)
        found = _sums(
            ids, token_rows, rounded, scales, samples.positions, samples.offsets, samples.lengths
        )
        return normalize(found[:, : words.shape[1]])

    known = np.flatnonzero(own_rows >= 0)
    known = known[np.argsort(-counted.counts[known], kind="stable")[:_FITTED_WORDS]]
    seen = sums(known)
    centre: Floats = seen.sum(axis=0) / np.float32(max(len(known), 1))
    seen, identity = normalize(seen - centre), np.eye(words.shape[1], dtype=np.float32)
    moments = seen.T @ words[own_rows[known]] + _RIDGE * _PRIOR * identity
    mapping = np.linalg.solve(seen.T @ seen + _RIDGE * identity, moments)

    def codes(first: int) -> Ints:
        found = sums(np.arange(first, min(first + _PHRASES_AT_ONCE, len(own_rows))))
        return directions_in_8_bits((found - nonzero_rows(found)[:, None] * centre) @ mapping)

    with threadpool_limits(1):
        return np.concatenate(
            [*ordered_map(codes, range(0, len(own_rows), _PHRASES_AT_ONCE), threads)]
        )


@kernel
def _sums(
    ids: Ints,
    rows: Ints,
    words: Ints,
    scales: Floats,
    positions: Ints,
    offsets: Ints,
    lengths: Ints,
) -> Floats:
    """The sum of the words within `_WINDOW` tokens of each phrase's occurrences."""
    sums = np.empty((len(lengths), CONTEXT_DIMENSIONS), np.float32)
    near = np.empty(2 * _WINDOW * np.diff(offsets).max() + 1 if len(lengths) else 0, np.int64)
    for phrase, length in enumerate(lengths):
        count = 0
        for sample in range(offsets[phrase], offsets[phrase + 1]):
            prefetch_around(ids, positions, sample)
            start = positions[sample]
            for position in range(max(start - _WINDOW, 0), min(start + length + _WINDOW, len(ids))):
                near[count] = row = rows[np.uint32(ids[np.uint64(position)])]
                count += (row >= 0) & ((position < start) | (position >= start + length))
        for at in range(0, CONTEXT_DIMENSIONS, WIDTH):
            summed = splat(0.0)
            for k in range(np.uint64(count)):
                word = load_integers(words, near[k] * CONTEXT_DIMENSIONS + at)
                summed += splat(scales[np.uint64(near[k])]) * word
            store(sums, phrase * CONTEXT_DIMENSIONS + at, summed)
    return sums
