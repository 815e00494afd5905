"""Reading Excel's and LibreOffice's workbooks, and writing Excel's."""

import io
import math
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from numbers import Real
from typing import IO, Any, NamedTuple
from zipfile import is_zipfile

from mwealign.errors import FileError
from mwealign.files.inputs import Input, open_zip
from mwealign.files.writing import open_output
from mwealign.files.xml_parsing import parse_xml
from mwealign.settings.limits import MAX_SHEET_CELLS, MIN_UNPACKED_BYTES
from mwealign.settings.shared import StrPath

_EXCEL_ROWS, _EXCEL_CHARACTERS = 1_048_576, 32_767
_FILTER_BUTTON_WIDTH, _MAX_WIDTH = 4, 60  # in characters


class Sheet(NamedTuple):
    name: str
    is_visible: bool
    rows: Iterator[tuple[int, list[str]]]  # each with its number


def read_sheets(source: Input) -> Iterator[Sheet]:
    """The worksheets, with every cell as the text that it shows."""
    import python_calamine as calamine

    with source.seekable() as file:
        if is_zipfile(file):
            _check_size(source.path, file)
        file.seek(0)
        try:
            workbook = calamine.CalamineWorkbook.from_filelike(file)
            for facts in workbook.sheets_metadata:
                if facts.typ == calamine.SheetTypeEnum.WorkSheet:
                    sheet = workbook.get_sheet_by_name(facts.name, load_merged_cells=False)
                    first = sheet.start[0] + 1 if sheet.start else 1
                    rows = enumerate((list(map(_as_text, r)) for r in sheet.to_python()), first)
                    is_visible = facts.visible == calamine.SheetVisibleEnum.Visible
                    yield Sheet(facts.name, is_visible, rows)
        except BaseException as error:
            # A panic of the library's Rust code is no `Exception`.
            is_panic = type(error).__name__ == "PanicException"
            if is_panic or isinstance(error, calamine.CalamineError | OverflowError | ValueError):
                cause = f"the workbook is damaged, or needs a password ({error})"
                raise FileError(source.path, cause) from error
            raise


def _as_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _check_size(path: StrPath, file: IO[bytes]) -> None:
    """Refuse what would fill memory: the library holds a sheet as one rectangle of copied texts."""
    extent = _Extent(path)
    with open_zip(path, file) as archive:
        parts = [m for m in archive.infolist() if m.filename.lower().endswith(".xml")]
        for part in sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower()):
            if part.filename.startswith(("xl/", "content")):
                with archive.open(part) as stream:
                    chunks = iter(partial(stream.read, 1 << 20), b"")
                    for _ in parse_xml(f"{path}/{part.filename}", chunks, extent):
                        pass


class _Extent:
    """Measures the sheets of either kind of workbook from the events of their XML."""

    def __init__(self, path: StrPath) -> None:
        self._path, self._element = path, ""
        self._shared: list[int] = []  # the length of each text that cells can refer to
        self._row = self._column = self._width = self._characters = 0
        self._rows = self._columns = 1  # how often the row and the cell are repeated
        self._refers = False

    def start(self, name: str, attributes: dict[str, str], line: int) -> None:
        def number(key: str, default: int) -> int:
            return int(text[:12]) if (text := attributes.get(key, "")).isdecimal() else default

        self._element = name
        if name == "si":
            self._shared.append(0)
        elif name in ("worksheet", "table"):
            self._row = self._width = 0
        elif name in ("row", "table-row"):
            self._rows = number("number-rows-repeated", 1)
            self._row, self._column = number("r", self._row + self._rows), 0
        elif name in ("c", "table-cell", "covered-table-cell"):
            self._columns = number("number-columns-repeated", 1)
            self._column += self._columns
            if reference := attributes.get("r", "")[:12]:
                letters = reference.rstrip("0123456789").upper()
                self._column = sum((ord(c) - 64) * 26**k for k, c in enumerate(reversed(letters)))
                self._row = int(reference[len(letters) :] or self._row)
            self._refers = attributes.get("t") == "s"
        elif name in ("v", "is", "p"):
            self._width = max(self._width, self._column)
            if self._row * self._width > MAX_SHEET_CELLS:
                cause = f"a sheet spans over {MAX_SHEET_CELLS:,} cells; delete its farthest ones"
                raise FileError(self._path, cause)

    def end(self, name: str) -> None:
        self._element = ""

    def data(self, text: str) -> None:
        size = len(text)
        if self._element == "t" and self._shared and not self._row:
            self._shared[-1] += size
        elif self._element == "v" and self._refers and text[:12].strip().isdecimal():
            size = self._length(text)
        self._characters += size * self._rows * self._columns if self._element else size
        if self._characters > MIN_UNPACKED_BYTES:
            raise FileError(
                self._path, f"the cells hold over {MIN_UNPACKED_BYTES >> 20} MB of text"
            )

    def _length(self, reference: str) -> int:
        number = int(reference[:12])
        return self._shared[number] if number < len(self._shared) else 0


def write_workbook(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """One sheet with a frozen header and filters. Text stays text, whatever it looks like."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    packed = io.BytesIO()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            with Workbook(packed, {"constant_memory": True, "tmpdir": scratch}) as workbook:
                _fill(path, workbook, header, rows)
        except FileCreateError as error:
            raise error.args[0] from None
    with open_output(path) as stream:
        stream.write(packed.getbuffer())


def _fill(
    path: StrPath, workbook: Any, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    workbook.set_properties({"created": datetime(2000, 1, 1)})  # the same rows, the same bytes
    sheet, as_text = workbook.add_worksheet(), workbook.add_format({"num_format": "@"})
    sheet.write_row(0, 0, header, workbook.add_format({"bold": True, "bottom": 1}))
    widths, number = [len(name) + _FILTER_BUTTON_WIDTH for name in header], 0
    for number, row in enumerate(rows, 1):
        if number == _EXCEL_ROWS:
            raise FileError(path, f"a sheet holds {_EXCEL_ROWS:,} rows at most; write a .csv")
        for column, cell in enumerate(row):
            if cell is None or not (text := str(cell)):
                continue
            if len(text) > _EXCEL_CHARACTERS:
                cause = f"a cell holds {_EXCEL_CHARACTERS:,} characters at most; write a .csv"
                raise FileError(path, cause, number + 1)
            if isinstance(cell, bool):
                sheet.write_boolean(number, column, cell)
            elif isinstance(cell, Real) and math.isfinite(cell):
                sheet.write_number(number, column, float(text))
                text = text[:11]  # all that Excel shows
            elif text.startswith("<r>"):  # the library would take this for its own markup
                sheet.write_rich_string(number, column, text[0], as_text, text[1:], as_text)
            else:
                sheet.write_string(number, column, text, as_text)
            widths[column] = max(widths[column], len(text) + 2)
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width, _MAX_WIDTH))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, number, len(header) - 1)
