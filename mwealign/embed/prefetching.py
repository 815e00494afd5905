"""Asking for input rows before they are needed, one at a time between pieces of arithmetic.

A core waits once it has some twenty cache lines under way, so asking for many at once gains little.
"""

from typing import NamedTuple

import numpy as np

from mwealign.kernels.arrays import Ints
from mwealign.kernels.compiling import inner_kernel
from mwealign.kernels.fixed_point import LINE, WIDTH
from mwealign.kernels.intrinsics import prefetch

_NEXT, _LAST = 0, 1
_LEAST_LEAD, _MOST_LEAD = 2, 10  # in tokens


class RowQueue(NamedTuple):
    """The rows of a matrix that a batch will load, and how far they have been asked for."""

    matrix: Ints
    rows: Ints
    starts: Ints  # each token's first place in `rows`; a last one is their end
    places: np.ndarray  # the next to ask for, and the last that may be

    @staticmethod
    def of(matrix: Ints, rows: Ints, starts: Ints) -> RowQueue:
        return RowQueue(matrix, rows, starts, np.zeros(2, np.uint32))


@inner_kernel
def move_to(queue: RowQueue, position: int) -> None:
    """Take note that this token is loading, and ask for whatever is due at once."""
    end = len(queue.starts) - 1
    queue.places[_LAST] = min(queue.starts[min(position + _MOST_LEAD, end)], len(queue.rows) - 1)
    due = min(queue.starts[min(position + _LEAST_LEAD, end)], queue.places[_LAST])
    while queue.places[_NEXT] < due:
        prefetch_next(queue)


@inner_kernel
def prefetch_next(queue: RowQueue) -> None:
    """At the end of the lead, this asks for the same row again, which is cheaper than a branch."""
    place, width = queue.places[_NEXT], queue.matrix.shape[1]
    queue.places[_NEXT] = min(place + np.uint32(1), queue.places[_LAST])
    start = queue.rows[place] * width
    for at in range(0, width, WIDTH):
        prefetch(queue.matrix, start + at)
        prefetch(queue.matrix, start + at + LINE)
