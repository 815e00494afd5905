"""Rows of text with a mark between their cells: CSV, TSV and their kin."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mwealign.errors import FileError
from mwealign.files.reading import is_content
from mwealign.files.writing import open_output
from mwealign.settings.shared import StrPath

ARROWS = ("<->", "-->", "->", "=>", "→", "↔", " :: ")
SPACE = " "  # as in MUSE's dictionaries; a tab does as well

_MARKS = ";,|"
_DASHES = (" = ", " – ", " — ", " - ")
_NO_DELIMITER = re.compile(r'"[^"]*"|(?<=\d),(?=\d)|\[[^][]*\]|\([^()]*\)|\{[^{}]*\}')
_FORMULA_OR_COMMENT = re.compile(r"'*[=+\-@#]")


class Row(NamedTuple):
    """A table's row, and the number of the line that it starts on."""

    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def find_delimiter(lines: Sequence[str]) -> str | None:
    """The separator that most lines have; an expression may well hold a comma of its own."""
    sample = [_NO_DELIMITER.sub("", line) for line in lines[:1000] if is_content(line)]
    if sample and (hint := re.fullmatch(r"sep=(.)", sample[0])):  # Excel's
        return hint[1]

    def uses(mark: str) -> tuple[int, int]:
        """Of two marks on as many lines, the one with a space after it is punctuation."""
        return sum(mark in line for line in sample), -sum(f"{mark} " in line for line in sample)

    for marks in (["\t"], ARROWS, _DASHES, _MARKS):
        best = max(marks, key=uses)
        is_beaten = marks is _DASHES and uses(best)[0] < max(uses(mark)[0] for mark in _MARKS)
        if 2 * uses(best)[0] > len(sample) and not is_beaten:
            return best
    return None


def read_rows(path: StrPath, lines: Sequence[str], delimiter: str) -> list[Row]:
    """The rows that hold anything but a comment. A quoted cell may span lines."""
    rows: list[Row] = []
    at = 0
    while at < len(lines):
        line, taken = lines[at], 1
        if delimiter == SPACE:  # a word may hold other kinds of space
            parts = line.split("\t" if "\t" in line.strip(" \t") else SPACE)
            cells = [part.strip(" \t") for part in parts if part]
        else:
            cells = line.split(delimiter)
        is_row = is_content(line) or _is_about_hashes(cells, delimiter)
        if is_row and (rows or not line.startswith("sep=")):
            if delimiter != SPACE:
                if '"' in line and len(delimiter) == 1:
                    cells, taken = _quoted_row(path, lines, at, delimiter)
                cells = [_unguarded(cell.strip()) for cell in cells]
            if any(cells):
                rows.append(Row(at + 1, cells))
        at += taken
    return rows


def _is_about_hashes(cells: list[str], delimiter: str) -> bool:
    """Whether a line that starts like a comment is a pair of hashtags, or has `#` as a cell."""
    if len(cells) < 2 or not cells[0].startswith("#") or SPACE in cells[0]:
        return False
    is_pair = cells[1].startswith("#") and (len(cells) == 2 or delimiter != SPACE)
    return is_pair or (cells[0] == "#" and delimiter != SPACE)


def _quoted_row(
    path: StrPath, lines: Sequence[str], first: int, delimiter: str
) -> tuple[list[str], int]:
    """The cells of the row that starts on a line, and the number of lines that it takes."""
    padding = re.compile(rf'(?<=") +(?={re.escape(delimiter)}|$)')
    rest = (padding.sub("", lines[at]) + "\n" for at in range(first, len(lines)))
    try:
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        cells = next(reader)
        if not any("\t" in cell for cell in cells) or delimiter != "\t":
            return cells, reader.line_num
    except csv.Error, ValueError:
        if delimiter in ",;":
            cause = 'a quotation mark is unmatched; quote the whole cell, and write "" inside it'
            raise FileError(path, cause, first + 1) from None
    # Most programs that write tabs or bars do not quote, so there a stray mark is just text.
    return lines[first].split(delimiter), 1


def write_delimited(
    path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str
) -> None:
    """No text is left to be read as a formula."""
    with open_output(path) as stream:
        # Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark.
        text = io.TextIOWrapper(stream, "utf-8-sig" if delimiter == "," else "utf-8", newline="")
        try:
            writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
            writer.writerow(header)
            writer.writerows(map(_guarded, row) for row in rows)
        finally:
            text.detach()


def _guarded(cell: object) -> object:
    """Put an apostrophe before a cell that would be read as a formula or a comment."""
    if not isinstance(cell, str):
        return cell
    cell = cell.replace("\t", SPACE).strip()
    return f"'{cell}" if _FORMULA_OR_COMMENT.match(cell) else cell


def _unguarded(cell: str) -> str:
    """Undo `_guarded`."""
    return cell[1:] if cell.startswith("'") and _FORMULA_OR_COMMENT.match(cell) else cell
