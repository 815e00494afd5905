"""SIMD vectors of 16-bit integers, which stand for fixed-point numbers inside kernels.

A register holds twice as many of them as of floats, and they are stored as they are computed with.
Sums saturate. The sizes are `WIDTH`, two cache lines, and `NARROW`, one register.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types

from mwealign.kernels import simd
from mwealign.kernels.intrinsics import call, compiles_for, machine_code, picked, pointer_to, repeat
from mwealign.kernels.simd import Vector, define_operator

WIDTH, LINE, NARROW = 64, 32, 2 * simd.NARROW
LARGEST = 2**15 - 1  # and, as a factor, just under 1

_INT16, _INT32, _FLOAT = ir.IntType(16), ir.IntType(32), ir.FloatType()
_X86_NAMES = {16: "llvm.x86.avx2.{}", 32: "llvm.x86.avx512.{}.512"}


class _Shorts(Vector):
    element = _INT16


class _Sums(Vector):
    element = _INT32


def _sources(count: int) -> tuple[Any, Any, Any]:
    """Define `load`, `splat` and `no_products` for vectors of `count` numbers."""
    vector = ir.VectorType(_INT16, count)

    def load(builder: Any, data: Any, index: Any) -> Any:
        """The numbers from flat `index` on, of a contiguous int16 array."""
        return builder.load(pointer_to(builder, data, index, vector), align=2)

    def splat(builder: Any, value: Any) -> Any:
        """A vector with this integer in every element."""
        return repeat(builder, builder.trunc(value, _INT16), count)

    def no_products(builder: Any) -> Any:
        """Zeros, to which `products` can be added."""
        return ir.VectorType(_INT32, count // 2)(None)

    define = machine_code(_Shorts(count))
    return define(load), define(splat), machine_code(_Sums(count // 2))(no_products)


load, splat, no_products = _sources(WIDTH)
load_narrow, splat_narrow, no_products_narrow = _sources(NARROW)


@machine_code(types.none)
def store_factors(builder: Any, data: Any, index: Any, floats: Any) -> None:
    """Write floats within ±`LARGEST` to an int32 array, each twice, for `load_factor`."""
    vector = ir.VectorType(_INT32, floats.type.count)
    name = f"llvm.rint.v{vector.count}f32"
    whole = builder.fptosi(call(builder, name, floats.type, floats), vector)
    high = builder.shl(whole, vector([16] * vector.count))
    twice = builder.or_(high, builder.lshr(high, vector([16] * vector.count)))
    builder.store(twice, pointer_to(builder, data, index, vector), align=4)


@machine_code(_Shorts(NARROW))
def load_factor(builder: Any, data: Any, index: Any) -> Any:
    """One stored factor in every element. Spreading 32 bits, unlike 16, costs only the load."""
    pairs = repeat(builder, builder.load(builder.gep(data, [index])), NARROW // 2)
    return builder.bitcast(pairs, ir.VectorType(_INT16, NARROW))


@machine_code(lambda left, right: _Sums(left.count // 2))
def products(builder: Any, left: Any, right: Any) -> Any:
    """left₂ᵢ right₂ᵢ + left₂ᵢ₊₁ right₂ᵢ₊₁, in 32 bits."""
    if compiles_for("avx2"):
        name = "pmadd.wd" if NARROW == 16 else "pmaddw.d"
        return _by_register(builder, name, ir.VectorType(_INT32, NARROW // 2), left, right)
    wide = _wide_product(builder, left, right)
    return builder.add(*(picked(builder, wide, wide, range(n, wide.type.count, 2)) for n in (0, 1)))


@machine_code(lambda sums: simd.FloatVector(sums.count))
def as_floats(builder: Any, sums: Any) -> Any:
    return builder.sitofp(sums, ir.VectorType(_FLOAT, sums.type.count))


def _scaled(builder: Any, values: Any, factors: Any) -> Any:
    """round(value · factor / 2¹⁵)."""
    if compiles_for("avx2"):
        return _by_register(builder, "pmul.hr.sw", ir.VectorType(_INT16, NARROW), values, factors)
    wide, count = _wide_product(builder, values, factors), values.type.count
    rounded = builder.add(wide, wide.type([1 << 14] * count))
    return builder.trunc(builder.ashr(rounded, wide.type([15] * count)), values.type)


def _wide_product(builder: Any, left: Any, right: Any) -> Any:
    wide = ir.VectorType(_INT32, left.type.count)
    return builder.mul(builder.sext(left, wide), builder.sext(right, wide))


def _by_register(builder: Any, instruction: str, result: Any, *operands: Any) -> Any:
    """An x86 instruction on each register of the operands. LLVM would not choose it itself."""
    name, parts = _X86_NAMES[NARROW].format(instruction), []
    for first in range(0, operands[0].type.count, NARROW):
        registers = (picked(builder, each, each, range(first, first + NARROW)) for each in operands)
        parts.append(call(builder, name, result, *registers))
    while len(parts) > 1:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        parts = [picked(builder, a, b, range(2 * a.type.count)) for a, b in pairs]
    return parts[0]


def _saturating(name: str) -> Any:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        return call(builder, f"llvm.{name}.sat.v{left.type.count}i16", left.type, left, right)

    return emit


for _add in (operator.add, operator.iadd):
    define_operator(_add, _Shorts, _saturating("sadd"))
    define_operator(_add, _Sums, lambda builder, left, right: builder.add(left, right))
define_operator(operator.sub, _Shorts, _saturating("ssub"))
define_operator(operator.mul, _Shorts, _scaled)
define_operator(operator.rshift, _Shorts, lambda builder, left, right: builder.ashr(left, right))
