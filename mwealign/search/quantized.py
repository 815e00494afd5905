"""Exact top-k that computes few products in full.

Every product is first bounded in 8 bits, and in fewer dimensions. Rounding is off by at most the
two vectors' errors (Cauchy-Schwarz), so a pair whose bound plus that margin cannot enter a top k
is skipped, and the others are computed in float32.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from mwealign.kernels.arrays import Floats, Ints
from mwealign.kernels.compiling import inner_kernel, kernel
from mwealign.kernels.intrinsics import lowest_bit, prefetch
from mwealign.kernels.simd import WIDTH, greater, load, load_first, load_integers, splat, total
from mwealign.parallel.progress import progress
from mwealign.parallel.threads import ordered_map, thread_count
from mwealign.search.reduction import Reduction
from mwealign.search.tiles import (
    COLUMNS,
    ROWS,
    Sum,
    group_rows,
    multiply_tile,
    pack_columns,
    pack_rows,
    quantize,
)

_PART_VECTORS = 1 << 14  # the queries that one job takes
_ROWS_IN_CACHE = 384
_COLUMN_TILES_IN_CACHE = 2048 // COLUMNS
_VECTORS_AT_ONCE = 8 * ROWS * COLUMNS
_MIN_REDUCED_VECTORS = 4096
_FLOAT32_SLACK = 1e-5


class Operand(NamedTuple):
    """The queries or the candidates, and each one's best partners so far, the worst first."""

    vectors: Floats
    tiles: Ints  # the vectors in 8 bits, by `group_rows` or `pack_columns`
    scales: Floats
    margins: Floats  # how much rounding each vector can change a product
    best: Floats
    partners: Ints
    bars: Floats  # each vector's k-th best score so far; infinite if it wants no partners


def top_k_both_ways(
    queries: Floats, candidates: Floats, k: int, reverse_k: int, bias: Floats, threads: int | None
) -> tuple[Operand, Operand]:
    """In one pass, each query's k best `query · candidate + bias`, and each candidate's best."""
    rows, columns, bias = operands(queries, candidates, k, reverse_k, bias, threads)

    # In a round each job has its own part of both sides, so no two threads update one top k.
    threads = thread_count(threads)
    parts = threads * -(-len(queries) // (_PART_VECTORS * threads))
    row_parts = np.array_split(np.arange(len(queries)), parts)
    column_parts = list(pairwise(len(columns.tiles) * part // parts for part in range(parts + 1)))
    with progress("searching", parts * parts) as advance:
        for shift in range(parts):
            jobs = zip(row_parts, column_parts[shift:] + column_parts[:shift], strict=True)
            for _ in ordered_map(lambda job: search(rows, columns, bias, *job), jobs, threads):
                advance(1)
    return rows, columns


def operands(
    queries: Floats, candidates: Floats, k: int, reverse_k: int, bias: Floats, threads: int | None
) -> tuple[Operand, Operand, Floats]:
    """The first three arguments of `search`."""
    worth_reducing = min(len(queries), len(candidates)) >= _MIN_REDUCED_VECTORS
    reduction = Reduction.fit(queries, candidates) if worth_reducing else None
    rows, columns = (
        _operand(queries, k, ROWS, reduction, threads),
        _operand(candidates, reverse_k, COLUMNS, reduction, threads),
    )
    return rows, columns, np.pad(bias, (0, len(columns.bars) - len(bias)), constant_values=-np.inf)


def _operand(
    vectors: Floats, k: int, tile: int, reduction: Reduction | None, threads: int | None
) -> Operand:
    vectors = _read_only(np.ascontiguousarray(vectors))
    pack = group_rows if tile == ROWS else pack_columns

    def packed(first: int) -> tuple[Ints, Floats, Floats]:
        block = vectors[first : first + _VECTORS_AT_ONCE]
        codes, scales, errors = quantize(_read_only(reduction(block)) if reduction else block, tile)
        return pack(codes), scales, errors

    with threadpool_limits(1):
        parts = list(ordered_map(packed, range(0, len(vectors), _VECTORS_AT_ONCE), threads))
    tiles, scales, errors = map(np.concatenate, zip(*parts, strict=True))
    # |x·y - x̂·ŷ| <= |e| + |f| + |e||f|, and |e||f| <= (|e|² + |f|²) / 2
    margins = (errors + errors**2 / 2 + _FLOAT32_SLACK).astype(np.float32)
    bars = np.full(len(margins), np.inf, np.float32)
    bars[: len(vectors) if k else 0] = -np.inf
    best = np.full((len(vectors), k), -np.inf, np.float32)
    return Operand(vectors, tiles, scales, margins, best, np.zeros(best.shape, np.int32), bars)


def _read_only(vectors: Floats) -> Floats:
    """A read-only view, as memory-mapped arrays are, so that one compilation serves both."""
    view = vectors.view()
    view.flags.writeable = False
    return view


@kernel
def search(
    rows: Operand, columns: Operand, bias: Floats, members: Ints, column_tiles: tuple[int, int]
) -> None:
    """Update both top k's with all pairs of the rows in `members` and a range of tiles.

    A tile's contenders are compared after the next tile is multiplied, which leaves time to
    prefetch their vectors.
    """
    products, pairs = np.empty((ROWS, COLUMNS), Sum), np.empty((ROWS * COLUMNS, 2), np.uint32)
    groups, waiting = rows.tiles.shape[1], 0
    tiles = np.zeros((_ROWS_IN_CACHE // ROWS, groups, ROWS), np.int32)
    for start in range(column_tiles[0], column_tiles[1], _COLUMN_TILES_IN_CACHE):
        for first in range(0, len(members), _ROWS_IN_CACHE):
            block = members[first : first + _ROWS_IN_CACHE]
            pack_rows(rows.tiles, block, tiles)
            for column in range(start, min(start + _COLUMN_TILES_IN_CACHE, column_tiles[1])):
                column_at = column * (groups + 1) * COLUMNS
                for row in range(0, len(block), ROWS):
                    multiply_tile(tiles, row * groups, columns.tiles, column_at, groups, products)
                    _compare(rows, columns, bias, pairs, waiting)
                    waiting = _list_contenders(
                        rows, columns, bias, block, row, column * COLUMNS, products, pairs
                    )
    _compare(rows, columns, bias, pairs, waiting)


@inner_kernel
def _list_contenders(
    rows: Operand,
    columns: Operand,
    bias: Floats,
    members: Ints,
    first_row: int,
    first_column: int,
    products: Ints,
    pairs: np.ndarray,
) -> int:
    """List a tile's pairs with 8-bit product + both margins > a bar; return their number."""
    scales, margins = load(columns.scales, first_column), load(columns.margins, first_column)
    for_rows = margins + load(bias, first_column)
    for_columns = margins - load(columns.bars, first_column)
    count, dim = 0, columns.vectors.shape[1]
    for place in range(ROWS):
        row = np.uint64(members[np.uint64(min(first_row + place, len(members) - 1))])
        estimate = load_integers(products, place * COLUMNS) * scales
        scale, margin = splat(rows.scales[row]), rows.margins[row]
        contenders = greater(estimate * scale + for_rows, splat(rows.bars[row] - margin))
        contenders |= greater(estimate * scale + for_columns, splat(-margin))
        while contenders:
            pairs[count, 0], pairs[count, 1] = row, first_column + lowest_bit(contenders)
            count += first_row + place < len(members)
            contenders &= contenders - 1
    for column in pairs[: min(count, 8), 1]:
        for at in range(0, dim, 16):
            prefetch(columns.vectors, column * dim + at)
    return count


@inner_kernel
def _compare(rows: Operand, columns: Operand, bias: Floats, pairs: np.ndarray, count: int) -> None:
    """Compute the pairs' products in float32, and insert those that beat a bar."""
    for pair in range(count):
        row, column = pairs[pair, 0], pairs[pair, 1]
        product = _dot(rows.vectors, row, columns.vectors, column)
        if product + bias[column] > rows.bars[row]:
            _insert(rows, row, product + bias[column], column)
        if product > columns.bars[column]:
            _insert(columns, column, product, row)


@inner_kernel
def _dot(left: Floats, row: int, right: Floats, column: int) -> np.float32:
    """left[row] · right[column]."""
    dim = left.shape[1]
    whole, sums = dim // WIDTH * WIDTH, splat(0.0)
    for at in range(0, whole, WIDTH):
        sums += load(left, row * dim + at) * load(right, column * dim + at)
    rest, count = row * dim + whole, dim - whole
    sums += load_first(left, rest, count) * load_first(right, column * dim + whole, count)
    return np.float32(total(sums))


@inner_kernel
def _insert(operand: Operand, owner: int, score: np.float32, partner: int) -> None:
    """Put a partner in a vector's sorted top k, in place of the worst, and raise its bar."""
    place = 0
    while place + 1 < operand.best.shape[1] and operand.best[owner, place + 1] < score:
        operand.best[owner, place] = operand.best[owner, place + 1]
        operand.partners[owner, place] = operand.partners[owner, place + 1]
        place += 1
    operand.best[owner, place], operand.partners[owner, place] = score, partner
    operand.bars[owner] = operand.best[owner, 0]
