"""The text of Word documents. This needs the extra `documents`."""

from collections.abc import Iterator
from typing import Any

from mwealign.errors import FileError, UnreadableError
from mwealign.extras import import_extra
from mwealign.files.inputs import Input, open_zip
from mwealign.settings.limits import MAX_MARKUP_BYTES

_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Formatting, text that was deleted or moved away, and a text box's copy for older programs.
_NOT_TEXT = ("pPr", "del", "moveFrom", "Fallback", "rt")


def word_lines(source: Input) -> list[str]:
    """The paragraphs, with those of tables, text boxes and notes, as if changes were accepted."""
    docx = import_extra("docx", f"reading {source.path}", "python-docx")
    with source.seekable() as file:
        try:
            with open_zip(source.path, file) as archive:
                size = sum(m.file_size for m in archive.infolist() if m.filename.endswith(".xml"))
            if size > MAX_MARKUP_BYTES:
                raise FileError(source.path, f"its markup is over {MAX_MARKUP_BYTES >> 20} MB")
            document = docx.Document(file)
            notes = [
                docx.oxml.parse_xml(link.target_part.blob)
                for link in document.part.rels.values()
                if link.reltype.endswith(("/footnotes", "/endnotes"))
            ]
        except MemoryError:
            raise
        except Exception as error:  # python-docx has no exception class for a faulty file
            cause = error.cause if isinstance(error, FileError) else f"it is damaged ({error})"
            raise UnreadableError(source.path, f"cannot read this Word file: {cause}") from error
    paragraphs = (text for root in (document.element, *notes) for text in _paragraphs(root, []))
    return [line for text in paragraphs for line in text.split("\n") if line.strip()]


def _paragraphs(element: Any, pieces: list[str]) -> Iterator[str]:
    """The paragraphs inside. The library's own `text` leaves out insertions and text boxes."""
    for child in element.iterchildren("{*}*"):
        name = child.tag.rpartition("}")[2]
        if name == "p":
            own: list[str] = []
            boxed = list(_paragraphs(child, own))
            yield from ("".join(own), *boxed)
        elif name == "t" or name in _CHARACTERS:
            pieces.append(_CHARACTERS.get(name) or child.text or "")
        elif name not in _NOT_TEXT:
            yield from _paragraphs(child, pieces)
