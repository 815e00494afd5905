"""Corpora as people have them give the same text as a clean file."""

import gzip
import io
import json
import os
import sys

import docx
import openpyxl
import pytest
from fpdf import FPDF
from packing import tarred, zipped
from samples import cupt

from mwealign import MwealignError, Texts, api
from mwealign.corpus.blocks import read_blocks
from mwealign.corpus.sources import corpus_files
from mwealign.settings.stages import CorpusSettings

LINES = ["A baker's dozen of R&D cafés.", "The office building is big."]
FIRST, SECOND = LINES
ESCAPED = FIRST.replace("&", "&amp;")


def lines_of(path, language="en", encoding="utf-8", **settings):
    files = corpus_files(path, None, language, CorpusSettings(**settings))
    return b"".join(block.text for block in read_blocks(files, encoding)).decode().splitlines()


def pdf(*pages):
    document = FPDF()
    document.set_font("helvetica")
    for lines in pages:
        document.add_page()
        for number, line in enumerate(lines):
            document.text(20, 20 + 6 * number, line)
    return bytes(document.output())


def saved(document):
    document.save(packed := io.BytesIO())
    return packed.getvalue()


def word():
    document = docx.Document()
    paragraph = document.add_paragraph("A baker's doz")
    paragraph.add_run("en").bold = True
    change = '<w:{0} xmlns:w="%s"><w:r><w:{1} xml:space="preserve">{2}</w:{1}></w:r></w:{0}>'
    change %= docx.oxml.ns.nsmap["w"]
    paragraph._p.append(docx.oxml.parse_xml(change.format("del", "delText", " of buns")))
    paragraph._p.append(docx.oxml.parse_xml(change.format("ins", "t", " of R&amp;D cafés.")))
    document.add_table(1, 1).cell(0, 0).text = SECOND
    return saved(document)


def workbook():
    book = openpyxl.Workbook()
    for row in (["id", "Text"], [1, FIRST], [2, SECOND]):
        book.active.append(row)
    return saved(book)


TMX = f"""<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><body>
<tu><note>x</note><tuv xml:lang="de"><seg>Ein Dutzend.</seg></tuv>
<tuv xml:lang="en-GB"><seg>{ESCAPED}</seg></tuv></tu>
<tu><tuv lang="EN"><seg>The <bpt i="1">&lt;b></bpt>office<ept i="1">&lt;/b></ept>
 <hi>building</hi> is big.</seg></tuv></tu></body></tmx>"""
HTML = f"""<!DOCTYPE html><html><head><meta charset="iso-8859-1"><title>Home</title>
<style>p {{}}</style></head><body><nav><a>Menu</a></nav><script>let x;</script><!-- note -->
<div>{ESCAPED}<p>The <b>off</b>ice
   building is big.</div>"""
VERTICAL = """<text id="1">\n<s>\nA\tDT\ta\nbaker\tNN\tbaker\n<g/>\n's\tPOS\t's\ndozen\tNN\tdozen
of\tIN\tof\nR&amp;D\tNN\tx\ncafés\tNNS\tcafé\n<g/>\n.\tSENT\t.\n</s>\n<s>\nThe\n<name>\noffice\n</name>
building\nis\nbig\n<g/>\n.\n</s>\n</text>\n"""
FILES = {
    "a.jsonl": "".join(json.dumps({"id": "12", "text": line}) + "\n" for line in LINES),
    "wiki_00": json.dumps({"id": 1, "text": "\r\n".join(LINES)}),
    "a.json": json.dumps([{"text": LINES[:1]}, {"text": SECOND}], indent=2),
    "wiki_01": f'<doc id="12" title="A "b" > c">\n{FIRST}\n</doc>\n<doc>\n{SECOND}\n</doc>\n',
    "a.sgm": f"<DOC>\n<DOCNO>7</DOCNO>\n<P>{ESCAPED}</P>"
    '<P>The <a href="x">office</a> building is big.\n',
    "a.vrt": VERTICAL,
    "vertical.txt": VERTICAL,
    "a.xml": f'<?xml version="1.0"?><TEI><teiHeader>Title</teiHeader><text><p>{ESCAPED}</p>'
    "<u>The <hi>office</hi>\n building<lb/>is big.</u></text></TEI>",
    "escaped.txt": "A baker&apos;s dozen of R&amp;amp;D caf&#xE9;s.\nThe ofﬁce building is big.\n",
    "a.csv": f'sep=;\nOur texts;;\nid;text;n\n1;{FIRST};2\n2;"{SECOND}";"3\n4"\n',
    "a.tsv": f'text\tn\n{FIRST}\t5"\n{SECOND}\t6\n',
    "a.xlsx": workbook(),
    "a.tmx": TMX.encode("utf-16"),
    "a.html": HTML.encode("cp1252"),
    "a.docx": word(),
    "a.pdf": pdf([FIRST, "The office build-", "ing is big."]),
    "a.pdf.gz": gzip.compress(pdf(LINES)),
    "a.tar.gz": tarred({"./t/b.txt": SECOND, "./t/._b.txt": b"\0", "./t/a.txt": FIRST}),
    "a.tar": tarred(
        {"b.zip": zipped({"b.docx.txt": SECOND}), "a.gz": gzip.compress(FIRST.encode())}, "w"
    ),
    "a.zip": zipped({"b/": "", "b/b.pdf": pdf([SECOND]), "__MACOSX/a": "x", "a.txt": FIRST}),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_text(write, caplog, name):
    assert lines_of(write(name, FILES[name])) == LINES
    assert not caplog.text


def test_an_archive_through_a_pipe():
    reader, writer = os.pipe()
    with os.fdopen(writer, "wb") as stream:
        stream.write(FILES["a.zip"])
    with os.fdopen(reader):
        assert lines_of(f"/dev/fd/{reader}") == LINES


def test_every_command_reads_them(write, tmp_path):
    records = (json.dumps({"text": "no", "a": {"body": f"wind farms {k % 2}"}}) for k in range(60))
    corpus, options = write("c.zip", zipped({"c": "\n".join(records)})), {"text_field": "a.body"}
    assert (
        api.tokenize(corpus, lang="en-US", output=tmp_path / "out", mwe=False, **options).tokens
        == 180
    )
    assert api.discover(corpus, lang="en_US", **options).candidates[0].expression == "wind farms"
    api.train(corpus, output=tmp_path / "a.vec", dim=4, epochs=1, views=False, threads=1, **options)
    words = {line.split()[0] for line in (tmp_path / "a.vec").read_text().splitlines()[1:]}
    assert words == {"wind", "farms", "0", "1", "</s>"}


def test_phrases_come_from_one_side_of_a_memory(world, finished_run, write):
    unit = '<tu><tuv lang="fr"><seg>non</seg></tuv><tuv lang="en"><seg>{}</seg></tuv></tu>'
    units = map(unit.format, (world / "en.txt").read_text().splitlines())
    memory = write("m.tmx", f"<tmx><body>{''.join(units)}</body></tmx>")
    corpora = {"en-GB": memory, "de": world / "de.txt"}
    adapted, plain = (
        api.adapt(finished_run / "space", given, output=memory.with_name("space"), threads=1)
        for given in (corpora, corpora | {"en-GB": world / "en.txt"})
    )
    assert (adapted.tokens, adapted.phrases) == (plain.tokens, plain.phrases)


def test_what_a_folder_holds_besides_text_is_named_once(write, tmp_path, caplog):
    unreadable = {
        "scan.pdf": (pdf([], []), "needs OCR"),
        "broken.pdf": ("no PDF", "damaged"),
        "cut.docx": (word()[:900], "damaged or cut short"),
        "old.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as .docx"),
        "logo.png": (b"\x89PNG", "a picture"),
        "empty.html": ("<html><script>x</script>", "found no text"),
        "de.tmx": (TMX.replace('"en-GB"', '"fr"').replace('"EN"', '"fr"'), "there are de, fr"),
        "about.json": ('{"name": "corpus"}', "--text-field (here: 'name')"),
    }
    for name, (content, cause) in unreadable.items():
        with pytest.raises(MwealignError) as refusal:
            lines_of(write(f"texts/{name}", content))
        assert name in str(refusal.value) and cause in str(refusal.value)
    write("texts/half.pdf", pdf([FIRST], []))
    write("texts/z.zip", zipped({"scan.pdf": pdf([]), "text.txt": SECOND}))
    api.tokenize(tmp_path / "texts", lang="en", mwe=False, output=tmp_path / "out.txt")
    assert len((tmp_path / "out.txt").read_text().splitlines()) == 2
    for name in (*unreadable, "z.zip/scan.pdf", "half.pdf: 1 of 2 pages have no text"):
        assert caplog.text.count(f"texts/{name}") == 1


def test_a_sentence_runs_on_past_a_pages_head_and_number(write):
    body = [
        ["Wind is free.", "So is sun.", "The turbines stand in a"],
        ["wind farm.", "It hums.", "It turns."],
    ]
    pages = [["Annual Report 2020", *lines, f"- {k} -"] for k, lines in enumerate(body * 2, 1)]
    expected = [
        "Wind is free.",
        "So is sun.",
        "The turbines stand in a wind farm.",
        "It hums.",
        "It turns.",
    ]
    assert lines_of(write("a.pdf", pdf(*pages))) == expected * 2


def test_a_missing_extra_says_what_to_install(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(MwealignError, match=r"a\.pdf needs pypdfium2: pip install pypdfium2"):
        lines_of(write("texts/a.pdf", FILES["a.pdf"]).parent)


def test_only_whole_entities_are_unescaped():
    text = "R&D, AT&T; a?b=1&copy=2 &nosuch; <unk> a < b"
    assert lines_of(Texts([text + " one&#10;line"])) == [text + " one\xa0line"]


def test_null_texts_are_counted(write, caplog):
    assert lines_of(write("a", '{"text": "a"}\n{"text": null}\n{"text": "\\ud83d"}\n')) == [
        "a",
        "?",
    ]
    assert "a:2: this record's text is null (1 such in all)" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "a"}\n{"text": "b"\n{"text": "c"}\n', r"a\.jsonl:2: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n{"body": "b"}\n', r"a\.jsonl:2: no text in the field 'text'"),
        ("a.json", '[{"text": "a"},\n', "the array does not end"),
        ("a.csv", "id,text\n1,a\n2,b, c\n", r"a\.csv:3: more cells than the header"),
        ("a.tbx", "<martif/>", "expected text, but this is a TBX termbase"),
        ("a.tgz", tarred({"a.txt": "café".encode("cp1252")}), r"a\.tgz/a\.txt:1: .*--encoding"),
        ("a.tgz", FILES["a.tar.gz"][:-40], r"a\.tgz: the compressed data is damaged"),
        ("a.tar", tarred({"a": "x" * 900}, "w")[:1000], r"a\.tar: .*damaged"),
        ("a.zip", zipped({".hidden": "x"}), "the archive holds no files"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_faults_name_file_line_and_cause(write, name, content, message):
    with pytest.raises(MwealignError, match=message):
        lines_of(write(name, content))


@pytest.mark.parametrize("name", ["a.txt", "a.zip"])
def test_conllu_is_known_by_content_even_if_joined_with_marks(write, tmp_path, name):
    text = cupt("東京/東京/NOUN/1:NID タワー/タワー/NOUN/1", "行く/行く/VERB/*")
    joined = f"\ufeff{text}\ufeff{text}"
    corpus = write(name, zipped({"a": joined}) if name == "a.zip" else joined)
    # Only text that is known to be segmented needs no segmenter for Japanese.
    api.tokenize(corpus, lang="ja", lexicon=Texts(["東京 タワー"]), output=tmp_path / "out")
    assert (tmp_path / "out").read_text() == "東京_タワー\n行く\n" * 2
    assert (
        json.loads((tmp_path / "out.mwealign.json").read_text())["tokenization"]["segmenter"]
        == "rules-2"
    )
    assert api.lexicon(corpus, lang="ja", segmenter="rules").entries[0].count == 2
    assert api.identify_score(corpus, write("b.cupt", text * 2)).mwe.f1 == 100
