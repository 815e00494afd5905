"""How hot loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Not all of fastmath: the kernels must still see NaN and infinity.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "reassoc"}}


def kernel(function: Function) -> Function:
    """Compile `function` on first use, and keep the machine code for later processes."""
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # numba found no writable folder for its cache
        return cast(Function, numba.njit(**_OPTIONS)(function))


def inner_kernel(function: Function) -> Function:
    """Compile a step of a kernel. It may not allocate, and so pays for no reference counting."""
    return cast(Function, numba.njit(_nrt=False, forceinline=True, **_OPTIONS)(function))
