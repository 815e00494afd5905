"""Checks that several commands' arguments share."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from mwealign.runtime.errors import UsageError
from mwealign.text.languages import language_code, segmenters_of

if TYPE_CHECKING:
    from mwealign.text.spelling import Speller


def by_language[Value](given: Mapping[str, Value]) -> dict[str, Value]:
    """`given` under standard language codes."""
    standard = {language_code(language): value for language, value in given.items()}
    if len(standard) < len(given):
        raise UsageError(f"{', '.join(given)} name the same language twice")
    return standard


def require_two_languages(given: Mapping[str, object]) -> None:
    if len(given) < 2:
        raise UsageError("give at least two languages, as in: en=FILE de=FILE")


def segmenter_for(language: str, segmenter: str | None, among: Iterable[str]) -> str | None:
    """One `segmenter` option serves several languages, and applies to those that it can."""
    takers = [each for each in among if segmenter in segmenters_of(each)]
    return segmenter if language in takers or not takers else None


def speller_for(language: str, segmenter: str | None, among: Iterable[str]) -> Speller:
    from mwealign.text.spelling import Speller

    return Speller(language, segmenter_for(language, segmenter, among))
