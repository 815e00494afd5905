"""Single machine instructions that kernels need and numba lacks, and the means to define more."""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic

_INT32, _INT64 = ir.IntType(32), ir.IntType(64)


def compiles_for(*features: str) -> bool:
    """Whether numba's target is an x86 CPU with all these features."""
    _, _, enabled = cpu_target.target_context.codegen().magic_tuple()
    return {f"+{feature}" for feature in features} <= set(enabled.split(","))


def machine_code(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a kernel function of `emit(builder, *arguments)`; arrays arrive as data pointers.

    `result` is its type, or a function that gives it from the arguments' types.
    """

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            typed = zip(signature.args[0], cgutils.unpack_tuple(builder, packed[0]), strict=True)
            arguments = [
                context.make_array(type_)(context, builder, value).data
                if isinstance(type_, types.Array)
                else value
                for type_, value in typed
            ]
            return emit(builder, *arguments) or context.get_dummy_value()

        def type_call(context: Any, *arguments: Any) -> Any:
            type_ = result if isinstance(result, types.Type) else result(*arguments)
            return type_(types.StarArgTuple.from_types(arguments)), generate

        type_call.__name__ = emit.__name__
        return intrinsic(type_call)

    return define


def pointer_to(builder: Any, data: Any, index: Any, type_: Any) -> Any:
    """The address of `data[index]`, as a pointer to `type_`."""
    return builder.bitcast(builder.gep(data, [index]), type_.as_pointer())


def call(builder: Any, name: str, result: Any, *arguments: Any, **flags: Any) -> Any:
    """Call one of LLVM's built-in functions."""
    type_ = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, type_, name)
    return builder.call(function, arguments, **flags)


def repeat(builder: Any, value: Any, count: int) -> Any:
    """An LLVM vector of `count` copies of `value`."""
    empty = ir.Constant(ir.VectorType(value.type, count), ir.Undefined)
    first = builder.insert_element(empty, value, _INT32(0))
    return builder.shuffle_vector(first, empty, ir.Constant(ir.VectorType(_INT32, count), None))


def picked(builder: Any, left: Any, right: Any, indices: Sequence[int]) -> Any:
    """An LLVM vector of these elements of two others, which are numbered as one."""
    return builder.shuffle_vector(left, right, ir.VectorType(_INT32, len(indices))(list(indices)))


@machine_code(types.int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The index of the lowest set bit. `bits` must not be 0."""
    return builder.cttz(bits, cgutils.true_bit)


@machine_code(types.none)
def prefetch(builder: Any, data: Any, index: Any) -> None:
    """Start bringing the cache line of an element into the second-level cache."""
    line = pointer_to(builder, data, index, ir.IntType(8))
    call(builder, "llvm.prefetch.p0", ir.VoidType(), line, _INT32(0), _INT32(2), _INT32(1))


@machine_code(types.none)
def keep_rolled(builder: Any) -> None:
    """Keep LLVM from unrolling the loop around this: a few turns would only branch the more."""
    nothing = ir.InlineAsm(ir.FunctionType(ir.VoidType(), []), "", "", side_effect=True)
    builder.call(nothing, [], attrs=["nounwind"])


@machine_code(types.uint64)
def load_eight(builder: Any, data: Any, index: Any) -> Any:
    """Eight bytes from `index` on, the first in the lowest bits."""
    return builder.load(pointer_to(builder, data, index, _INT64), align=1)


@machine_code(types.none)
def store_eight(builder: Any, data: Any, index: Any, value: Any) -> None:
    """The reverse of `load_eight`."""
    builder.store(value, pointer_to(builder, data, index, _INT64), align=1)
