"""Exact top-k that computes few products in full.

Every product is first estimated in 8 bits. The estimate is off by at most the two vectors'
rounding errors (Cauchy-Schwarz), so a pair whose estimate plus that margin cannot enter a top k
is skipped, and the others are computed in float32.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mwealign.runtime.arrays import Floats, Ints
from mwealign.runtime.intrinsics import lowest_bit
from mwealign.runtime.kernels import inner_kernel, kernel
from mwealign.runtime.lanes import greater, load, load_shorts, splat
from mwealign.runtime.progress import progress
from mwealign.runtime.threads import ordered_map, thread_count
from mwealign.search.tiles import COLUMNS, ROWS, multiply_tile, pack_columns, pack_rows, quantize

_PART_VECTORS = 1 << 14  # of one job, on each side
_ROW_TILES_IN_CACHE = 40
_FLOAT32_SLACK = 1e-5


class Side(NamedTuple):
    """The vectors of one side, and the best partners found for each so far, the worst first."""

    vectors: Floats
    tiles: Ints
    scales: Floats
    margins: Floats
    best: Floats
    partners: Ints
    bars: Floats  # the score to beat; infinite where no partners are wanted


def top_k_both_ways(
    queries: Floats, candidates: Floats, k: int, reverse_k: int, bias: Floats, threads: int | None
) -> tuple[Side, Side]:
    """In one pass, each query's k best `query · candidate + bias`, and each candidate's best."""
    rows, columns = _side(queries, k, ROWS), _side(candidates, reverse_k, COLUMNS)
    bias = np.pad(bias, (0, len(columns.bars) - len(bias)), constant_values=-np.inf)

    # In a round each job has its own part of both sides, so no two threads touch the same best.
    threads = thread_count(threads)
    parts = threads * -(-len(queries) // (_PART_VECTORS * threads))
    row_parts, column_parts = (
        list(pairwise(len(side.tiles) * part // parts for part in range(parts + 1)))
        for side in (rows, columns)
    )
    with progress("searching", parts * parts) as advance:
        for shift in range(parts):
            jobs = zip(row_parts, column_parts[shift:] + column_parts[:shift], strict=True)
            for _ in ordered_map(lambda job: _search(rows, columns, bias, *job), jobs, threads):
                advance(1)
    return rows, columns


def _side(vectors: Floats, k: int, tile: int) -> Side:
    rounded = quantize(vectors, tile)
    tiles = (pack_rows if tile == ROWS else pack_columns)(rounded.codes)
    # |x·y - x̂·ŷ| <= |e| + |f| + |e||f|, and |e||f| <= (|e|² + |f|²) / 2
    margins = (rounded.errors + rounded.errors**2 / 2 + _FLOAT32_SLACK).astype(np.float32)
    bars = np.full(len(margins), np.inf, np.float32)
    bars[: len(vectors) if k else 0] = -np.inf
    best = np.full((len(vectors), k), -np.inf, np.float32)
    vectors = np.ascontiguousarray(vectors).view()
    vectors.flags.writeable = (
        False  # as a memory-mapped one is, so that one compilation serves both
    )
    return Side(vectors, tiles, rounded.scales, margins, best, np.zeros(best.shape, np.int32), bars)


@kernel
def _search(
    rows: Side,
    columns: Side,
    bias: Floats,
    row_tiles: tuple[int, int],
    column_tiles: tuple[int, int],
) -> None:
    products = np.empty((ROWS, COLUMNS), np.int16)
    pairs = rows.tiles.shape[1]
    for first in range(row_tiles[0], row_tiles[1], _ROW_TILES_IN_CACHE):
        for column_tile in range(column_tiles[0], column_tiles[1]):
            column_at = column_tile * (pairs + 1) * COLUMNS
            for row_tile in range(first, min(first + _ROW_TILES_IN_CACHE, row_tiles[1])):
                multiply_tile(
                    rows.tiles, row_tile * pairs * ROWS, columns.tiles, column_at, pairs, products
                )
                _screen(rows, columns, bias, row_tile * ROWS, column_tile * COLUMNS, products)


@inner_kernel
def _screen(
    rows: Side, columns: Side, bias: Floats, first_row: int, first_column: int, products: Ints
) -> None:
    for row in range(first_row, min(first_row + ROWS, len(rows.vectors))):
        estimate = load_shorts(products, (row - first_row) * COLUMNS) * splat(rows.scales[row])
        margin = splat(rows.margins[row]) + load(columns.margins, first_column)
        ceiling = estimate * load(columns.scales, first_column) + margin
        hopeful = greater(ceiling + load(bias, first_column), splat(rows.bars[row]))
        hopeful |= greater(ceiling, load(columns.bars, first_column))
        while hopeful:
            _compare(rows, columns, bias, row, first_column + lowest_bit(hopeful))
            hopeful &= hopeful - 1


@inner_kernel
def _compare(rows: Side, columns: Side, bias: Floats, row: int, column: int) -> None:
    product = np.float32(0)
    for d in range(rows.vectors.shape[1]):
        product += rows.vectors[row, d] * columns.vectors[column, d]
    if product + bias[column] > rows.bars[row]:
        _insert(rows, row, product + bias[column], column)
    if product > columns.bars[column]:
        _insert(columns, column, product, row)


@inner_kernel
def _insert(side: Side, owner: int, score: np.float32, partner: int) -> None:
    place = 0
    while place + 1 < side.best.shape[1] and side.best[owner, place + 1] < score:
        side.best[owner, place] = side.best[owner, place + 1]
        side.partners[owner, place] = side.partners[owner, place + 1]
        place += 1
    side.best[owner, place], side.partners[owner, place] = score, partner
    side.bars[owner] = side.best[owner, 0]
