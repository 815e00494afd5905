"""Finding the modules of a package, so that a new source or feature needs no list changed."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType


@cache
def modules_of(package: str) -> list[ModuleType]:
    """In the order of their names."""
    found = pkgutil.iter_modules(import_module(package).__path__, f"{package}.")
    return [import_module(module.name) for module in found]
