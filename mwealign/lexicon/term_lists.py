"""Lists of terms: one on each line, or a column of a table."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from mwealign.files.reading import format_suffix, is_content, numbered_lines
from mwealign.files.tables import Row, find_delimiter, read_rows, split_header
from mwealign.lexicon.entries import SEPARATOR, Entry, checked, pos_names, values_of
from mwealign.lexicon.headings import SOURCE, TARGET, TERM, column_named
from mwealign.parallel.progress import log
from mwealign.settings.shared import StrPath
from mwealign.text.languages import names_of

COLUMNS = ("expression", "pos", "category", "origin", "count", "variants")

_DETAILS = (
    ({"pos", "speech", "upos"}, {"part", "of", "tag"}),
    ({"category", "type", "categories"}, {"mwe", "parseme", "term"}),
    ({"origin"}, set[str]()),
    ({"count", "freq", "frequency"}, set[str]()),
    ({"variants", "variant"}, set[str]()),
)


def read_term_list(path: StrPath, chunks: Iterable[bytes], language: str) -> Iterator[Entry]:
    """Read a term from each line or, in a table, from the language's or the terms' column."""
    lines = [line for _, line in numbered_lines(path, chunks)]
    names, file = names_of(language), (Path(path).name,)
    delimiter = _delimiter(path, lines, names)
    if delimiter is None:
        for number, line in enumerate(lines, 1):
            if is_content(line):
                yield Entry(checked(line.strip(), path, number), origins=file)
        return

    header, rows = split_header(read_rows(path, lines, delimiter), lambda c: _is_header(c, names))
    column = _term_column(header, names) if header else _first_text_column(path, rows)
    details = [column_named(header or [], *heading) for heading in _DETAILS]
    for row in rows:
        row.refuse_surplus(path, header, delimiter)
        pos, category, origin, count, variants = map(row.cell, details)
        yield Entry(
            checked(row.cell(column), path, row.line),
            pos_names(pos),
            values_of(category),
            values_of(origin) or file,
            int(count) if count.isdecimal() and len(count) < 19 else 0,
            tuple(checked(variant, path, row.line) for variant in values_of(variants)),
        )


def table_row(entry: Entry) -> list[object]:
    """The cells under `COLUMNS`."""
    labels = map(SEPARATOR.join, (entry.pos, entry.categories, entry.origins))
    return [entry.expression, *labels, entry.count or "", SEPARATOR.join(entry.variants)]


def _delimiter(path: StrPath, lines: list[str], names: set[str]) -> str | None:
    """The table's delimiter; None for a plain list, whose commas are part of its terms."""
    first = next(filter(is_content, lines), "")
    for mark in "\t;,":
        if mark in first and _is_header([cell.strip('" ') for cell in first.split(mark)], names):
            return mark
    if format_suffix(path) in (".csv", ".tsv"):
        return find_delimiter(lines) or "\t"
    return "\t" if any("\t" in line.strip() for line in filter(is_content, lines)) else None


def _is_header(cells: list[str], names: set[str]) -> bool:
    return _term_column(cells, names) is not None


def _term_column(cells: list[str], names: set[str]) -> int | None:
    """The column headed by the language, or else by a word such as "term" or "source"."""
    for wanted, besides in ((names, TERM | SOURCE | TARGET), (TERM, SOURCE)):
        if (column := column_named(cells, wanted, besides)) is not None:
            return column
    is_bilingual = column_named(cells, TARGET, TERM) is not None
    return column_named(cells, SOURCE, TERM) if is_bilingual else None


def _first_text_column(path: StrPath, rows: list[Row]) -> int:
    """The first column that mostly holds text, not ids, numbers or nothing."""
    width = max((len(row.cells) for row in rows), default=0)
    for column in range(width):
        cells = [cell for row in rows if (cell := row.cell(column))]
        if 2 * sum(not cell[-1].isdigit() for cell in cells) > max(len(cells), len(rows) / 2):
            if width > 1:
                log.info("%s: no column is headed 'term'; reading column %d", path, column + 1)
            return column
    return 0
