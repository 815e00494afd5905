"""The one place that says which format a file has.

An input is told by its content, and by its name only where content cannot tell. An output is told
by its name.
"""

import re
from collections.abc import Collection
from enum import StrEnum
from pathlib import Path
from zipfile import ZipFile

from mwealign.errors import UsageError
from mwealign.settings.shared import StrPath

COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
VECTOR_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,9})[ \t\r]*\n")


class Format(StrEnum):
    """Each value says what a file is, for messages."""

    TEXT = "plain text"
    CSV = "a CSV table"
    TSV = "a TSV table"
    WORKBOOK = "a workbook"
    JSON = "JSON"
    JSON_LINES = "JSON Lines"
    PO = "a gettext catalogue"
    TBX = "a TBX termbase"
    TBX_2019 = "a TBX termbase of the 2019 edition"
    TMX = "a TMX translation memory"
    LMF = "a WN-LMF wordnet"
    WORDNET_TABLE = "a wordnet table"
    MWETOOLKIT = "an mwetoolkit list"
    XML = "XML"
    HTML = "a web page"
    TAGGED = "text between tags"
    VERTICAL = "a vertical corpus"
    CONLLU = "CoNLL-U"
    PDF = "a PDF document"
    WORD = "a Word document"
    ZIP = "a ZIP archive"
    TAR = "a tar archive"
    VECTOR_TEXT = "word vectors as text"
    FASTTEXT = "a fastText model"
    WORD2VEC = "a binary word2vec model"
    DAMAGED = "a ZIP archive or an Office file that is damaged or cut short"
    OTHER_DOCUMENT = "a kind of document that is not read; save it as .docx, .xlsx, PDF or text"
    OTHER = "a picture, a program or another kind of file that holds no text to read"


ARCHIVES = frozenset({Format.ZIP, Format.TAR})
XML_FORMATS = frozenset({Format.XML, Format.TBX, Format.TMX, Format.LMF, Format.MWETOOLKIT})

_WRITTEN = {
    ".txt": Format.TEXT,
    ".tsv": Format.TSV,
    ".csv": Format.CSV,
    ".xlsx": Format.WORKBOOK,
    ".tbx": Format.TBX,
    ".v3.tbx": Format.TBX_2019,
    ".json": Format.JSON,
    ".jsonl": Format.JSON_LINES,
    ".ndjson": Format.JSON_LINES,
    ".xml": Format.XML,
    ".html": Format.HTML,
    ".htm": Format.HTML,
    ".conllu": Format.CONLLU,
    ".cupt": Format.CONLLU,
    ".vec": Format.VECTOR_TEXT,
    ".bin": Format.FASTTEXT,
}
_NOT_WRITTEN = {
    Format.WORKBOOK: ".xls .xlsm .ods",
    Format.PO: ".po .pot",
    Format.TMX: ".tmx",
    Format.XML: ".xlf .xliff .sdlxliff .rdf",
    Format.HTML: ".xhtml",
    Format.VERTICAL: ".vrt .vert",
    Format.PDF: ".pdf",
    Format.WORD: ".docx",
    Format.ZIP: ".zip",
    Format.TAR: ".tar .tgz",
    Format.OTHER_DOCUMENT: ".doc .odt .rtf .pages .numbers .xlsb .ppt .pptx .odp .epub .sdltb",
    Format.OTHER: ".png .jpg .jpeg .gif .svg .webp .tif .tiff .bmp .ico .mp3 .mp4 .wav .css .js "
    ".woff .woff2 .ttf .exe .dll .7z .rar .parquet .npy .npz .pkl .db .sqlite",
}
_NAMED = _WRITTEN | {s: kind for kind, suffixes in _NOT_WRITTEN.items() for s in suffixes.split()}

_SIGNATURES = {
    Format.PDF: rb"\s*%PDF-\d",
    Format.ZIP: rb"PK(?:\x03\x04|\x05\x06)",
    Format.TAR: rb"(?s:.{257})ustar[\0 ](?:00| \0)",
    Format.FASTTEXT: re.escape(FASTTEXT_MAGIC),
    Format.OTHER_DOCUMENT: rb"\xd0\xcf\x11\xe0\xa1\xb1|\{\\rtf1",
    Format.OTHER: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|7z\xbc\xaf|Rar!\x1a|SQLite format 3\0",
}
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_TEXT_VECTOR = re.compile(rb"\s*[^ \t\n]+(?:[ \t]+[-+]?[\d.][\d.eE+-]*)++[ \t]*(?:[\r\n]|\Z)")

_COMMENTS = r"(?:\s|#[^\n]*\n)*+"
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_OPENINGS = {
    Format.CONLLU: r"\s*# *global\.columns *=|(?:#[^\n]*\n|\n)*+1(?:-\d+)?(?:\t[^\t\n]+){9}",
    Format.JSON: _COMMENTS
    + rf"(?:(?:\[\s*)?\{{\s*{_STRING}\s*:|(?:\[\s*){{1,2}}{_STRING}\s*(?:,\s*\"|\]\s*\Z))",
    Format.PO: _COMMENTS + r'msg(?:id|ctxt) +"',
}
_FIRST_TAG = re.compile(
    r"(?s)\s*(?P<prolog>(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!(?i:doctype)[^[>]*(?:\[.*?\]\s*)?>\s*)*+)"
    r"(?:<(?:\w+:)?(?P<name>[A-Za-z][\w.-]*)[\s/>])?"
)
_ROOTS = {
    "martif": Format.TBX,
    "tbx": Format.TBX,
    "tmx": Format.TMX,
    "lexicalresource": Format.LMF,
    **dict.fromkeys(("dict", "candidates", "lexicon"), Format.MWETOOLKIT),
    **dict.fromkeys(("html", "head", "body"), Format.HTML),
}
_CORPUS_TAGS = {
    "doc",
    "text",
    "corpus",
    "article",
    "chapter",
    "file",
    "srcset",
    "refset",
    "seg",
    "p",
}
_WORDNET_ROW = re.compile(
    r"(?m)^(?:[\w-]*\d+-[a-z] *\t *(?:[\w-]+:)?|[^#\s]\S* *\t *[\w-]+:)lemma *\t"
)


def format_suffix(path: StrPath) -> str:
    """The suffix that names the format: `.vec` for both `a.vec` and `a.vec.gz`."""
    path = Path(path)
    path = path.with_suffix("") if path.suffix in COMPRESSION_SUFFIXES else path
    return ".v3.tbx" if path.name.lower().endswith(".v3.tbx") else path.suffix.lower()


def output_format(path: StrPath, offered: Collection[Format]) -> Format:
    """The `offered` format that the name asks for, or the first if the name asks for none."""
    suffix = format_suffix(path)
    if _WRITTEN.get(suffix) in offered:
        return _WRITTEN[suffix]
    if suffix in _NAMED and suffix != ".txt":
        names = ", ".join(ending for ending, kind in _WRITTEN.items() if kind in offered)
        raise UsageError(f"{path}: this cannot be written as {suffix}; end the name in {names}")
    return next(iter(offered))


def input_format(path: StrPath, head: bytes, text: str) -> Format:
    """A file's format, from its first bytes and those bytes as `text`."""
    suffix = format_suffix(path)
    named = _NAMED.get(suffix, Format.TEXT)
    for found, signature in _SIGNATURES.items():
        if re.match(signature, head):
            # Excel before 2007 shares its container with other programs.
            return named if found is Format.OTHER_DOCUMENT and named is Format.WORKBOOK else found
    is_binary = _CONTROL_BYTE.search(head) or (suffix == ".bin" and not head.isascii())
    header = VECTOR_HEADER.match(head)
    if header and is_binary and not _TEXT_VECTOR.match(head, header.end()):
        return Format.WORD2VEC
    if found_in_text := _markup_format(text, named) or _line_format(text, suffix):
        return found_in_text
    first_line = text.partition("\n")[0]
    # Many programs write tab-separated text under the name of another format.
    is_tabbed = "\t" in first_line and not _CONTROL_BYTE.search(head)
    if is_tabbed and named in (Format.WORKBOOK, Format.TBX, Format.TBX_2019, Format.TMX):
        return Format.TSV
    return {Format.FASTTEXT: Format.TEXT, Format.TBX_2019: Format.TBX}.get(named, named)


def zip_format(archive: ZipFile) -> Format:
    """Office files are ZIP archives too."""
    names = set(archive.namelist())
    if "[Content_Types].xml" in names:
        if "xl/workbook.xml" in names:
            return Format.WORKBOOK
        is_word = any(name.startswith("word/document") for name in names)
        return Format.WORD if is_word else Format.OTHER_DOCUMENT
    if "mimetype" in names:
        with archive.open("mimetype") as member:
            is_spreadsheet = b"opendocument.spreadsheet" in member.read(100)
        return Format.WORKBOOK if is_spreadsheet else Format.OTHER_DOCUMENT
    return Format.ZIP


def _line_format(text: str, suffix: str) -> Format | None:
    for found, opening in _OPENINGS.items():
        if re.match(opening, text):
            return found
    is_wordnet = _WORDNET_ROW.search(text, 0, 1 << 12) or (
        suffix == ".tab" and re.search(r"(?m)^\d{8}-", text)
    )
    return Format.WORDNET_TABLE if is_wordnet else None


def _markup_format(text: str, named: Format) -> Format | None:
    tag = _FIRST_TAG.match(text)
    assert tag
    name, prolog = (tag["name"] or "").lower(), tag["prolog"].lower()
    if named in (Format.OTHER, Format.VERTICAL):  # such as an SVG picture
        return None
    if name in _ROOTS:
        return _ROOTS[name]
    if "<!doctype html" in prolog or (name and named is Format.HTML):
        return Format.HTML
    if name in (*_CORPUS_TAGS, "s") and _has_token_on_each_line(text):
        return Format.VERTICAL
    if "<?xml" in prolog:
        return Format.XML
    return Format.TAGGED if name in _CORPUS_TAGS else None


def _has_token_on_each_line(text: str) -> bool:
    lines = [line for line in text.split("\n")[:500] if line.strip() and line.lstrip()[0] != "<"]
    words = [line.partition("\t")[0].strip() for line in lines]
    # A line of Chinese has no space either, but it is longer than a token.
    is_short = sum(map(len, words)) < 10 * len(words)
    return len(words) > 1 and is_short and 10 * sum(" " in word for word in words) < len(words)
