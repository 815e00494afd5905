"""Pairs in every format that is written, read back by ourselves and by other people's readers."""

import csv
import json
import random
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pytest
from translate.storage.tbx import tbxfile

from mwealign import MwealignError, api
from mwealign.dictionary.export import write_pairs
from mwealign.dictionary.reading import read_dictionary
from mwealign.files.tables import read_table, write_table

WORDS = [
    "wind",
    "to",
    "é",
    "дом",
    "風",
    "𐌰",
    "=1+1",
    "-x",
    "@a",
    "#b",
    "'",
    "'=",
    '"q"',
    "<r>",
    "</r>",
]
WORDS += [
    "a,b",
    "x;y",
    "a|b",
    "[c]",
    "{m}",
    "(d)",
    "r&d",
    "&amp;x",
    "007",
    "1e5",
    "TRUE",
    "_x0041_",
]
WORDS += ["->", "source", "target", "http://a.b", "\\"]


def random_pairs(seed):
    rng = random.Random(seed)
    sides = [" ".join(rng.choices(WORDS, k=rng.randint(1, 4))) for _ in range(300)]
    return list(dict.fromkeys(zip(sides[::2], sides[1::2], strict=True)))


@pytest.mark.parametrize(
    "suffix", [".tsv", ".csv", ".xlsx", ".tbx", ".v3.tbx", ".json", ".jsonl", ".csv.gz"]
)
@pytest.mark.parametrize("seed", range(5))
def test_pairs_read_back_as_written_in_both_directions(tmp_path, suffix, seed):
    pairs, path = random_pairs(seed), tmp_path / f"d{suffix}"
    write_pairs(path, "en", "es", ["confidence", "note"], [(*pair, 0.5, None) for pair in pairs])
    assert read_dictionary(path, "en", "es").pairs == pairs
    assert read_dictionary(path, "es", "en").pairs == [(right, left) for left, right in pairs]


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx", ".json"])
@pytest.mark.parametrize("seed", range(3))
def test_rows_read_back_as_written(tmp_path, suffix, seed):
    rows = [[left, number, right, None] for number, (left, right) in enumerate(random_pairs(seed))]
    write_table(tmp_path / f"t{suffix}", ["a", "b", "c", "d"], rows)
    expected = [["a", "b", "c", "d"], *([a, str(b), c, ""] for a, b, c, _ in rows)]
    assert [row.cells for row in read_table(tmp_path / f"t{suffix}")] == expected


def test_a_workbook_is_ready_to_work_in(tmp_path):
    rows = [("=1+1", "007", np.float32(0.1), 12), ("a long term " * 9, "http://a.b", None, -3)]
    write_table(tmp_path / "t.xlsx", ["source", "target", "confidence", "count"], rows)
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert list(sheet.values)[1:] == [("=1+1", "007", 0.1, 12), rows[1]]
    assert [cell.data_type for cell in sheet[2]] == ["s", "s", "n", "n"]
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet["B3"].hyperlink) == (
        "A2",
        "A1:D3",
        None,
    )
    assert sheet.column_dimensions["C"].width < 20 < sheet.column_dimensions["A"].width < 62


def test_a_cell_that_excel_would_cut_is_refused(tmp_path):
    with pytest.raises(MwealignError, match=r"t\.xlsx:2: a cell holds 32,767 characters"):
        write_table(tmp_path / "t.xlsx", ["a"], [["x" * 40_000]])
    assert not list(tmp_path.iterdir())


def test_tbx_has_what_each_edition_requires(tmp_path):
    fields = ["confidence", "pos", "source_context"]
    rows = [("R&D", "I+D", 0.9, "noun", "Our R&D."), ("R&D", "<i>", 0.1, None, "Our R&D.")]
    for name in ("d.tbx", "d.v3.tbx"):
        write_pairs(tmp_path / name, "en", "es", fields, [*rows, ("odd", None, None, None, None)])
    old = (tmp_path / "d.tbx").read_text()
    assert '<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">' in old
    assert (
        ElementTree.fromstring(old).find(".//encodingDesc/p[@type='XCSURI']").text.endswith("xcs")
    )
    units = tbxfile.parsestring(old.encode()).units
    assert [(unit.source, unit.target) for unit in units[:1]] == [("R&D", "I+D")]
    new = ElementTree.parse(tmp_path / "d.v3.tbx").getroot()
    assert new.tag == "{urn:iso:std:iso:30042:ed-2}tbx"
    assert [[part.text for part in term] for term in new.iterfind(".//{*}termSec")] == [
        ["R&D", "Our R&D."],
        ["I+D", "noun", "confidence: 0.9"],
        ["<i>", "confidence: 0.1"],
        ["odd"],
    ]
    with pytest.raises(MwealignError, match="no empty termbase"):
        write_pairs(tmp_path / "none.tbx", "en", "es", [], [])


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".v3.tbx"])
def test_a_built_dictionary_and_its_splits_in_other_formats(write, tmp_path, suffix):
    rows = (f"{k}-n\teng:lemma\thot dog{k}\n{k}-n\tspa:lemma\tpan{k}\n" for k in range(1, 11))
    options = {"source": "en", "target": "es", "wordnet": write("w.tab", "".join(rows))}
    for split in ((8, 1, 1), (1, 0, 1)):
        api.dictionary(output=tmp_path / f"d{suffix}", split=split, **options)
    whole, train, test = (
        set(read_dictionary(tmp_path / f"d{part}{suffix}", "en", "es").pairs)
        for part in ("", ".train", ".test")
    )
    assert whole == train | test == {(f"hot dog{k}", f"pan{k}") for k in range(1, 11)}
    assert not (tmp_path / f"d.dev{suffix}").exists()
    write_pairs(tmp_path / f"d.test{suffix}", "en", "es", ["mine"], [(*p, "ok") for p in test])
    with pytest.raises(MwealignError, match="not as dictionary wrote it"):
        api.dictionary(output=tmp_path / f"d{suffix}", split=split, **options)


def test_json_is_json(write, tmp_path):
    api.lexicon(write("l.txt", "hot dog\ngive up\n"), lang="en", output=tmp_path / "l.json")
    assert [e["token"] for e in json.loads((tmp_path / "l.json").read_text())] == [
        "give up",
        "hot dog",
    ]
    write_pairs(tmp_path / "d.csv", "en", "es", [], [("a", "b")])
    (row,) = csv.DictReader((tmp_path / "d.csv").read_text("utf-8-sig").splitlines())
    assert row == {"source": "a", "target": "b", "source_language": "en", "target_language": "es"}


@pytest.mark.parametrize(
    ("command", "arguments", "name"),
    [
        ("lexicon", {"lang": "en"}, "x.tmx"),
        ("lexicon", {"lang": "en"}, "x.xls"),
        ("dictionary", {"source": "en", "target": "es"}, "x.po"),
        ("discover", {"corpora": __file__, "lang": "en"}, "x.docx"),
        ("tokenize", {"corpora": __file__, "lang": "en"}, "x.json.gz"),
        ("induce", {"space": "none", "source": "en", "target": "es"}, "x.TMX"),
        ("identify_tag", {"model": "none", "corpora": __file__}, "x.xlsx"),
    ],
)
def test_a_name_that_cannot_be_honoured_is_refused_first(tmp_path, command, arguments, name):
    with pytest.raises(
        MwealignError, match=rf"{name}: this cannot be written as .*end the name in"
    ):
        getattr(api, command)(**arguments, output=tmp_path / name)
    assert not list(tmp_path.iterdir())
