"""Dot products of 8-bit vectors, a tile at a time, at about four times float32's rate.

AVX2 multiplies 32 pairs of bytes in one instruction. The sums are kept in 16 bits and may wrap
on the way, which is harmless because vectors are scaled so that every final product fits.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from mwealign.runtime.arrays import Floats, Ints
from mwealign.runtime.intrinsics import call, compiles_for, machine_code, pointer_to, repeat
from mwealign.runtime.lanes import WIDTH

ROWS, COLUMNS = 6, WIDTH

_LIMIT = 90  # two products of a shifted row byte and a column byte must not saturate 16 bits
_MAX_LENGTH = 181.0  # √32767
_VECTORS_AT_ONCE = 1 << 13

_SHORTS = ir.VectorType(ir.IntType(16), 16)
_BYTES = ir.VectorType(ir.IntType(8), 32)


def supported() -> bool:
    return compiles_for("avx2")


@dataclass(frozen=True)
class Quantized:
    """Vectors as `scales * codes`, each off by a vector of length `errors`."""

    codes: Ints
    scales: Floats
    errors: Floats


def quantize(vectors: Floats, multiple: int) -> Quantized:
    """Round vectors of at most unit length, padding with zeros to a `multiple` of rows."""
    size, dim = vectors.shape
    padded = -(-size // multiple) * multiple
    codes = np.zeros((padded, dim + dim % 2), np.int8)
    scales, errors = np.zeros(padded, np.float32), np.zeros(padded, np.float32)
    smallest_scale = 1 / (_MAX_LENGTH - np.sqrt(dim) / 2)  # rounding adds at most √dim / 2
    for first in range(0, size, _VECTORS_AT_ONCE):
        part = slice(first, min(first + _VECTORS_AT_ONCE, size))
        block = vectors[part]
        scales[part] = np.maximum(np.abs(block).max(axis=1) / _LIMIT, smallest_scale)
        codes[part, :dim] = rounded = np.rint(block / scales[part, None])
        errors[part] = np.linalg.norm(block - rounded * scales[part, None], axis=1)
    return Quantized(codes, scales, errors)


def pack_rows(codes: Ints) -> Ints:
    """Tiles of (pair of dimensions, row): bytes made unsigned, each pair doubled to 32 bits."""
    pairs = (codes.view(np.uint8) + np.uint8(_LIMIT)).view(np.uint16)
    tiles = pairs.reshape(-1, ROWS, pairs.shape[1]).transpose(0, 2, 1)
    return (np.ascontiguousarray(tiles, np.uint32) * np.uint32(0x10001)).view(np.int32)


def pack_columns(codes: Ints) -> Ints:
    """Tiles of (pair of dimensions, column), led by the sums that undo the rows' shift."""
    corrections = (codes.sum(axis=1, dtype=np.int64) * -_LIMIT).astype(np.int16)
    pairs = np.column_stack([corrections, codes.view(np.int16)])
    return np.ascontiguousarray(pairs.reshape(-1, COLUMNS, pairs.shape[1]).transpose(0, 2, 1))


@machine_code(types.none)
def multiply_tile(
    builder: Any, rows: Any, row_at: Any, columns: Any, column_at: Any, pairs: Any, products: Any
) -> None:
    """Fill `products`, ROWS x COLUMNS of int16, from the packed tiles at two flat offsets."""

    def offset(base: Any, step: Any, stride: int, extra: int) -> Any:
        return builder.add(
            builder.add(base, builder.mul(step, step.type(stride))), step.type(extra)
        )

    def column_halves(step: Any, lead: int) -> list[Any]:
        places = (offset(column_at, step, COLUMNS, lead + half) for half in (0, 16))
        return [builder.load(pointer_to(builder, columns, at, _SHORTS), align=2) for at in places]

    corrections = column_halves(pairs.type(0), 0)
    sums = [cgutils.alloca_once_value(builder, half) for half in corrections * ROWS]
    with cgutils.for_range(builder, pairs) as loop:
        halves = [builder.bitcast(half, _BYTES) for half in column_halves(loop.index, COLUMNS)]
        for row in range(ROWS):
            pair = builder.load(builder.gep(rows, [offset(row_at, loop.index, ROWS, row)]))
            spread = builder.bitcast(repeat(builder, pair, 8), _BYTES)
            for half, summed in zip(halves, sums[2 * row :], strict=False):
                product = call(builder, "llvm.x86.avx2.pmadd.ub.sw", _SHORTS, spread, half)
                builder.store(builder.add(builder.load(summed), product), summed)
    for place, summed in enumerate(sums):
        target = pointer_to(builder, products, pairs.type(16 * place), _SHORTS)
        builder.store(builder.load(summed), target, align=2)
