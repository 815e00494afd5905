"""The weights while they train: 16-bit fixed-point numbers within ±16.

An update is summed with some extra bits, and then rounded at random, so that updates of less than
one unit still add up. A weight stops at the end of the range.
"""

import math
from typing import NamedTuple

import numpy as np

from mwealign.kernels.arrays import Floats, Ints
from mwealign.kernels.compiling import inner_kernel
from mwealign.kernels.fixed_point import LARGEST, WIDTH

ONE = 1 << 11

_DITHERS, _MAX_EXTRA_BITS = 1 << 9, 10
_DIVERGED_SHARE = 0.05


class Parameters(NamedTuple):
    """The input and output matrices that training changes, and which rows make up a word."""

    inputs: Ints
    outputs: Ints
    input_rows: Ints  # each word's own row and n-gram rows, word after word
    input_offsets: Ints


class Rounding(NamedTuple):
    """An update is `(dither + Σ factor · weight) >> extra_bits`, with factors made to suit."""

    extra_bits: int
    dithers: Ints  # spread evenly below 2 ** extra_bits

    @staticmethod
    def for_rate(rate: float, random: np.random.Generator) -> Rounding:
        """As many extra bits as keep every factor under 1."""
        bits = min(max(math.floor(-math.log2(rate)), 0), _MAX_EXTRA_BITS)
        evenly = np.arange(_DITHERS) * (1 << bits) // _DITHERS
        return Rounding(bits, np.resize(random.permutation(evenly), _DITHERS + WIDTH).astype("i2"))

    def factor(self, rate: float) -> np.float32:
        return np.float32(rate * LARGEST * (1 << self.extra_bits))


@inner_kernel
def dither_at(counter: int) -> int:
    """Where in `Rounding.dithers` a step takes its vector."""
    return counter * 37 & _DITHERS - 1


def as_floats(rows: Ints) -> Floats:
    return np.multiply(rows, 1 / ONE, dtype=np.float32)


def has_diverged(rows: Ints) -> bool:
    """Whether many weights are at either end of their range."""
    return bool(
        np.count_nonzero((rows == LARGEST) | (rows == ~LARGEST)) > _DIVERGED_SHARE * rows.size
    )
