"""Libraries that only some users need."""

from importlib import import_module
from types import ModuleType

from mwealign.errors import MwealignError


def import_extra(module: str, purpose: str, packages: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise MwealignError(f"{purpose} needs {module}: pip install {packages}") from None


def require_neural_extra(purpose: str) -> None:
    for module in ("torch", "transformers"):
        import_extra(module, purpose, "torch transformers")
