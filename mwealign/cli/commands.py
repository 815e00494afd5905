"""A command for each function of `mwealign.api`, with an option for each of its parameters."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import Annotated, Any

import typer

from mwealign import api
from mwealign.cli.values import parsed
from mwealign.files.writing import stream_errors
from mwealign.results import as_json
from mwealign.settings.options import REQUIRED, Option, Parameter, parameters_of
from mwealign.version import __version__

_JSON = Parameter("json", bool, Option("Print the result as JSON.", False))
# Their data goes to standard output, unless the JSON result holds it.
_PRINTING_DATA = api.lexicon, api.dictionary, api.discover


def app_for(arguments: Sequence[str] = ()) -> typer.Typer:
    """The program. If its `arguments` start with a command, it has only that, and starts sooner."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_main)
    identify = typer.Typer(no_args_is_help=True, help="Find verbal MWEs in CoNLL-U and CUPT files.")
    app.add_typer(identify, name="identify")
    named = [each for each in api.COMMANDS if each.__name__.split("_")[0] in arguments[:1]]
    for function in named or api.COMMANDS:
        group, _, name = function.__name__.rpartition("_")
        (identify if group else app).command(name)(_command(function))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"mwealign {__version__}")
        raise typer.Exit


def _main(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Translate multiword expressions between languages from monolingual text alone."""


def _command(function: Callable[..., Any]) -> Callable[..., None]:
    parameters = parameters_of(function)

    def command(json: bool, **words: Any) -> None:
        given = {each.name: parsed(each, words[each.name]) for each in parameters}
        if function in _PRINTING_DATA and not json:
            given["output"] = given["output"] or "-"
        result = function(**given)
        outputs = given.get("output", given.get("predictions"))
        is_stdout_taken = "-" in (outputs if isinstance(outputs, list) else [outputs])
        text = as_json(result) if json else _as_text(result)
        with suppress(OSError) if is_stdout_taken else stream_errors("-"):
            typer.echo(text, err=is_stdout_taken)

    declared = list(map(_declared, [*parameters, _JSON]))
    vars(command)["__signature__"] = inspect.Signature(declared)
    command.__annotations__ = {each.name: each.annotation for each in declared}
    command.__doc__ = str(function.__doc__).partition("\n\n")[0]
    return command


def _declared(parameter: Parameter) -> inspect.Parameter:
    """As typer takes it. An option that is not given is None, so that a preset can fill it."""
    option, kind = parameter.option, parameter.kind
    is_list, is_required = option.repeated or option.by_language, option.default is REQUIRED
    help_text = option.help + " With -, one per line of standard input." * option.lines
    if (shown := parameter.shown_default) and shown != "False":
        help_text += f"  [default: {'on' if shown == 'True' else shown}]"
    metavar = None if issubclass(kind, StrEnum) else option.metavar
    if parameter.positional and not option.flags:
        metavar = metavar or parameter.name.upper()
        declaration = typer.Argument(metavar=metavar, help=help_text, show_default=False)
    else:
        flag = parameter.name.replace("_", "-")
        flags = option.flags or [f"--{flag}" + f"/--no-{flag}" * (kind is bool and flag != "json")]
        declaration = typer.Option(*flags, metavar=metavar, help=help_text, show_default=False)
    type_: Any = list[str] if is_list else kind
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=REQUIRED if is_required else None,
        annotation=Annotated[type_ if is_required else type_ | None, declaration],
    )


def _as_text(result: Any) -> str:
    texts = list(map(str, result if isinstance(result, list) else [result]))
    return ("\n\n" if any("\n" in text for text in texts) else "\n").join(texts)
