import zipfile

import openpyxl
import pytest
from packing import tarred, zipped

from mwealign import MwealignError
from mwealign.dictionary.reading import read_dictionary
from mwealign.text.spelling import Speller

TBX_2008 = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX"><text><body>
<termEntry><langSet xml:lang="es-ES"><ntig><termGrp><term>perrito
   <hi>caliente</hi></term></termGrp></ntig></langSet>
  <langSet xml:lang="en-GB"><tig><term>hot&nbsp;dog</term><note>food</note></tig></langSet>
</termEntry>
<termEntry><langSet xml:lang="English"><tig><term>cat</term></tig></langSet>
  <langSet xml:lang="de"><tig><term>Katze</term></tig></langSet>
  <langSet xml:lang="Spanish"><tig><term>gato</term></tig><tig><term>minino</term>
    <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig></langSet>
</termEntry></body></text></martif>"""
TBX_2019 = """<tbx style="dct" xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="urn:min"><text><body>
<conceptEntry><langSec xml:lang="en"><termSec><term>hot dog</term></termSec></langSec>
  <langSec xml:lang="es"><termSec><term>perrito caliente</term></termSec>
    <termSec><term>pancho</term>
    <min:administrativeStatus>supersededTerm-admn-sts</min:administrativeStatus></termSec></langSec>
</conceptEntry>
<conceptEntry><langSec xml:lang="en"><termSec><term>cat</term></termSec></langSec>
  <langSec xml:lang="es"><termSec><term>gato</term></termSec></langSec></conceptEntry>
</body></text></tbx>"""


@pytest.mark.parametrize(
    "text",
    [
        "hot dog\tperrito caliente\ncat\tgato\n",
        "hot_dog perrito_caliente\ncat  gato",
        "hot dog,perrito caliente\r\ncat,gato\r\n,\r\n",
        '\ufeff"hot dog";"perrito caliente"\n"cat";"gato"\n',
        "# note\n\nEnglish\tSpanish\nhot dog\tperrito caliente\t0.9\ncat\tgato\t1\ncat\tgato\t1\n",
        "source,target,score\nHot Dog, Perrito Caliente,0.5\ncat,gato,0.1\n",
        "sep=;\nes;en\nperrito caliente;hot dog\ngato;cat\n",
        "Glossary;;\nExported;2 May;\n\n;Spanish;English\n;perrito caliente;hot dog\n;gato;cat\n",
        ",source,target\n0,hot dog,perrito caliente\n1,cat,gato\n",
        "1\thot dog\tperrito caliente\n2\tcat\tgato\n",
        'id,Term (es-MX),note,Term (en-US)\nA1,perrito caliente,"two\nlines",hot dog\nA2,gato,,cat',
        "Source,Target\nEnglish,Spanish\nhot dog,perrito caliente\nEnglish,Spanish\ncat,gato\n",
        "hot_dog perrito_caliente 0,5\ncat gato 0,25\n",
        "hot dog\tperrito caliente\ncat gato\nhot dog\tperrito caliente\n",
        "hot dog | perrito caliente\ncat | gato\n",
        "en es\nhot-dog perrito_caliente 0.5\ncat gato 12\n",
        "hot dog [cook.] {n}\tperrito caliente {m} [fam.]\ncat (animal)\t(el) gato{m} <gto.>\n",
        "<b>hot</b> dog\t<i>perrito caliente</i>\ncat\tgato\n",
        "hot dog -> perrito caliente\ncat->gato\n",
        "hot dog → perrito caliente\ncat → gato\n",
        "hot dog = perrito caliente\ncat = gato\n",
        "hot dog {n} :: perrito caliente {m}\ncat :: gato\n",
        "#\tSpanish (Peru)\tEnglish (Canada)\n1\tperrito caliente\thot dog\n2\tgato\tcat\n",
        "\ufeffen,es\nhot dog,perrito caliente\n\ufeffen,es\ncat,gato\n",
        "source_language,source,target_language,target\nes,perrito caliente,en,hot dog\n"
        ",gato,,cat\n",
        "E_ID|E_DOMAINS|L_CODE|T_TERM|T_TYPE\n7|a;b, c|en|hot dog|Term\n8||es|gato|Term\n"
        "7|a;b, c|de|Hotdog|Term\n7|a;b, c|es|perrito caliente|Term\n8||en|cat|Term\n",
        "Term,Language,Concept ID\nhot dog,English,a\nperrito caliente,Spanish,\n"
        "cat,en,b\ngato,es,b",
        "7|en|hot dog\n7|es|perrito caliente\n8|en|cat\n8|es|gato\n",
        '{"hot dog": "perrito caliente", "cat": ["gato"]}',
        '[["hot dog", "perrito caliente"],\n["cat", "gato"]]',
        '{"es": "perrito caliente", "en": "hot dog"}\n{"en": "cat", "es": "gato", "n": null}\n',
        'msgid ""\nmsgstr "Language: es_MX\\n"\n\n#: a.c:1\nmsgid "hot "\n"dog"\n'
        'msgstr "perrito caliente"\n\n#, fuzzy\nmsgid "sun"\nmsgstr "luna"\n\nmsgid "cat"\n'
        'msgid_plural "cats"\nmsgstr[0] "gato"\nmsgstr[1] "gatos"\n\n#~ msgid "a"\n#~ msgstr "b"\n',
        'msgid ""\nmsgstr "Language: en\\n"\n\nmsgid "perrito caliente"\nmsgstr "hot dog"\n\n'
        'msgid "gato"\nmsgstr "cat"\n',
        '<tmx><body><tu><tuv xml:lang="EN-US"><seg>hot <bpt>&lt;b></bpt>dog</seg></tuv>'
        '<tuv xml:lang="es"><seg>perrito caliente</seg></tuv></tu><tu><tuv lang="es">'
        '<seg>gato</seg></tuv><tuv lang="en"><seg>cat</seg></tuv></tu></body></tmx>',
        TBX_2008,
        TBX_2008.replace('"UTF-8"', '"UTF-16"').encode("utf-16"),
        TBX_2019,
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_layouts_give_the_same_pairs(write, text):
    pairs = read_dictionary(write("d.txt", text), "en", "es").pairs
    keyed = [(Speller("en").key(left), Speller("es").key(right)) for left, right in pairs]
    assert keyed == [("hot_dog", "perrito_caliente"), ("cat", "gato")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cat gato\nhot dog perrito\n", r"d\.txt:2: ambiguous.*tab"),
        ("\ncat\ndog\n", r"d\.txt:2: expected an expression and its translation"),
        ("# nothing\n", "empty"),
        ("<tbx><conceptEntry/></tbx>", "no entry has both en and es"),
        ("source,target,source_language,target_language\na,b,en,de\n", "of en and de, not of"),
        ("English,German\ncat,Katze\n", r"d\.txt:1: the columns are of English, German, not"),
        ("%PDF-1.7", "expected a dictionary, but this is a PDF document"),
        ('msgid "a"\nmsgstr "b"\n\nmsgid "c"\nnonsense\n', r"d\.txt:5: not valid gettext"),
        (f"{';'.join(map(str, range(101)))}x\t{'|'.join(map(str, range(101)))}x", "at most 10,000"),
        ('cat,gato\n"dog,perro\nsun,sol\n', r"d\.txt:2: a quotation mark is unmatched"),
        ("en,es\nyes, sir,sí señor\n", r"d\.txt:2: more cells than the header"),
        (f"cat gato\n{'x' * 1001} y\n", r"d\.txt:2: an entry may have at most"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_faults_name_file_line_and_cause(write, text, message):
    with pytest.raises(MwealignError, match=message):
        read_dictionary(write("d.txt", text), "en", "es")


def test_marks_are_words_in_a_tab_separated_file(write):
    pairs = read_dictionary(write("d.txt", '"\t"\n"a\tb\n5"\tc\n'), "en", "es").pairs
    assert pairs == [('"', '"'), ('"a', "b"), ('5"', "c")]


def test_a_pair_that_reads_like_a_header_costs_no_earlier_rows(write):
    pairs = read_dictionary(write("d.txt", "la la\nword translation\nde of\n"), "es", "en").pairs
    assert len(pairs) == 3


@pytest.mark.parametrize(
    "text",
    [
        "go up\tsubir; ascender\n",
        "go up\tsubir|ascender\n",
        "to go up [coll.]\tsubir {vi} (a; b);ascender {vi}\n",
        "go up,subir; ascender\n",
        'en,es\ngo up,"subir\nascender"\n',
        "English,Spanish,Spanish\ngo up,subir,ascender\n",
        "source,target,source_language,target_language\ngo up,subir; ascender,en,es\n",
    ],
)
def test_each_alternative_is_a_pair(write, text):
    pairs = read_dictionary(write("d.txt", text), "en", "es").pairs
    assert pairs == [("go up", "subir"), ("go up", "ascender")]


@pytest.mark.parametrize(
    "term",
    ["to and fro", "to the point", "To Autumn", "benzo[a]pyrene", "poly(vinyl chloride)", "[x]"],
)
def test_what_only_looks_like_a_note_stays(write, term):
    assert read_dictionary(write("d.txt", f"{term}\tx\n"), "en", "es").pairs == [(term, "x")]


@pytest.mark.parametrize("text", ["a\tb\nhot dog\t\n\tsol\nc\td\n", "a b\ndog\nsol\nc d\n"])
def test_rows_with_an_empty_side_are_skipped_and_counted(write, caplog, text):
    assert read_dictionary(write("d.txt", text), "en", "es").pairs == [("a", "b"), ("c", "d")]
    assert "d.txt:2: skipped this row, since one side is empty (2 such in all)" in caplog.text


def test_muse_has_hashes_and_no_header(write):
    path = write("d.txt", "word translation\n# #\n# note\n#the #las\n## Verbs\n# a longer note\n")
    pairs = read_dictionary(path, "en", "es").pairs
    assert pairs == [("word", "translation"), ("#", "#"), ("#the", "#las")]


def test_a_workbook_of_several_sheets_even_in_an_archive(tmp_path, caplog):
    book = openpyxl.Workbook()
    book.active.append(["Read me", "first"])
    for name, rows in {
        "Food": [["Our glossary"], [], ["No.", "Spanish", "English"], [1, "pan", "bread"]],
        "Years": [["en", "es"], [1984, 1984], ["#1", "=1"], [True, "verdad"], ["gap", None]],
        "Old": [["en", "es"], ["bread", "bollo"]],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book["Years"]["B3"].data_type, book["Old"].sheet_state = "s", "hidden"
    book.save(tmp_path / "d.xlsx")
    with zipfile.ZipFile(tmp_path / "d.zip", "w") as archive:
        archive.write(tmp_path / "d.xlsx", "d.xlsx")
    for name in ("d.xlsx", "d.zip"):
        pairs = read_dictionary(tmp_path / name, "en", "es").pairs
        assert pairs == [("bread", "pan"), ("1984", "1984"), ("#1", "=1"), ("TRUE", "verdad")]
    for message in (
        "[Sheet]: this sheet has no header",
        "[Old]: this sheet is hidden",
        "[Years]:5",
    ):
        assert message in caplog.text


@pytest.mark.parametrize("pack", [tarred, zipped])
def test_an_archive_s_licence_and_readme_give_no_pairs(write, pack):
    files = {
        "LICENSE": "MIT License\n",
        "d/Readme.md": "Made by us\n",
        "d/license terms.txt": "a b\n",
    }
    assert read_dictionary(write("d", pack(files)), "en", "es").pairs == [("a", "b")]
