import runpy
from dataclasses import fields, is_dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest

import mwealign
from mwealign import api

script = SimpleNamespace(**runpy.run_path(Path(__file__).parents[2] / "scripts/build_reference.py"))
DOCUMENTED = dict(script.documented())
# Users get these from a function, and do not make them.
RETURNED = [name for name, each in DOCUMENTED.items() if "Attributes" in script.sections_of(each)]
CALLED = [
    name
    for name, each in DOCUMENTED.items()
    if name not in RETURNED and each not in (api, mwealign.MwealignError)
]


def test_the_page_is_current():
    page = script.PAGE.read_text(encoding="utf-8")
    assert page == script.reference(), "run: python scripts/build_reference.py"


def test_the_whole_api_is_there():
    public = [getattr(mwealign, name) for name in mwealign.__all__ if name != "__version__"]
    public += [getattr(api, name) for name in api.__all__]
    assert [each for each in public if each not in DOCUMENTED.values()] == []
    methods = {f"Tokenizer.{name}" for name in ("tokenize", "tokenize_many", "find", "key")}
    assert methods | {"Space.translate", "Space.translate_many"} <= DOCUMENTED.keys()


@pytest.mark.parametrize("name", CALLED)
def test_what_is_called_has_an_example_and_every_argument_described(name):
    sections = script.sections_of(DOCUMENTED[name])
    described = script.descriptions_in(sections.get("Args", ""))
    assert list(described) == [each.name for each in script.arguments_of(DOCUMENTED[name])]
    assert [text for text in described.values() if text.startswith(("Default:", "One of"))] == []
    assert all(described.values())
    assert sections[""]
    assert ">>>" in sections["Example"]


@pytest.mark.parametrize("name", [name for name in RETURNED if is_dataclass(DOCUMENTED[name])])
def test_every_field_is_described(name):
    result = DOCUMENTED[name]
    described = script.descriptions_in(script.sections_of(result)["Attributes"])
    assert described.keys() == {field.name for field in fields(result)}
