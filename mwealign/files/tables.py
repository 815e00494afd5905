"""Tables in every format: workbooks, delimited text and JSON."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from mwealign.errors import FileError
from mwealign.files.delimited import Row, find_delimiter, read_rows, write_delimited
from mwealign.files.formats import Format, output_format
from mwealign.files.inputs import Input, opened
from mwealign.files.json_values import json_values, whole_characters, write_json
from mwealign.files.workbooks import read_sheets, write_workbook
from mwealign.settings.shared import StrPath

TABLE_OUTPUTS = (Format.TSV, Format.CSV, Format.WORKBOOK, Format.JSON, Format.JSON_LINES)

_MAX_TITLE_ROWS = 20
_MAX_JSON_COLUMNS = 1000
_NUMBER = re.compile(r"[-+−]?(?:\d+[.,]?|[.,]\d)\d*+(?:[eE][-+]?\d+)?%?")


@dataclass(frozen=True)
class Table:
    """The rows of a file or of a sheet that hold anything, the header among them, as text."""

    path: StrPath  # for messages; with the sheet's name, if a workbook has several
    rows: list[Row]
    delimiter: str | None = None  # of a text file
    is_visible: bool = True

    def split_header(
        self,
        is_header: Callable[[list[str]], bool],
        is_second_row: Callable[[list[str], list[str]], bool] = lambda header, cells: False,
    ) -> tuple[list[str] | None, list[Row]]:
        """The header's cells, if there is one, and the rows below it. Titles above are dropped."""
        rows = self.rows
        for place, row in enumerate(rows[:_MAX_TITLE_ROWS]):
            above, filled = rows[:place], sum(map(bool, row.cells))
            narrower = all(sum(map(bool, title.cells)) < filled for title in above)
            set_apart = 0 < place <= 5 and above[-1].line < row.line - 1
            if (narrower or set_apart) and is_header(row.cells):
                # A header may take two rows, and comes again where files were joined.
                following = (below.cells for below in rows[place + 1 : place + 2])
                headers = [row.cells, *(c for c in following if is_second_row(row.cells, c))]
                body = [below for below in rows[place:] if below.cells not in headers]
                self._refuse_surplus(len(headers[-1]), body)
                return headers[-1], body
        return None, rows

    def _refuse_surplus(self, width: int, rows: list[Row]) -> None:
        """Cells beyond the header's mostly come of a delimiter that was not quoted."""
        for row in rows if self.delimiter in (",", ";", "|") else ():
            if any(row.cells[width:]):
                cause = f"more cells than the header has; quote one that holds {self.delimiter!r}"
                raise FileError(self.path, cause, row.line)


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def tables_of(source: Input, wanted: str, delimiter: str = "\t") -> list[Table]:
    """A workbook's sheets that hold anything, or the one table of a text or JSON file.

    Args:
        source: The file.
        wanted: What the file was to be, for the error if it is no table.
        delimiter: For a text file in which no other is found.
    """
    if source.format is Format.WORKBOOK:
        sheets = [
            (sheet, rows)
            for sheet in read_sheets(source)
            if (rows := [Row(*row) for row in sheet.rows if any(row[1])])
        ]
        return [
            Table(
                f"{source.path}[{sheet.name}]" if len(sheets) > 1 else source.path,
                rows,
                is_visible=sheet.is_visible,
            )
            for sheet, rows in sheets
        ] or [Table(source.path, [])]
    if source.format in (Format.JSON, Format.JSON_LINES):
        return [json_table(source.path, list(json_values(source.path, source.chunks())))]
    if source.format not in (Format.TEXT, Format.CSV, Format.TSV):
        raise source.mismatch(wanted)
    delimiter = find_delimiter(lines := source.lines()) or delimiter
    return [Table(source.path, read_rows(source.path, lines, delimiter), delimiter)]


def json_table(path: StrPath, values: list[tuple[int, Any]]) -> Table:
    """Objects as rows under their keys, arrays as rows, or one object as a row for each key."""

    def cell(value: Any) -> str:
        items = value if isinstance(value, list) else [value]
        texts = (str(item) for item in items if isinstance(item, str | int | float))
        return whole_characters("|".join(texts)).strip()

    def rows() -> Iterator[Row]:
        objects = [value for _, value in values if isinstance(value, dict)]
        keys = list(dict.fromkeys(key for each in objects for key in each))
        if len(values) == len(objects) == 1 and not _is_record(objects[0]):
            yield from (Row(values[0][0], [cell(k), cell(v)]) for k, v in objects[0].items())
            return
        if len(keys) > _MAX_JSON_COLUMNS:
            raise FileError(path, f"the objects have over {_MAX_JSON_COLUMNS} different keys")
        yield Row(1, list(map(cell, keys)))
        for line, value in values:
            items = map(value.get, keys) if isinstance(value, dict) else value
            yield Row(
                line,
                [cell(value)]
                if isinstance(value, str | int | float | None)
                else [*map(cell, items)],
            )

    return Table(path, [row for row in rows() if any(row.cells)])


def _is_record(value: dict[str, Any]) -> bool:
    """Whether a lone object is one row, not a mapping from expressions to their translations."""
    is_short = all(len(key) == 2 for key in value)  # language codes
    return (is_short and len(value) > 1) or value.keys() >= {"source", "target"}


def read_table(path: StrPath, encoding: str = "utf-8") -> list[Row]:
    """The rows of a table as `write_table` writes it, or of a workbook's first visible sheet.

    The header is the first row. Cells come as text, and a blank one as `""`.
    """
    with opened(path, encoding) as source:
        tables = tables_of(source, "a table")
    return next((table for table in tables if table.is_visible), tables[0]).rows


def write_table(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write the format that the name asks for, by default TSV. None is a blank cell."""
    match kind := output_format(path, TABLE_OUTPUTS):
        case Format.WORKBOOK:
            write_workbook(path, header, rows)
        case Format.JSON | Format.JSON_LINES:
            write_json(path, (dict(zip(header, row, strict=True)) for row in rows), kind)
        case _:
            write_delimited(path, header, rows, "," if kind is Format.CSV else "\t")
