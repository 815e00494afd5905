"""Small files that would unpack or expand to huge ones are refused at once."""

import gzip
import tracemalloc

import openpyxl
import pytest
from packing import tarred, zipped

from mwealign import MwealignError, api
from mwealign.corpus.blocks import read_blocks
from mwealign.files import inputs

TERMBASE = """<?xml version="1.0"?><!DOCTYPE martif [{}]>
<martif><termEntry><langSet xml:lang="en"><tig><term>wind &a;</term></tig></langSet></termEntry>
</martif>"""


def terms(path):
    return [entry.expression for entry in api.lexicon(path, lang="en").entries]


@pytest.mark.parametrize(
    "declarations",
    [
        '<!ENTITY b "lol"><!ENTITY a "&b;&b;&b;">',
        f'<!ENTITY a "{"x" * 201}">',
        '<!ENTITY a SYSTEM "secret.txt">',
        '<!ENTITY % p SYSTEM "secret.txt">%p;',
    ],
    ids=["nested", "long", "a file", "in a file"],
)
def test_entities_neither_grow_nor_fetch(write, monkeypatch, declarations):
    monkeypatch.chdir(write("secret.txt", '<!ENTITY a "farm">').parent)
    with pytest.raises(MwealignError, match=r"l\.tbx:\d: the entity 'a' is"):
        terms(write("l.tbx", TERMBASE.format(declarations)))
    assert terms(write("l.tbx", TERMBASE.format('<!ENTITY a "farm">'))) == ["wind farm"]


def test_deep_markup(write):
    with pytest.raises(MwealignError, match="nested over 200 deep"):
        terms(write("l.tbx", "<martif><termEntry>" + "<hi>" * 100_000))
    with pytest.raises(MwealignError, match="nested over 10,000 deep"):
        list(read_blocks([write("a.html", "<div>" * 100_000)]))


@pytest.mark.parametrize(
    "pack",
    [
        lambda text: zipped({"a": text}),
        lambda text: tarred({"a": text}),
        lambda text: zipped({"a.gz": gzip.compress(text)}),
        lambda text: zipped({"a.zip": zipped({"a": text})}),
        lambda text: zipped({"[Content_Types].xml": "", "word/document.xml": text}),
        lambda text: zipped({"[Content_Types].xml": "", "xl/workbook.xml": text}),
    ],
    ids=["zip", "tar", "gzip in zip", "zip in zip", "docx", "xlsx"],
)
def test_what_unpacks_to_too_much(write, monkeypatch, pack):
    monkeypatch.setattr(inputs, "MIN_UNPACKED_BYTES", 1 << 20)
    path = write("a", pack(b"a a\n" * (1 << 22)))
    tracemalloc.start()
    try:
        with pytest.raises(MwealignError, match=r"unpacks to over \d MB"):
            sum(len(block.text) for block in read_blocks([path]))
        assert tracemalloc.get_traced_memory()[1] < 12 << 20
    finally:
        tracemalloc.stop()


def test_archives_nest_three_deep(write):
    packed = b"wind farm"
    for _ in range(3):
        packed = zipped({"a": packed})
    assert terms(write("a", packed)) == ["wind farm"]
    with pytest.raises(MwealignError, match="nested only 3 deep"):
        terms(write("a", zipped({"a": packed})))


def test_a_sheet_with_a_far_cell(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD5000"].font = "wind farm", openpyxl.styles.Font(bold=True)
    book.save(tmp_path / "a.xlsx")
    assert terms(tmp_path / "a.xlsx") == ["wind farm"]
    book.active["XFD5000"] = "x"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(MwealignError, match="spans over 20,000,000 cells"):
        terms(tmp_path / "a.xlsx")


def test_one_long_text_in_many_cells(write):
    parts = {
        "[Content_Types].xml": "",
        "xl/workbook.xml": "<workbook/>",
        "xl/worksheets/sheet1.xml": "<worksheet><row>" + '<c t="s"><v>0</v></c>' * 9000,
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 32_000}</t></si></sst>",
    }
    with pytest.raises(MwealignError, match="over 256 MB of text"):
        terms(write("a.xlsx", zipped(parts)))


def test_a_cell_that_is_repeated_without_end(write):
    sheet = """<table><table-row number-rows-repeated="900000">
    <table-cell number-columns-repeated="100"><p>x</p></table-cell></table-row></table>"""
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": sheet}
    with pytest.raises(MwealignError, match="spans over 20,000,000 cells"):
        terms(write("a.ods", zipped(parts)))
