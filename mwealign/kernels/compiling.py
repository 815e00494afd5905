"""How hot loops are compiled."""

import pickle
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import numba
from numba.core import caching, event, serialize
from numba.core.runtime import rtsys

from mwealign.parallel.progress import log, on_terminal

# Not all of fastmath: the kernels must still see NaN and infinity.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "reassoc"}}


class _ChecksummedCode(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code would load, and then crash or compute nonsense."""

    def reduce(self, compiled: Any) -> tuple[int, bytes]:
        code = serialize.dumps(super().reduce(compiled))
        return zlib.crc32(code), code

    def rebuild(self, context: Any, stored: tuple[int, bytes]) -> Any:
        checksum, code = stored
        if zlib.crc32(code) != checksum:
            raise ValueError("the cached code is damaged")
        return super().rebuild(context, pickle.loads(code))


class _OptionalCache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, but a fault in reading or writing it costs only a compilation."""

    _impl_class = _ChecksummedCode

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # numba would first import all that it can compile, which takes half a second.
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile `function` on first use, and keep the machine code for later processes."""
    compiled = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # numba found no writable folder for its cache
        compiled._cache = _OptionalCache(function)
    return cast(Function, compiled)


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
