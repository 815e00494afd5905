"""The texts of corpora that hold one in each record: JSON, CSV and workbooks."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from mwealign.errors import FileError, UnreadableError
from mwealign.files.inputs import Input
from mwealign.files.json_values import json_values, whole_characters
from mwealign.files.reading import MAX_LINE_BYTES, numbered_lines
from mwealign.files.tables import tables_of
from mwealign.settings.shared import StrPath

_ABSENT = object()


def json_texts(source: Input, field: str) -> Iterator[tuple[int, str | None]]:
    """Each record's line and its text, which may be None. `a.b` is a field within a field."""
    for number, (line, record) in enumerate(json_values(source.path, source.chunks())):
        value = record if isinstance(record, str) else _field(record, field)
        texts = value if isinstance(value, list) else [value]
        if value is None:
            yield line, None
        elif all(isinstance(text, str) for text in texts):
            yield line, whole_characters("\n".join(texts))
        else:
            keys = ", ".join(map(ascii, list(record)[:20])) if isinstance(record, dict) else "none"
            cause = f"no text in the field {field!r}; name one with --text-field (here: {keys})"
            raise (FileError if number else UnreadableError)(source.path, cause, line)


def _field(record: Any, name: str) -> Any:
    for key in [name] if isinstance(record, dict) and name in record else name.split("."):
        record = record.get(key, _ABSENT) if isinstance(record, dict) else _ABSENT
    return record


def text_column(header: Iterable[str], field: str) -> int | None:
    names = [cell.strip('" ').lower() for cell in header]
    return names.index(field.lower()) if field.lower() in names else None


def column_texts(
    path: StrPath, chunks: Iterable[bytes], header_line: int, delimiter: str, column: int
) -> Iterator[str]:
    """A column's cells below the header. Only tables with commas or semicolons must quote well."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))
    lines = (line + "\n" for number, line in numbered_lines(path, chunks) if number >= header_line)
    width, number = next(lines).count(delimiter) + 1, header_line
    for line in lines:
        cells, taken = line[:-1].split(delimiter), 1
        if '"' in line and (delimiter != "\t" or len(cells) != width or _is_quoted(cells[column])):
            reader = csv.reader(
                chain([line], lines), delimiter=delimiter, skipinitialspace=True, strict=True
            )
            try:
                cells, taken = next(reader), reader.line_num
            except csv.Error as error:
                raise FileError(path, f"the quoting is faulty ({error})", number + 1) from None
        if any(cells[width:]):
            cause = f"more cells than the header has; quote one that holds {delimiter!r}"
            raise FileError(path, cause, number + 1)
        yield from cells[column : column + 1]
        number += taken


def _is_quoted(cell: str) -> bool:
    """Whether the cell's quotation marks are a writer's, and not the text's own."""
    inner = cell[1:].replace('""', "")
    return cell.startswith('"') and '"' not in inner.removesuffix('"')


def workbook_texts(source: Input, field: str) -> Iterator[str]:
    """Of each sheet, the column with that heading, or else every cell."""
    for table in tables_of(source, "a corpus"):
        header, rows = table.split_header(lambda cells: text_column(cells, field) is not None)
        column = text_column(header or (), field)
        for row in rows:
            yield from filter(None, row.cells if column is None else [row.cell(column)])
