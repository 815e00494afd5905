"""Translate multiword expressions between languages from monolingual text alone."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mwealign.errors import MwealignError
from mwealign.version import __version__

if TYPE_CHECKING:
    from mwealign import api
    from mwealign.api import load
    from mwealign.files.memory import Texts
    from mwealign.phrases.examples import Example
    from mwealign.tokenize.spans import Span
    from mwealign.tokenize.tokenizer import Tokenizer
    from mwealign.translate.answers import Answer, Translation
    from mwealign.translate.space import Space

__all__ = [
    "Answer",
    "Example",
    "MwealignError",
    "Space",
    "Span",
    "Texts",
    "Tokenizer",
    "Translation",
    "__version__",
    "api",
    "load",
]

_MODULES = {
    "Answer": "translate.answers",
    "Example": "phrases.examples",
    "Space": "translate.space",
    "Span": "tokenize.spans",
    "Texts": "files.memory",
    "Tokenizer": "tokenize.tokenizer",
    "Translation": "translate.answers",
    "load": "api",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `--help` need not wait for numba."""
    if name == "api":
        return import_module("mwealign.api")
    if name in _MODULES:
        return getattr(import_module(f"mwealign.{_MODULES[name]}"), name)
    raise AttributeError(f"module 'mwealign' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
