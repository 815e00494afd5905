"""Write docs/api.md from the docstrings of everything in `mwealign.__all__`."""

import inspect
import re
import sys
import textwrap
from annotationlib import Format
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import mwealign
from mwealign import api

PAGE = Path(__file__).parents[1] / "docs" / "api.md"

_OPENING = """\
# API reference

<!-- Made from the docstrings by scripts/build_reference.py. Edit those, and run it. -->

The examples without `+SKIP` run as tests, after the [README](../README.md)'s commands
and these imports:

```python
import mwealign
from mwealign import api
```

`english.txt` and `spanish.txt` are the demo's Bibles, and `documents` has an excerpt of each.
`train.cupt` and `test.cupt` are made of one sentence with a light-verb construction.
`mwealign.__version__` is the version."""

_SECTION = re.compile(r"^(Args|Attributes|Example):\n", re.MULTILINE)
_ITEM = re.compile(r"^(\w+): (.*(?:\n +.*)*)", re.MULTILINE)
_WIDTH = 100


def documented() -> Iterator[tuple[str, Any]]:
    """Each class, method, module and function of the reference, by the name that it is shown as."""
    for name in mwealign.__all__:
        if inspect.isclass(member := getattr(mwealign, name)):
            yield f"mwealign.{name}", member
            # A method is for users if it has an example.
            for method, function in vars(member).items():
                if method[0] != "_" and "Example" in sections_of(function):
                    yield f"{name}.{method}", function
        elif inspect.isfunction(member):
            yield f"mwealign.{name}", member
    yield "mwealign.api", api
    yield from ((f"api.{command.__name__}", command) for command in api.COMMANDS)


def sections_of(member: Any) -> dict[str, str]:
    """A docstring's sections by heading, with the prose under "". A class has its constructor's."""
    prose, *rest = _SECTION.split(inspect.cleandoc(member.__doc__ or ""))
    bodies = (textwrap.dedent(body).strip() for body in rest[1::2])
    sections = {"": prose.strip(), **dict(zip(rest[::2], bodies, strict=True))}
    if inspect.isclass(member) and "Args" in (own := sections_of(member.__init__)):
        return sections | own | {"": f"{sections['']}\n\n{own['']}"}
    return sections


def descriptions_in(section: str) -> dict[str, str]:
    """The items of an `Args:` or `Attributes:` section."""
    return {name: " ".join(text.split()) for name, text in _ITEM.findall(section)}


def arguments_of(member: Any) -> list[inspect.Parameter]:
    parameters = inspect.signature(member, annotation_format=Format.STRING).parameters
    return [each.replace(annotation=each.empty) for n, each in parameters.items() if n != "self"]


def reference() -> str:
    entries = list(documented())
    links = (f"[`{name}`](#{name.replace('.', '').lower()})" for name, _ in entries)
    parts = [_OPENING, textwrap.fill(" · ".join(links), _WIDTH, break_long_words=False)]
    return "\n\n".join([*parts, *(part for entry in entries for part in _entry(*entry))]) + "\n"


def _entry(name: str, member: Any) -> Iterator[str]:
    sections = sections_of(member)
    yield f"{'##' if name.startswith('mwealign.') else '###'} {name}"
    if "Args" in sections:
        yield f"```text\n{_signature(name, member)}\n```"
    yield sections[""]
    for heading, column in (("Args", "argument"), ("Attributes", "attribute")):
        if items := descriptions_in(sections.get(heading, "")):
            rows = (f"| `{item}` | {text.replace('|', r'\|')} |" for item, text in items.items())
            yield "\n".join([f"| {column} | meaning |", "|---|---|", *rows])
    if inspect.isfunction(member):
        yield textwrap.fill(_returns(inspect.unwrap(member)), _WIDTH)
    if "Example" in sections:
        yield f"```pycon\n{sections['Example']}\n```"


def _signature(name: str, member: Any) -> str:
    listed = str(inspect.Signature(arguments_of(member)))
    return textwrap.fill(name + listed, _WIDTH, subsequent_indent="    ", break_on_hyphens=False)


def _returns(function: Any) -> str:
    """The result's type and, unless that has an entry of its own, its fields."""
    annotation = inspect.get_annotations(function, format=Format.STRING)["return"]
    name = annotation.removeprefix("list[").removesuffix("]")
    # The API imports its results' types only for the type checker.
    source = inspect.getsource(sys.modules[function.__module__])
    imported = re.search(rf"from (\S+) import (?:\([^)]*|.*)\b{re.escape(name)}\b", source)
    result = getattr(import_module(imported[1]), name) if imported else None
    if name in mwealign.__all__ or not is_dataclass(result):
        return f"Returns `{annotation}`."
    listed = ", ".join(f"`{field.name}`" for field in fields(result))
    return f"Returns `{annotation}`, with {listed}."


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
