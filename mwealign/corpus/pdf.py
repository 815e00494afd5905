"""The text of PDF documents. This needs the extra `documents`."""

import re
import threading
from collections import Counter

from mwealign.errors import UnreadableError
from mwealign.extras import import_extra
from mwealign.files.inputs import Input

_PDFIUM = threading.Lock()  # the library may be used by only one thread at a time
_EDGE_LINES, _MIN_REPEATS = 2, 3
_PAGE_NUMBER = re.compile(r"\W*#\W*")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]")


def pdf_pages(source: Input) -> list[list[str]]:
    """Each page's lines as they were set."""
    pdfium = import_extra("pypdfium2", f"reading {source.path}", "pypdfium2")
    with source.seekable() as file, _PDFIUM:
        try:
            with pdfium.PdfDocument(file) as document:
                texts = []
                for page in document:
                    texts.append(page.get_textpage().get_text_range())
                    page.close()
        except pdfium.PdfiumError as error:
            cause = f"the PDF is damaged, or needs a password ({error})"
            raise UnreadableError(source.path, cause) from error
    # PDFium gives a hyphen at a line's end, and that line end, as one special character.
    plain = (_CONTROLS.sub("", re.sub(r"[\x02\ufffe]", "-\n", text)) for text in texts)
    return [[line for line in map(str.strip, text.split("\n")) if line] for text in plain]


def without_running_heads(pages: list[list[str]]) -> list[str]:
    """The lines, without page numbers and what else recurs at the top or foot of the pages."""

    def pattern(line: str) -> str:
        return re.sub(r"\d+", "#", line)

    def edges(lines: list[str]) -> set[int]:
        """A page with few lines has no text between its head and its foot to tell them by."""
        depth = min(_EDGE_LINES, len(lines) // 3)
        return {*range(depth), *range(len(lines) - depth, len(lines))}

    everywhere = Counter(pattern(line) for lines in pages for line in lines)
    at_edges = Counter(pattern(lines[place]) for lines in pages for place in edges(lines))
    running = {
        text
        for text, count in at_edges.items()
        if _PAGE_NUMBER.fullmatch(text)
        or (count >= max(_MIN_REPEATS, 0.8 * everywhere[text]) and not text.endswith("."))
    }
    return [
        line
        for lines in pages
        for at_edge in [edges(lines)]
        for place, line in enumerate(lines)
        if place not in at_edge or pattern(line) not in running
    ]
