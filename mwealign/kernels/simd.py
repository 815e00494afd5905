"""SIMD vectors of floats, as single values inside kernels.

numba vectorises a loop only behind checks for overlap and leftovers, which on a 300-float row
cost as much as the arithmetic. These are plain LLVM vectors, so they run on any CPU.

They come in two sizes: `WIDTH` floats, a cache line of 16-bit ones, and `NARROW` floats, one
register, for loops that keep many values at hand.
"""

import operator
import platform
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from mwealign.kernels.intrinsics import call, compiles_for, machine_code, pointer_to, repeat

WIDTH = 32
NARROW = 16 if compiles_for("avx512f") else 8

_FLOAT, _HALF, _INT32 = ir.FloatType(), ir.HalfType(), ir.IntType(32)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, count: int) -> None:
        super().__init__(name=f"float32x{count}")
        self.count = count


register_model(_Vector)(
    lambda manager, type_: models.PrimitiveModel(manager, type_, ir.VectorType(_FLOAT, type_.count))
)


def storage_type() -> type[np.floating[Any]]:
    """16-bit floats if the CPU converts them itself, else 32-bit."""
    native = compiles_for("f16c", "avx") or platform.machine().lower() in ("arm64", "aarch64")
    return np.float16 if native else np.float32


def as_storage(array: np.ndarray) -> np.ndarray:
    """The view of an array that kernels take: numba has no 16-bit float."""
    return array.view(np.uint16) if array.dtype == np.float16 else array


def _sources(count: int) -> tuple[Any, Any, Any]:
    """Define `load`, `load_integers` and `splat` for vectors of `count` floats."""
    vector = ir.VectorType(_FLOAT, count)

    def read(builder: Any, data: Any, index: Any, element: Any) -> Any:
        return builder.load(
            pointer_to(builder, data, index, ir.VectorType(element, count)), align=2
        )

    def load(builder: Any, data: Any, index: Any) -> Any:
        """The numbers from flat `index` on, of a contiguous float32 or `as_storage` array."""
        if data.type.pointee == _FLOAT:
            return read(builder, data, index, _FLOAT)
        return builder.fpext(read(builder, data, index, _HALF), vector)

    def load_integers(builder: Any, data: Any, index: Any) -> Any:
        """Like `load`, from an array of signed integers."""
        return builder.sitofp(read(builder, data, index, data.type.pointee), vector)

    def splat(builder: Any, value: Any) -> Any:
        """A vector with this float in every element."""
        if value.type != _FLOAT:
            value = builder.fptrunc(value, _FLOAT)
        return repeat(builder, value, count)

    define = machine_code(_Vector(count))
    return define(load), define(load_integers), define(splat)


load, load_integers, splat = _sources(WIDTH)
load_narrow, _, splat_narrow = _sources(NARROW)


@machine_code(_Vector(WIDTH))
def load_first(builder: Any, data: Any, index: Any, count: Any) -> Any:
    """A vector of `count` floats from flat `index` on, followed by zeros."""
    vector, numbers = ir.VectorType(_FLOAT, WIDTH), ir.VectorType(_INT32, WIDTH)
    limit = repeat(builder, builder.trunc(count, _INT32), WIDTH)
    wanted = builder.icmp_signed("<", numbers(list(range(WIDTH))), limit)
    name, place = f"llvm.masked.load.v{WIDTH}f32.p0", pointer_to(builder, data, index, vector)
    return call(builder, name, vector, place, _INT32(4), wanted, vector(None))


@machine_code(types.none)
def store(builder: Any, data: Any, index: Any, values: Any) -> None:
    """Write a vector into a float32 array, from flat `index` on."""
    builder.store(values, pointer_to(builder, data, index, values.type), align=4)


@machine_code(types.none)
def store_rounded(builder: Any, data: Any, index: Any, values: Any, dither: Any) -> None:
    """Store into an `as_storage` array, first adding `dither` units in the last place.

    With dither spread over ±0.5, rounding is unbiased: updates too small for 16 bits still add up.
    """
    vector, count = values.type, values.type.count
    if data.type.pointee != _FLOAT:
        bits = builder.bitcast(values, ir.VectorType(_INT32, count))
        power_of_two = builder.bitcast(builder.and_(bits, bits.type([0x7F800000] * count)), vector)
        scale = builder.fmul(dither, vector([2.0**-10] * count))
        nudge = builder.fmul(power_of_two, scale, flags=("contract",))
        nudged = builder.fadd(values, nudge, flags=("contract",))
        values = builder.fptrunc(nudged, ir.VectorType(_HALF, count))
    builder.store(values, pointer_to(builder, data, index, values.type), align=2)


@machine_code(types.float32)
def total(builder: Any, values: Any) -> Any:
    """Σ valuesᵢ."""
    name = f"llvm.vector.reduce.fadd.v{values.type.count}f32"
    return call(builder, name, _FLOAT, _FLOAT(-0.0), values, fastmath=("reassoc",))


@machine_code(types.none)
def store_totals(builder: Any, data: Any, index: Any, *four: Any) -> None:
    """data[index + j] = Σᵢ fourⱼᵢ for four vectors, at little more than the cost of one sum."""
    count = four[0].type.count

    def picked(left: Any, right: Any, indices: list[int]) -> Any:
        return builder.shuffle_vector(left, right, ir.VectorType(_INT32, len(indices))(indices))

    def added(left: Any, right: Any, first: list[int], second: list[int]) -> Any:
        return builder.fadd(picked(left, right, first), picked(left, right, second))

    def fours(*pattern: int) -> list[int]:
        return [start + element for start in range(0, count, 4) for element in pattern]

    zipped = fours(0, count, 1, count + 1), fours(2, count + 2, 3, count + 3)
    pairs = added(four[0], four[1], *zipped), added(four[2], four[3], *zipped)
    sums = added(*pairs, fours(0, 1, count, count + 1), fours(2, 3, count + 2, count + 3))
    while (half := sums.type.count // 2) >= 4:
        sums = added(sums, sums, list(range(half)), list(range(half, 2 * half)))
    builder.store(sums, pointer_to(builder, data, index, sums.type), align=4)


@machine_code(types.int64)
def greater(builder: Any, left: Any, right: Any) -> Any:
    """A mask whose bit i is set if leftᵢ > rightᵢ."""
    bits = builder.bitcast(builder.fcmp_ordered(">", left, right), ir.IntType(left.type.count))
    return builder.zext(bits, ir.IntType(64))


def _define_operator(function: Any, emit: Any) -> None:
    def type_call(left: Any, right: Any) -> Any:
        return left if isinstance(left, _Vector) and left == right else None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return emit(builder, *arguments)

    type_callable(function)(lambda context: type_call)
    lower_builtin(function, _Vector, _Vector)(generate)


def _arithmetic(instruction: str) -> Any:
    return lambda builder, *operands: getattr(builder, instruction)(*operands, flags=("contract",))


def _choosing(comparison: str) -> Any:
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(comparison, a, b), a, b)


def lesser(left: Any, right: Any) -> Any:
    """min(leftᵢ, rightᵢ) for each element; rightᵢ where either is NaN."""


def larger(left: Any, right: Any) -> Any:
    """max(leftᵢ, rightᵢ) for each element; rightᵢ where either is NaN."""


_define_operator(operator.add, _arithmetic("fadd"))
_define_operator(operator.iadd, _arithmetic("fadd"))
_define_operator(operator.sub, _arithmetic("fsub"))
_define_operator(operator.mul, _arithmetic("fmul"))
_define_operator(operator.truediv, _arithmetic("fdiv"))
_define_operator(lesser, _choosing("<"))
_define_operator(larger, _choosing(">"))
