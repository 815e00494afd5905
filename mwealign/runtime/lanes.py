"""Thirty-two floats, a cache line of 16-bit ones, as one value inside kernels.

numba vectorises a loop only behind checks for overlap and leftovers, which on a 300-float row
cost as much as the arithmetic. These are plain LLVM vectors, so they run on any CPU.
"""

import operator
import platform
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from mwealign.runtime.intrinsics import call, compiles_for, machine_code, pointer_to, repeat

WIDTH = 32

_FLOAT = ir.FloatType()
_HALVES = ir.VectorType(ir.HalfType(), WIDTH)
_VECTOR = ir.VectorType(_FLOAT, WIDTH)
_INT32 = ir.IntType(32)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="lanes")


_LANES = _LanesType()
register_model(_LanesType)(lambda manager, type_: models.PrimitiveModel(manager, type_, _VECTOR))


def storage_type() -> type[np.floating[Any]]:
    """16-bit floats if the CPU converts them itself, else 32-bit."""
    native = compiles_for("f16c", "avx") or platform.machine().lower() in ("arm64", "aarch64")
    return np.float16 if native else np.float32


def as_storage(array: np.ndarray) -> np.ndarray:
    """The view of an array that kernels take: numba has no 16-bit float."""
    return array.view(np.uint16) if array.dtype == np.float16 else array


@machine_code(_LANES)
def load(builder: Any, data: Any, index: Any) -> Any:
    """The `WIDTH` numbers from flat `index` on, of a contiguous float32 or `as_storage` array."""
    if data.type.pointee == _FLOAT:
        return builder.load(pointer_to(builder, data, index, _VECTOR), align=4)
    return builder.fpext(builder.load(pointer_to(builder, data, index, _HALVES), align=2), _VECTOR)


@machine_code(_LANES)
def load_shorts(builder: Any, data: Any, index: Any) -> Any:
    """Like `load`, from an int16 array."""
    shorts = pointer_to(builder, data, index, ir.VectorType(ir.IntType(16), WIDTH))
    return builder.sitofp(builder.load(shorts, align=2), _VECTOR)


@machine_code(types.none)
def store(builder: Any, data: Any, index: Any, lanes: Any) -> None:
    builder.store(lanes, pointer_to(builder, data, index, _VECTOR), align=4)


@machine_code(types.none)
def store_rounded(builder: Any, data: Any, index: Any, lanes: Any, dither: Any) -> None:
    """Store into an `as_storage` array, first adding `dither` units in the last place.

    With dither spread over ±0.5, rounding is unbiased: updates too small for 16 bits still add up.
    """
    if data.type.pointee != _FLOAT:
        bits = builder.bitcast(lanes, ir.VectorType(_INT32, WIDTH))
        power_of_two = builder.bitcast(builder.and_(bits, bits.type([0x7F800000] * WIDTH)), _VECTOR)
        scale = builder.fmul(dither, _VECTOR([2.0**-10] * WIDTH))
        nudge = builder.fmul(power_of_two, scale, flags=("contract",))
        lanes = builder.fptrunc(builder.fadd(lanes, nudge, flags=("contract",)), _HALVES)
    builder.store(lanes, pointer_to(builder, data, index, lanes.type), align=2)


@machine_code(_LANES)
def splat(builder: Any, value: Any) -> Any:
    """One float in every lane."""
    if value.type != _FLOAT:
        value = builder.fptrunc(value, _FLOAT)
    return repeat(builder, value, WIDTH)


@machine_code(types.float32)
def total(builder: Any, lanes: Any) -> Any:
    name = f"llvm.vector.reduce.fadd.v{WIDTH}f32"
    return call(builder, name, _FLOAT, _FLOAT(-0.0), lanes, fastmath=("reassoc",))


@machine_code(types.int64)
def greater(builder: Any, left: Any, right: Any) -> Any:
    """A bit for each lane in which `left` is greater."""
    bits = builder.bitcast(builder.fcmp_ordered(">", left, right), ir.IntType(WIDTH))
    return builder.zext(bits, ir.IntType(64))


def _define_operator(function: Any, instruction: str) -> None:
    def type_call(left: Any, right: Any) -> Any:
        return _LANES if left == right == _LANES else None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments, flags=("contract",))

    type_callable(function)(lambda context: type_call)
    lower_builtin(function, _LANES, _LANES)(generate)


_define_operator(operator.add, "fadd")
_define_operator(operator.iadd, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
