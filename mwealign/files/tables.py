"""Tables as spreadsheets and people write them: CSV, TSV and their kin."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from mwealign.errors import FileError
from mwealign.files.reading import format_suffix, is_content
from mwealign.files.writing import open_output
from mwealign.settings.shared import StrPath

_DELIMITERS = "\t;,|"
_MAX_TITLE_ROWS = 20
_NO_DELIMITER = re.compile(r'"[^"]*"|(?<=\d),(?=\d)')
_FORMULA_OR_COMMENT = re.compile(r"'*[=+\-@#]")
_NUMBER = re.compile(r"[-+−]?\d*[.,]?\d+(?:[eE][-+]?\d+)?%?")


class Row(NamedTuple):
    """A table's row, and the number of the line that it starts on."""

    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def refuse_surplus(self, path: StrPath, header: Sequence[str] | None, delimiter: str) -> None:
        """Cells beyond the header's mostly come of a delimiter that was not quoted."""
        if header and any(self.cells[len(header) :]):
            cause = f"more cells than the header has; quote a cell that holds {delimiter!r}"
            raise FileError(path, cause, self.line)


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def find_delimiter(lines: Sequence[str]) -> str | None:
    """The separator that most lines have; an expression may well hold a comma of its own."""
    sample = [_NO_DELIMITER.sub("", line) for line in lines[:1000] if is_content(line)]
    if sample and (hint := re.fullmatch(r"sep=(.)", sample[0])):  # Excel's
        return hint[1]
    uses = {mark: sum(mark in line for line in sample) for mark in _DELIMITERS}
    if 2 * uses["\t"] > len(sample):
        return "\t"
    best = max(uses, key=uses.__getitem__)
    return best if 2 * uses[best] > len(sample) else None


def read_rows(path: StrPath, lines: Sequence[str], delimiter: str) -> list[Row]:
    """The rows that hold anything but a comment. A quoted cell may span lines."""
    rows: list[Row] = []
    at = 0
    while at < len(lines):
        line, taken = lines[at], 1
        if is_content(line) and (rows or not line.startswith("sep=")):
            cells = line.split(delimiter)
            if '"' in line:
                cells, taken = _quoted_row(path, lines, at, delimiter)
            cells = [_unguarded(cell.strip()) for cell in cells]
            if any(cells):
                rows.append(Row(at + 1, cells))
        at += taken
    return rows


def _quoted_row(
    path: StrPath, lines: Sequence[str], first: int, delimiter: str
) -> tuple[list[str], int]:
    """The cells of the row that starts on a line, and the number of lines that it takes."""
    padding = re.compile(rf'(?<=") +(?={re.escape(delimiter)}|$)')
    rest = (padding.sub("", lines[at]) + "\n" for at in range(first, len(lines)))
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
        if not any("\t" in cell for cell in cells) or delimiter != "\t":
            return cells, reader.line_num
    except csv.Error:
        if delimiter != "\t":
            cause = 'a quotation mark is unmatched; quote the whole cell, and write "" inside it'
            raise FileError(path, cause, first + 1) from None
    # Most programs that write tabs do not quote, so there a stray mark is just text.
    return lines[first].split(delimiter), 1


def split_header(
    rows: list[Row], is_header: Callable[[list[str]], bool]
) -> tuple[list[str] | None, list[Row]]:
    """The header's cells, if there is one, and the rows below it. Titles above it are dropped."""
    for place, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        above, filled = rows[:place], sum(map(bool, row.cells))
        narrower = all(sum(map(bool, title.cells)) < filled for title in above)
        set_apart = 0 < place <= 5 and above[-1].line < row.line - 1
        if (narrower or set_apart) and is_header(row.cells):
            # A header may take two rows, and comes again where files were joined.
            headers = list(takewhile(is_header, (below.cells for below in rows[place : place + 2])))
            return headers[-1], [below for below in rows[place:] if below.cells not in headers]
    return None, rows


def write_table(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write CSV if the name ends in .csv, else TSV. No text is left to be read as a formula."""
    is_csv = format_suffix(path) == ".csv"
    with open_output(path) as stream:
        # Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark.
        text = io.TextIOWrapper(stream, "utf-8-sig" if is_csv else "utf-8", newline="")
        try:
            writer = csv.writer(text, delimiter="," if is_csv else "\t", lineterminator="\n")
            writer.writerow(header)
            writer.writerows(map(_guarded, row) for row in rows)
        finally:
            text.detach()


def _guarded(cell: object) -> object:
    """Put an apostrophe before a cell that would be read as a formula or a comment."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA_OR_COMMENT.match(cell) else cell


def _unguarded(cell: str) -> str:
    """Undo `_guarded`."""
    return cell[1:] if cell.startswith("'") and _FORMULA_OR_COMMENT.match(cell) else cell
