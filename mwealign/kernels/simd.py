"""SIMD vectors of floats, as single values inside kernels.

numba vectorises a loop only behind checks for overlap and leftovers, which on a 300-float row
cost as much as the arithmetic. These are plain LLVM vectors, so they run on any CPU.

They come in two sizes: `WIDTH` floats, and `NARROW`, one register.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from mwealign.kernels.intrinsics import call, compiles_for, machine_code, picked, pointer_to, repeat

WIDTH = 32
NARROW = 16 if compiles_for("avx512bw") else 8

_FLOAT, _INT32 = ir.FloatType(), ir.IntType(32)


class Vector(types.Type):  # type: ignore[misc]
    """numba's type for `count` elements. Each subclass has its own operators."""

    element: Any

    def __init_subclass__(cls) -> None:
        register_model(cls)(
            lambda manager, type_: models.PrimitiveModel(
                manager, type_, ir.VectorType(cls.element, type_.count)
            )
        )

    def __init__(self, count: int) -> None:
        super().__init__(name=f"{self.element}x{count}")
        self.count = count


class FloatVector(Vector):
    element = _FLOAT


def _sources(count: int) -> tuple[Any, Any, Any]:
    """Define `load`, `load_integers` and `splat` for vectors of `count` floats."""
    vector = ir.VectorType(_FLOAT, count)

    def read(builder: Any, data: Any, index: Any, element: Any) -> Any:
        return builder.load(
            pointer_to(builder, data, index, ir.VectorType(element, count)), align=2
        )

    def load(builder: Any, data: Any, index: Any) -> Any:
        """The numbers from flat `index` on, of a contiguous float32 array."""
        return read(builder, data, index, _FLOAT)

    def load_integers(builder: Any, data: Any, index: Any) -> Any:
        """Like `load`, from an array of signed integers."""
        return builder.sitofp(read(builder, data, index, data.type.pointee), vector)

    def splat(builder: Any, value: Any) -> Any:
        """A vector with this float in every element."""
        if value.type != _FLOAT:
            value = builder.fptrunc(value, _FLOAT)
        return repeat(builder, value, count)

    define = machine_code(FloatVector(count))
    return define(load), define(load_integers), define(splat)


load, load_integers, splat = _sources(WIDTH)
load_narrow, _, splat_narrow = _sources(NARROW)


@machine_code(FloatVector(WIDTH))
def load_first(builder: Any, data: Any, index: Any, count: Any) -> Any:
    """A vector of `count` floats from flat `index` on, followed by zeros."""
    vector, numbers = ir.VectorType(_FLOAT, WIDTH), ir.VectorType(_INT32, WIDTH)
    limit = repeat(builder, builder.trunc(count, _INT32), WIDTH)
    wanted = builder.icmp_signed("<", numbers(list(range(WIDTH))), limit)
    name, place = f"llvm.masked.load.v{WIDTH}f32.p0", pointer_to(builder, data, index, vector)
    return call(builder, name, vector, place, _INT32(4), wanted, vector(None))


@machine_code(types.none)
def store(builder: Any, data: Any, index: Any, values: Any) -> None:
    """Write a vector into an array of its elements' type, from flat `index` on."""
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

    def added(left: Any, right: Any, first: list[int], second: list[int]) -> Any:
        return builder.fadd(
            picked(builder, left, right, first), picked(builder, left, right, second)
        )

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


def define_operator(function: Any, kind: type[Vector], emit: Any) -> None:
    """Let kernels call `function` on two vectors of one kind and size."""

    def type_call(left: Any, right: Any) -> Any:
        return left if isinstance(left, kind) and left == right else None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return emit(builder, *arguments)

    type_callable(function)(lambda context: type_call)
    lower_builtin(function, kind, kind)(generate)


def _arithmetic(instruction: str) -> Any:
    return lambda builder, *operands: getattr(builder, instruction)(*operands, flags=("contract",))


def _choosing(comparison: str) -> Any:
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(comparison, a, b), a, b)


def lesser(left: Any, right: Any) -> Any:
    """min(leftᵢ, rightᵢ) for each element; rightᵢ where either is NaN."""


def larger(left: Any, right: Any) -> Any:
    """max(leftᵢ, rightᵢ) for each element; rightᵢ where either is NaN."""


define_operator(operator.add, FloatVector, _arithmetic("fadd"))
define_operator(operator.iadd, FloatVector, _arithmetic("fadd"))
define_operator(operator.sub, FloatVector, _arithmetic("fsub"))
define_operator(operator.mul, FloatVector, _arithmetic("fmul"))
define_operator(operator.truediv, FloatVector, _arithmetic("fdiv"))
define_operator(lesser, FloatVector, _choosing("<"))
define_operator(larger, FloatVector, _choosing(">"))
