"""A `null` anywhere in a record without a checksum is harmless, or gives a clear error."""

import json
import shutil
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from samples import cupt

from mwealign import MwealignError, Texts, api
from mwealign.corpus.sidecar import model_sidecar

TESTS = Path(__file__).parents[1]


def places(value, path=()):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in list(keys)[: 10 if len(path) < 2 and isinstance(value, dict) else 2]:
        yield (*path, key)
        yield from places(value[key], (*path, key))


def translate(folder):
    api.translate(folder, ["e1", "e1 e2", "unheard"], source="en", target="de")


def tag(folder):
    corpus = Texts([cupt("took/take/VERB/* a/a/DET/* walk/walk/NOUN/*")])
    api.identify_tag(folder, corpus, output=folder.with_name("out.cupt"), threads=1)


@pytest.mark.parametrize(
    ("stored", "name", "use"),
    [
        ("space/stored/format-2", "manifest.json", translate),
        ("space/stored/format-2", "en/language.json", translate),
        ("identify/stored/format-1", "identifier.json", tag),
        (
            "pipeline/stored/format-1/models",
            "en.bin.mwealign.json",
            lambda folder: set(model_sidecar(folder / "en.bin").mwes),
        ),
    ],
    ids=["manifest", "language", "identifier", "sidecar"],
)
def test_a_null_in_a_stored_record(tmp_path, stored, name, use):
    folder = shutil.copytree(TESTS / stored, tmp_path / "stored")
    text, messages = (folder / name).read_text(), []
    use(folder)
    for *parents, key in places(json.loads(text)):
        reduce(getitem, parents, record := json.loads(text))[key] = None
        (folder / name).write_text(json.dumps(record))
        try:
            use(folder)
        except MwealignError as error:
            messages.append(str(error))
    assert messages
    assert all(str(folder) in message for message in messages)


def test_a_fraction_is_no_count():
    with pytest.raises(MwealignError, match="k must be a whole number"):
        api.translate(TESTS / "space/stored/format-2", "e1", source="en", target="de", k=2.5)
