"""From the words of a command line to the values that the API takes."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from mwealign.errors import UsageError
from mwealign.settings.options import Parameter


def parsed(parameter: Parameter, words: Any) -> Any:
    """An option's value. Only `-` as a default is filled in here, since printing depends on it."""
    option = parameter.option
    if words is None or words == []:
        return "-" if option.default == "-" else None
    if option.by_language:
        return _by_language(parameter, words)
    if option.numbers and option.repeated:
        return [_numbers(parameter, word) for word in words]
    if option.numbers:
        return _numbers(parameter, words)
    return _with_standard_input(words) if option.lines else words


def _by_language(parameter: Parameter, words: list[str]) -> dict[str, Any]:
    """`en=a en=b de=c` as `{"en": ["a", "b"], "de": ["c"]}`; if not `repeated`, one for each."""
    grouped: dict[str, list[str]] = {}
    for word in words:
        language, _, path = word.partition("=")
        if not language or not path:
            expected = parameter.option.metavar
            raise UsageError(f"expected {expected}, as in en={word or 'FILE'}, not {word!r}")
        # Not every shell expands a tilde after `=`.
        grouped.setdefault(language, []).append(os.path.expanduser(path))  # noqa: PTH111
    if parameter.option.repeated:
        return grouped
    if len(grouped) < len(words):
        raise UsageError("give one model for each language")
    return {language: paths[0] for language, paths in grouped.items()}


def _numbers(parameter: Parameter, word: str) -> float | list[float]:
    """As many as the option's `metavar` shows."""
    form = str(parameter.option.metavar)
    with suppress(ValueError):
        numbers = [float(part) for part in word.replace("/", ",").split(",")]
        if len(numbers) == len(form.split(",")):
            return numbers if len(numbers) > 1 else numbers[0]
    raise UsageError(f"{parameter.name} must be numbers in the form {form}, not {word!r}")


def _with_standard_input(words: list[str]) -> Iterator[str]:
    from mwealign.files.reading import numbered_lines, utf8_chunks

    for word in words:
        if word == "-":
            yield from filter(None, (x.strip() for _, x in numbered_lines("-", utf8_chunks("-"))))
        else:
            yield word
