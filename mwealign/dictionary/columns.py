"""Finding the two sides of a dictionary in a table with a row for each pair."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from mwealign.dictionary.verdict import Verdict, verdict_in
from mwealign.errors import FileError
from mwealign.files.delimited import SPACE, Row
from mwealign.files.tables import Table, is_number
from mwealign.lexicon.concepts import is_name_of
from mwealign.lexicon.headings import (
    SOURCE,
    TARGET,
    TERM,
    column_named,
    columns_named,
    names_languages,
    role_columns,
    stated_languages,
)
from mwealign.lexicon.notes import terms_in_cell
from mwealign.lexicon.termbases import is_termbase_header
from mwealign.parallel.progress import log
from mwealign.settings.shared import StrPath
from mwealign.text.languages import is_language_name, names_of

Columns = tuple[list[int], list[int]]  # those of the sources, and those of the targets


class Sides(NamedTuple):
    """The terms of a row or of a concept, in the two languages."""

    line: int | None
    sources: list[str]
    targets: list[str]


def is_dictionary_header(cells: list[str], source: str, target: str) -> bool:
    return bool(_named_columns(cells, source, target)) or is_termbase_header(cells)


def paired_rows(table: Table, source: str, target: str) -> Iterator[Sides]:
    """The terms in the columns that the header names, or else in the first two with words."""
    # MUSE's format has no header, so there `word translation` is a pair.
    is_spaced = table.delimiter == SPACE
    named = _language_columns if is_spaced else _named_columns
    header, rows = table.split_header(
        lambda cells: bool(named(cells, source, target)),
        partial(names_languages, languages=[names_of(source), names_of(target)]),
    )
    columns = (header and named(header, source, target)) or _word_columns(rows)
    if not header and rows and len(others := set(filter(is_language_name, rows[0].cells))) > 1:
        cause = f"the columns are of {', '.join(sorted(others))}, not of {source} and {target}"
        raise FileError(table.path, cause, rows[0].line)
    if header and len(header) == 2 and header != ["source", "target"]:
        log.info("%s: reading %r and %r as a header, not as a pair", table.path, *header)
    if header and (stated := stated_languages(header, rows)):
        if all(map(is_name_of, stated, (target, source), strict=True)):
            columns = columns[1], columns[0]
        elif not all(map(is_name_of, stated, (source, target), strict=True)):
            cause = f"the pairs are of {' and '.join(stated)}, not of {source} and {target}"
            raise FileError(table.path, cause)

    if (judged := column_named(header or [], {"verdict"}, set())) is not None:
        rows = [row for row in rows if verdict_in(row.cell(judged)) is not Verdict.REJECTED]

    width = max(*columns[0], *columns[1], len(header or ()) - 1) + 1
    without_tab = [r for r in rows if table.delimiter == "\t" and len(r.cells) == 1]
    if cut := [row.line for row in without_tab if SPACE in row.cells[0]]:
        message = "%s:%d: this row has no tab, and is parted at its space (%d such in all)"
        log.warning(message, table.path, cut[0], len(cut))
    for row in rows:
        has_no_tab = table.delimiter == "\t" and len(row.cells) == 1
        if has_no_tab or (is_spaced and not any(SPACE in cell for cell in row.cells)):
            row = _split_at_spaces(table.path, row, width)
        lefts, rights = ([cell for k in side if (cell := row.cell(k))] for side in columns)
        if not is_spaced:
            lefts = [term for cell in lefts for term in terms_in_cell(cell, source, header)]
            lines = (line.strip() for cell in rights for line in cell.split("\n"))
            rights = [term for line in lines for term in terms_in_cell(line, target, header)]
        yield Sides(row.line, lefts, rights)


def _split_at_spaces(path: StrPath, row: Row, width: int) -> Row:
    """Cut a row that has no tab at its spaces, or refuse it if that is ambiguous."""
    cells = [word for cell in row.cells for word in cell.split(SPACE) if word]
    if len(surplus := cells[width:]) > 1 or not all(map(is_number, surplus)):
        cause = "ambiguous: part the two sides with a tab, or join an MWE's words with _"
        raise FileError(path, cause, row.line)
    return Row(row.line, cells)


def _language_columns(cells: list[str], source: str, target: str) -> Columns | None:
    """A language may have several, as for its synonyms or its regions."""
    besides = TERM | SOURCE | TARGET | {"synonym", "synonyms"}
    left, right = (columns_named(cells, names_of(each), besides) for each in (source, target))
    return (left, right) if left and right and not set(left) & set(right) else None


def _named_columns(cells: list[str], source: str, target: str) -> Columns | None:
    left = role_columns(cells, SOURCE | TERM, names_of(source))[:1]
    right = role_columns(cells, TARGET, TERM | names_of(target))[:1]
    by_role = (left, right) if left and right and left != right else None
    return _language_columns(cells, source, target) or by_role


def _word_columns(rows: list[Row]) -> Columns:
    """The first two columns that are neither empty nor all numbers."""
    width = max((len(row.cells) for row in rows[:100]), default=0)
    body = rows[1:100] or rows
    worded = [
        column
        for column in range(width)
        if not all(is_number(row.cell(column) or "0") for row in body)
    ]
    return ([worded[0]], [worded[1]]) if len(worded) > 1 else ([0], [1])
