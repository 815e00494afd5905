"""How hot loops are compiled."""

import time
from collections.abc import Callable
from typing import Any, cast

import numba
from numba.core import event

from mwealign.runtime.progress import log, on_terminal

# Not all of fastmath: the kernels must still see NaN and infinity.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "reassoc"}}


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile `function` on first use, and keep the machine code for later processes."""
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # numba found no writable folder for its cache
        return cast(Function, numba.njit(**_OPTIONS)(function))


def inner_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a step of a kernel. It may not allocate, and so pays for no reference counting."""
    return cast(Function, numba.njit(_nrt=False, forceinline=True, **_OPTIONS)(function))


class _CompilationNotice(event.Listener):  # type: ignore[misc]
    """Says on a terminal why a first run is slow. numba compiles one function at a time."""

    def __init__(self) -> None:
        self._starts: list[float] = []

    def on_start(self, compilation: Any) -> None:
        self._starts.append(time.monotonic())

    def on_end(self, compilation: Any) -> None:
        seconds = time.monotonic() - self._starts.pop() if self._starts else 0
        package, _, module = str(compilation.data["dispatcher"].__module__).partition(".")
        if package == "mwealign" and not self._starts and seconds > 0.5 and on_terminal():
            log.info("compiled %s for this CPU in %.1f s; later runs reuse it", module, seconds)


event.register("numba:compile", _CompilationNotice())
