"""How an option is declared, and how a function comes to take its options.

An option is a parameter, or a field of a `Settings` class, annotated with an `Option`. The Python
signature, its checks, its docstring and the command line are all made from that one declaration.
"""

import inspect
import math
import textwrap
from annotationlib import Format
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cache, wraps
from numbers import Integral, Real
from types import NoneType
from typing import Annotated, Any, ClassVar, Self, cast, get_args, get_origin

from mwealign.errors import UnknownOptionError, UsageError, naming_temporary_folder
from mwealign.settings.choices import Preset, choice

REQUIRED: Any = inspect.Parameter.empty


@dataclass(frozen=True)
class Option:
    """What a parameter means, which values it takes, and how the command line spells it."""

    help: str
    default: Any = REQUIRED  # for a shared option; others have theirs where they are declared
    unset: str = ""  # what holds if the option is None
    least: float = -math.inf
    most: float = math.inf
    flags: tuple[str, ...] = ()  # where they are not made from the name
    metavar: str | None = None
    repeated: bool = False  # the command line takes several
    by_language: bool = False  # a mapping, which the command line gives as LANG=VALUE
    numbers: bool = False  # several numbers, which the command line parts with commas
    lines: bool = False  # on the command line, - stands for the lines of standard input


@dataclass(frozen=True)
class Parameter:
    """An option as one function takes it."""

    name: str
    kind: type  # bool, int, float, a choice, or else str for all that is not checked here
    option: Option
    positional: bool = False

    @classmethod
    def of(cls, name: str, annotation: Any, default: Any, positional: bool = False) -> Self:
        if get_origin(annotation) is not Annotated:  # a shared option, made optional
            annotation = get_args(annotation)[0]
        type_, option = get_args(annotation)
        members = [each for each in get_args(type_) if each is not NoneType]
        kind = members[0] if len(members) == 1 and NoneType in get_args(type_) else type_
        if not (isinstance(kind, type) and issubclass(kind, int | float | StrEnum)):
            kind = str
        option = option if default is REQUIRED else replace(option, default=default)
        return cls(name, kind, option, positional)

    def checked(self, value: Any) -> Any:
        """The value as the function is to get it: a choice's name becomes its member."""
        if value is None or self.kind is str:
            return value
        name = self.name.replace("_", "-")
        if self.kind is bool:
            if value not in (True, False):
                raise UsageError(f"{name} must be True or False, not {value!r}")
            return bool(value)
        if issubclass(self.kind, StrEnum):
            return choice(self.kind, value, name)
        if not isinstance(value, Integral if self.kind is int else Real):
            raise UsageError(
                f"{name} must be a {'whole ' * (self.kind is int)}number, not {value!r}"
            )
        number = int(value) if isinstance(value, Integral) and self.kind is int else float(value)
        require_range(name, number, self.option.least, self.option.most)
        return number

    @property
    def shown_default(self) -> str:
        default = self.option.default
        return self.option.unset if default in (None, REQUIRED) else str(default)


_PRESET = Parameter(
    "preset",
    Preset,
    Option("The recipe of Otani et al. (2020) or of Estève et al. (2024).", default=None),
)


@dataclass(frozen=True)
class Settings:
    """The options of one stage. A function that takes such an object takes its fields instead."""

    PRESETS: ClassVar[dict[Preset, dict[str, Any]]] = {}

    def __post_init__(self) -> None:
        for parameter in _fields_of(cast(Any, type(self))):
            value = parameter.checked(getattr(self, parameter.name))
            object.__setattr__(self, parameter.name, value)

    @classmethod
    def resolve(cls, preset: str | None = None, **given: Any) -> Self:
        """The defaults, overridden by the preset, overridden by what is given."""
        return cls(**cls.PRESETS.get(_PRESET.checked(preset), {}) | given)


def takes_options[Result](function: Callable[..., Result]) -> Callable[..., Result]:
    """Give a function its options' defaults, checks and documentation.

    Callers pass the fields of a `Settings` parameter as keywords, and the function gets the object;
    if it is annotated as optional, only when one of them was given. None means "not given".
    """
    own = inspect.signature(function, annotation_format=Format.FORWARDREF).parameters
    bound = ["self"] * ("self" in own)
    groups = {name: group for name, each in own.items() if (group := _group_of(each.annotation))}
    parameters = {parameter.name: parameter for parameter in _parameters(own, groups)}
    positional = [*bound, *(name for name, each in parameters.items() if each.positional)]
    singles = [parameters[name] for name in own if name in parameters and name not in groups]
    title = function.__qualname__.removesuffix(".__init__")

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Result:
        given = dict(zip(positional, arguments, strict=False))
        if len(given) < len(arguments) or given.keys() & keywords.keys():
            raise TypeError(
                f"{title}() takes only {', '.join(positional[len(bound) :])} by position"
            )
        if unknown := keywords.keys() - parameters.keys():
            raise UnknownOptionError.among(min(unknown), title, parameters)
        given = {name: value for name, value in (given | keywords).items() if value is not None}
        values = {name: given[name] for name in bound}
        for parameter in singles:
            if (value := given.get(parameter.name, parameter.option.default)) is REQUIRED:
                raise TypeError(f"{title}() needs {parameter.name}")
            values[parameter.name] = parameter.checked(value)
        for name, group in groups.items():
            chosen = {
                each.name: given[each.name] for each in _fields_of(group) if each.name in given
            }
            is_wanted = chosen or own[name].annotation is group
            values[name] = group.resolve(given.get("preset"), **chosen) if is_wanted else None
        with naming_temporary_folder():
            return function(**values)

    vars(call).update(
        parameters=list(parameters.values()), __signature__=_signature(bound, parameters)
    )
    call.__doc__ = _with_arguments(function.__doc__ or "", parameters)
    return call


def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    """Every option of a function that `takes_options`."""
    return list(vars(function)["parameters"])


@cache
def _fields_of(settings: Any) -> list[Parameter]:
    return [Parameter.of(field.name, field.type, field.default) for field in fields(settings)]


def _group_of(annotation: Any) -> Any:
    """The `Settings` class that the annotation names, or None."""
    for type_ in () if get_origin(annotation) is Annotated else (annotation, *get_args(annotation)):
        if isinstance(type_, type) and issubclass(type_, Settings):
            return type_
    return None


def _parameters(own: Any, groups: dict[str, Any]) -> Iterator[Parameter]:
    for name, each in own.items():
        if name in groups:
            yield from [_PRESET] * bool(groups[name].PRESETS) + _fields_of(groups[name])
        elif name != "self":
            is_positional = each.kind is each.POSITIONAL_OR_KEYWORD
            yield Parameter.of(name, each.annotation, each.default, is_positional)


def _signature(bound: list[str], parameters: dict[str, Parameter]) -> inspect.Signature:
    Plain = inspect.Parameter
    shown = [Plain(name, Plain.POSITIONAL_OR_KEYWORD) for name in bound]
    for name, parameter in parameters.items():
        default = parameter.option.default
        kind = Plain.POSITIONAL_OR_KEYWORD if parameter.positional else Plain.KEYWORD_ONLY
        shown.append(Plain(name, kind, default=getattr(default, "value", default)))
    return inspect.Signature(shown)


def _with_arguments(docstring: str, parameters: dict[str, Parameter]) -> str:
    """The docstring with an `Args:` section, which goes before its example."""
    lines = []
    for name, parameter in parameters.items():
        text = parameter.option.help
        if issubclass(parameter.kind, StrEnum):
            text += f" One of {', '.join(parameter.kind)}."
        if parameter.shown_default:
            text += f" Default: {parameter.shown_default}."
        lines.append(f"    {name}: {text}\n")
    prose, heading, example = textwrap.dedent(docstring).rstrip().partition("\n\nExample:")
    return f"{prose}\n\nArgs:\n{''.join(lines)}{heading[1:]}{example}"


def require_range(name: str, value: float | None, least: float, most: float = math.inf) -> None:
    if value is not None and not (least <= value <= most and math.isfinite(value)):
        bounds = f"at least {least}" if most == math.inf else f"from {least} to {most}"
        raise UsageError(f"{name} must be {bounds}, not {value}")
