"""Choosing where the heavy arithmetic runs."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any

from mwealign.errors import MwealignError, UsageError
from mwealign.extras import import_extra

CPU = "cpu"  # our own kernels; `cpu:0` is the CPU through torch

_NAME = re.compile(r"(cpu|cuda)(?::(0|[1-9]\d?))?")
_current = ContextVar("device", default=CPU)


def parse_device(name: str) -> tuple[str, int]:
    """`cuda:1` as `("cuda", 1)`."""
    if not (parsed := _NAME.fullmatch(name)):
        raise UsageError(f"device must be cpu, cuda or cuda:N, not {name!r}")
    return parsed[1], int(parsed[2] or 0)


def check_device(name: str) -> str:
    """Fail now, not after the work, if the device cannot be used."""
    kind, number = parse_device(name)
    if name != CPU:
        torch = import_extra("torch", f"the device {name}", "torch")
        if kind == "cuda" and number >= (found := torch.cuda.device_count()):
            raise MwealignError(
                f"cannot use {name}: torch {torch.__version__} finds {found} CUDA devices"
            )
    return name


@contextmanager
def computing_on(name: str) -> Iterator[None]:
    """Within the block, searches and taggers run on the device."""
    token = _current.set(name)
    try:
        yield
    finally:
        _current.reset(token)


def current_device() -> str:
    return _current.get()


def fast_products(device: Any) -> AbstractContextManager[Any]:
    """A context in which matrix products are 16-bit, if the device does those natively."""
    import torch

    context: AbstractContextManager[Any]
    if device.type == "cuda":
        with torch.cuda.device(device):  # torch asks the current device, which may be another
            native = torch.cuda.is_bf16_supported(including_emulation=False)
            context = torch.autocast(device.type, torch.bfloat16, native)
    else:
        native = torch.cpu.get_capabilities().get("avx512_bf16", False)
        context = torch.autocast(device.type, torch.bfloat16, native)
    return context
