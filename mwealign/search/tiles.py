"""Dot products of 8-bit vectors, a tile at a time, at about four times float32's rate.

AVX2 and plain AVX-512 multiply pairs of bytes and sum them in 16 bits. The sums may wrap on the
way, which is harmless because vectors are scaled so that every final product fits. AVX-512 VNNI
takes bytes in fours and sums in 32 bits, which allows finer rounding.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from mwealign.kernels.arrays import Floats, Ints
from mwealign.kernels.compiling import inner_kernel, kernel
from mwealign.kernels.intrinsics import call, compiles_for, machine_code, pointer_to, repeat
from mwealign.kernels.simd import NARROW, WIDTH

_VNNI = compiles_for("avx512vnni")
_BITS = 32 * NARROW  # of a register

ROWS, COLUMNS = 12 if _BITS == 512 else 6, WIDTH
Sum: Any = np.int32 if _VNNI else np.int16

_DEPTH = np.dtype(Sum).itemsize  # dimensions multiplied at once
_LIMIT = 127 if _VNNI else 90  # in 16 bits, a sum of two products must not saturate
_MAX_LENGTH = np.sqrt(np.iinfo(Sum).max)
_SUMS = ir.VectorType(ir.IntType(8 * _DEPTH), _BITS // (8 * _DEPTH))


def supported() -> bool:
    """Whether the CPU has the instructions that `multiply_tile` needs."""
    return compiles_for("avx2")


def quantize(vectors: Floats, multiple: int) -> tuple[Ints, Floats, Floats]:
    """Vectors of at most unit length as `scales * codes`, and the length of each one's error.

    Zeros make up a `multiple` of rows.
    """
    size, dim = vectors.shape
    padded = -(-size // multiple) * multiple
    codes = np.zeros((padded, -(-dim // _DEPTH) * _DEPTH), np.int8)
    scales, errors = np.zeros((2, padded), np.float32)
    smallest_scale = 1 / (_MAX_LENGTH - np.sqrt(dim) / 2)  # rounding adds at most √dim / 2
    largest = np.maximum(vectors.max(axis=1), -vectors.min(axis=1))
    scales[:size] = np.maximum(largest / _LIMIT, smallest_scale)
    _round(vectors, scales, codes, errors)
    return codes, scales, errors


@kernel
def _round(vectors: Floats, scales: Floats, codes: Ints, errors: Floats) -> None:
    """code = round(vector / scale), and error = |vector - scale · code|."""
    for row in range(len(vectors)):
        scale, inverse, squares = scales[row], np.float32(1) / scales[row], np.float32(0)
        for d in range(vectors.shape[1]):
            code = np.rint(vectors[row, d] * inverse)
            error = vectors[row, d] - code * scale
            codes[row, d] = np.int32(code)
            squares += error * error
        errors[row] = np.sqrt(squares)


def group_rows(codes: Ints) -> Ints:
    """Codes as [row, group of dimensions]: unsigned, with 32 bits to a group."""
    groups = (codes.view(np.uint8) + np.uint8(_LIMIT)).view(f"u{_DEPTH}")
    return np.asarray(np.multiply(groups, 1 if _VNNI else 0x10001, dtype=np.uint32).view(np.int32))


@inner_kernel
def pack_rows(grouped: Ints, members: Ints, tiles: Ints) -> None:
    """Lay some grouped rows out as [tile, group of dimensions, row]."""
    for place, member in enumerate(members):
        tile, row = tiles[place // ROWS], np.uint64(place % ROWS)
        for group in range(np.uint64(grouped.shape[1])):
            tile[group, row] = grouped[np.uint64(member), group]


def pack_columns(codes: Ints) -> Ints:
    """Lay codes out as [tile, group of dimensions, column].

    Each tile starts with the sums that cancel the shift which made the rows unsigned.
    """
    corrections = (codes.sum(axis=1, dtype=np.int32) * -_LIMIT).astype(Sum)
    groups = np.column_stack([corrections, codes.view(Sum)])
    return np.ascontiguousarray(groups.reshape(-1, COLUMNS, groups.shape[1]).transpose(0, 2, 1))


@machine_code(types.none)
def multiply_tile(
    builder: Any, rows: Any, row_at: Any, columns: Any, column_at: Any, groups: Any, products: Any
) -> None:
    """Fill `products`, ROWS x COLUMNS of `Sum`, from the packed tiles at two flat offsets."""

    def offset(base: Any, step: Any, stride: int, extra: int) -> Any:
        return builder.add(
            builder.add(base, builder.mul(step, step.type(stride))), step.type(extra)
        )

    def column_registers(step: Any, lead: int) -> list[Any]:
        firsts = range(lead, lead + COLUMNS, _SUMS.count)
        places = (offset(column_at, step, COLUMNS, first) for first in firsts)
        return [builder.load(pointer_to(builder, columns, at, _SUMS), align=2) for at in places]

    corrections = column_registers(groups.type(0), 0)
    sums = [cgutils.alloca_once_value(builder, part) for part in corrections * ROWS]
    with cgutils.for_range(builder, groups) as loop:
        parts = column_registers(loop.index, COLUMNS)
        for row in range(ROWS):
            group = builder.load(builder.gep(rows, [offset(row_at, loop.index, ROWS, row)]))
            spread = repeat(builder, group, NARROW)
            for part, summed in zip(parts, sums[len(parts) * row :], strict=False):
                builder.store(_multiply_add(builder, builder.load(summed), spread, part), summed)
    for place, summed in enumerate(sums):
        target = pointer_to(builder, products, groups.type(_SUMS.count * place), _SUMS)
        builder.store(builder.load(summed), target, align=2)


def _multiply_add(builder: Any, sums: Any, unsigned: Any, signed: Any) -> Any:
    def as_vectors(element_bits: int) -> list[Any]:
        type_ = ir.VectorType(ir.IntType(element_bits), _BITS // element_bits)
        return [builder.bitcast(value, type_) for value in (unsigned, signed)]

    if _VNNI:
        # LLVM 22 takes these operands as bytes, and converts the earlier spelling itself.
        return call(builder, "llvm.x86.avx512.vpdpbusd.512", _SUMS, sums, *as_vectors(32))
    name = "llvm.x86.avx512.pmaddubs.w.512" if _BITS == 512 else "llvm.x86.avx2.pmadd.ub.sw"
    return builder.add(sums, call(builder, name, _SUMS, *as_vectors(8)))
