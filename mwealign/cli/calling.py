"""From a command's arguments to its function in `mwealign.api`, and on to the terminal."""

from collections.abc import Callable
from typing import Any

import typer

from mwealign.report import terminal


def call(
    function: Callable[..., Any],
    as_text: Callable[[Any], str],
    arguments: dict[str, Any],
    **parsed: Any,
) -> None:
    """Call `function` with a command's own arguments, and print its result."""
    arguments = arguments | parsed
    as_json = arguments.pop("json")
    result = function(**arguments)
    output = arguments.get("output", arguments.get("predictions"))
    stdout_is_taken = "-" in (output if isinstance(output, list) else [output])
    typer.echo(terminal.as_json(result) if as_json else as_text(result), err=stdout_is_taken)
