"""Reading XML as a stream. No document type is fetched, and no entity expands to much."""

import re
from collections.abc import Collection, Iterable, Iterator
from html.entities import html5
from typing import Any, Protocol
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from mwealign.errors import FileError
from mwealign.settings.limits import MAX_ENTITY_CHARACTERS, MAX_XML_DEPTH
from mwealign.settings.shared import StrPath

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


class Handler(Protocol):
    """Takes a document's events. Names come without their prefixes, so `xml:lang` as `lang`."""

    def start(self, name: str, attributes: dict[str, str], line: int) -> None: ...
    def end(self, name: str) -> None: ...
    def data(self, text: str) -> None: ...


def escaped(text: str) -> str:
    """The text as it may stand in an element or between an attribute's quotation marks."""
    return _NOT_IN_XML.sub("\ufffd", text).translate(_ESCAPES)


def parse_xml(path: StrPath, chunks: Iterable[bytes], handler: Handler) -> Iterator[None]:
    """Feed UTF-8 to the handler, yielding after each chunk so that its results can be taken."""
    parser, depth = expat.ParserCreate("utf-8"), 0
    parser.buffer_text = parser.specified_attributes = True

    def fault(cause: str) -> FileError:
        return FileError(path, cause, parser.CurrentLineNumber)

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MAX_XML_DEPTH:
            raise fault(f"the XML is nested over {MAX_XML_DEPTH} deep")
        local = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        handler.start(name.rpartition(":")[2], local, parser.CurrentLineNumber)

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        handler.end(name.rpartition(":")[2])

    def declare(name: str, is_parameter: bool, value: str | None, *_: Any) -> None:
        if not is_parameter and (not value or "&" in value or len(value) > MAX_ENTITY_CHARACTERS):
            raise fault(
                f"the entity {name!r} is refused: one may hold no file, no other entity, and at "
                f"most {MAX_ENTITY_CHARACTERS} characters"
            )

    def undeclared(name: str, is_parameter: bool) -> None:
        if not is_parameter:
            if f"{name};" not in html5:
                raise fault(f"the entity {name!r} is defined in another file, which is not read")
            handler.data(html5[f"{name};"])

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = handler.data
    parser.EntityDeclHandler, parser.SkippedEntityHandler = declare, undeclared
    try:
        for chunk in chunks:
            parser.Parse(chunk)
            yield
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = f"not valid XML: {expat.ErrorString(error.code)}"
        raise FileError(path, cause, error.lineno) from None
    yield


def xml_records(
    path: StrPath, chunks: Iterable[bytes], names: Collection[str]
) -> Iterator[tuple[int, Element]]:
    """Each outermost element with one of the `names`, and its line."""
    collector = _Collector(names)
    for _ in parse_xml(path, chunks, collector):
        yield from collector.records
        collector.records.clear()


def text_of(element: Element, without: Collection[str] = ()) -> str:
    """All the text inside, but for that of the elements `without`, with single spaces."""

    def texts(element: Element) -> Iterator[str]:
        yield element.text or ""
        for child in element:
            yield from () if child.tag in without else texts(child)
            yield child.tail or ""

    return " ".join("".join(texts(element)).split())


class _Collector:
    def __init__(self, names: Collection[str]) -> None:
        self.records: list[tuple[int, Element]] = []
        self._names, self._builder, self._line, self._depth = names, TreeBuilder(), 0, 0

    def start(self, name: str, attributes: dict[str, str], line: int) -> None:
        if not self._depth and name in self._names:
            self._builder, self._line = TreeBuilder(), line
        elif not self._depth:
            return
        self._builder.start(name, attributes)
        self._depth += 1

    def end(self, name: str) -> None:
        if self._depth:
            element, self._depth = self._builder.end(name), self._depth - 1
            if not self._depth:
                self.records.append((self._line, element))

    def data(self, text: str) -> None:
        if self._depth:
            self._builder.data(text)
