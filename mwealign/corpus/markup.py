"""The running text of corpora with tags: an extractor's output, vertical files and XML."""

import re
from collections.abc import Iterator

from mwealign.files.inputs import Input
from mwealign.files.reading import numbered_lines
from mwealign.files.xml_parsing import parse_xml

# Of HTML and TEI. Any other element starts and ends a line.
INLINE = frozenset(
    [
        "a",
        "abbr",
        "acronym",
        "b",
        "bdi",
        "bdo",
        "big",
        "cite",
        "code",
        "data",
        "del",
        "dfn",
        "em",
        "font",
        "i",
        "img",
        "ins",
        "kbd",
        "mark",
        "nobr",
        "q",
        "rb",
        "ruby",
        "s",
        "samp",
        "small",
        "span",
        "strike",
        "strong",
        "sub",
        "sup",
        "time",
        "tt",
        "u",
        "var",
        "wbr",
    ]
)
_INLINE_IN_XML = INLINE - {"s", "u"} | frozenset(
    [
        "bold",
        "c",
        "date",
        "emph",
        "foreign",
        "hi",
        "italic",
        "lb",
        "link",
        "mw",
        "name",
        "num",
        "orgname",
        "pb",
        "pc",
        "persname",
        "phr",
        "placename",
        "ref",
        "rs",
        "term",
        "w",
        "xref",
    ]
)
_NOT_TEXT = ("teiheader", "header", "meta", "metadata", "script", "style", "docno", "docid")

_OPENING_LINE = re.compile(r"\s*<(?i:doc|text)\s[^<]*>\s*")  # a title may hold any mark
_TAG = re.compile(
    r"<(?i:(docno|docid))>[^<]*</\w+>|<[!?][^<>]*>"
    r"""|</?([A-Za-z][\w:.-]*+)(?:\s+[\w:.-]+=(?:"[^"<]*"|'[^'<]*'|[^\s<>]+))*+\s*/?>"""
)
_VERTICAL_TAG = re.compile(r"<(?:/?([A-Za-z_][\w:.-]*)|[!?])[^\t]*>")


def tagged_lines(source: Input) -> Iterator[str]:
    """The lines between `<doc …>` and `</doc>`, or the like, which need not be valid XML."""

    def between(tag: re.Match[str]) -> str:
        return "" if (tag[2] or "").lower() in _INLINE_IN_XML else "\n"

    for _, line in numbered_lines(source.path, source.chunks()):
        if "<" not in line:
            yield line
        elif not _OPENING_LINE.fullmatch(line):
            yield from filter(str.strip, _TAG.sub(between, line).split("\n"))


def vertical_lines(source: Input) -> Iterator[str]:
    """A line for each sentence, from the first column of a file with a token on each line."""
    words, space = list[str](), ""
    for _, line in numbered_lines(source.path, source.chunks()):
        tag = _VERTICAL_TAG.fullmatch(line.strip())
        if not tag and line.strip():
            words.append(space + line.partition("\t")[0].strip())
            space = " "
        elif tag and tag[1] == "g":  # glue: no space stood here
            space = ""
        elif words and not (tag and (tag[1] or "a").lower() in (*_INLINE_IN_XML, "ne")):
            yield "".join(words)
            words, space = [], ""
    if words:
        yield "".join(words)


def xml_lines(source: Input) -> Iterator[str]:
    """A line for each paragraph, sentence or other element with text, as in TEI."""
    collector = _Lines()
    for _ in parse_xml(source.path, source.chunks(), collector):
        yield from collector.lines
        collector.lines.clear()


class _Lines:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._pieces: list[str] = []
        self._hidden = 0

    def start(self, name: str, attributes: dict[str, str], line: int) -> None:
        self._hidden += name.lower() in _NOT_TEXT
        if name == "w" or (name == "lb" and attributes.get("break") != "no"):
            self._pieces.append(" ")
        self._end_line(name)

    def end(self, name: str) -> None:
        self._hidden -= name.lower() in _NOT_TEXT
        self._end_line(name)

    def data(self, text: str) -> None:
        if not self._hidden:
            self._pieces.append(text)

    def _end_line(self, name: str) -> None:
        if name.lower() not in _INLINE_IN_XML:
            if words := "".join(self._pieces).split():
                self.lines.append(" ".join(words))
            self._pieces = []
