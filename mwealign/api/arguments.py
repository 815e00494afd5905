"""Checks that several commands' arguments share."""

from collections.abc import Mapping
from typing import TypeVar

from mwealign.runtime.errors import UsageError
from mwealign.text.languages import language_code

Value = TypeVar("Value")


def by_language(given: Mapping[str, Value]) -> dict[str, Value]:
    """`given` under standard language codes."""
    standard = {language_code(language): value for language, value in given.items()}
    if len(standard) < len(given):
        raise UsageError(f"{', '.join(given)} name the same language twice")
    return standard


def require_two_languages(given: Mapping[str, object]) -> None:
    if len(given) < 2:
        raise UsageError("give at least two languages, as in: en=FILE de=FILE")
