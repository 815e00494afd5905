"""Translate multiword expressions between languages from monolingual text alone."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mwealign.runtime.errors import MwealignError
from mwealign.version import __version__

if TYPE_CHECKING:
    from mwealign import api
    from mwealign.api import load
    from mwealign.identify.tokenizer import Tokenizer
    from mwealign.space.space import Space

__all__ = ["MwealignError", "Space", "Tokenizer", "__version__", "api", "load"]

_HOMES = {"load": "api", "Space": "space.space", "Tokenizer": "identify.tokenizer"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `--help` need not wait for numba."""
    if name == "api":
        return import_module("mwealign.api")
    if name in _HOMES:
        return getattr(import_module(f"mwealign.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'mwealign' has no attribute {name!r}")
