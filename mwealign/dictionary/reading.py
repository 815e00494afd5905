"""Bilingual dictionaries as people have them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

from mwealign.errors import FileError
from mwealign.files.reading import is_content, numbered_lines, utf8_chunks
from mwealign.files.records import digest_of
from mwealign.files.tables import Row, find_delimiter, is_number, read_rows, split_header
from mwealign.lexicon.entries import checked
from mwealign.lexicon.headings import SOURCE, TARGET, TERM, column_named
from mwealign.settings.shared import Pairs, Paths, StrPath
from mwealign.text.languages import names_of

Pair = tuple[str, str]


@dataclass(frozen=True)
class Dictionary:
    """Pairs of an expression and a translation, and a name for messages."""

    name: str
    pairs: list[Pair]
    bundled: bool = False

    def digest(self) -> str:
        return digest_of(self.pairs)


def load_dictionary(given: StrPath | Pairs, source: str, target: str, encoding: str) -> Dictionary:
    """A dictionary from a file, from a mapping, or from pairs of strings."""
    if isinstance(given, str | PathLike):
        return read_dictionary(given, source, target, encoding)
    name, pairs = "<pairs>", []
    for number, pair in enumerate(given.items() if isinstance(given, Mapping) else given, 1):
        if not (_is_pair(pair) and all(map(str.strip, pair))):
            raise FileError(name, f"expected an expression and its translation: {pair!r}", number)
        pairs.append(
            (checked(pair[0].strip(), name, number), checked(pair[1].strip(), name, number))
        )
    return _distinct(name, pairs)


def as_dictionaries(given: Paths | Pairs | Sequence[Pairs] | None) -> list[Any]:
    """What was given for one dictionary or for several, as a list with an item for each."""
    if given is None or isinstance(given, str | PathLike | Mapping):
        return [] if given is None else [given]
    items = list(given)
    return [items] if any(map(_is_pair, items)) else items


def dictionary_files(given: Iterable[object]) -> list[StrPath]:
    """The given dictionaries that are paths, not pairs or mappings."""
    return [each for each in given if isinstance(each, str | PathLike)]


def _is_pair(item: Any) -> bool:
    is_couple = isinstance(item, tuple | list) and len(item) == 2
    return is_couple and all(isinstance(side, str) for side in item)


def _distinct(name: StrPath, pairs: list[Pair]) -> Dictionary:
    if not pairs:
        raise FileError(name, "the dictionary is empty")
    return Dictionary(str(name), list(dict.fromkeys(pairs)))


def read_dictionary(path: StrPath, source: str, target: str, encoding: str = "utf-8") -> Dictionary:
    """Read pairs from the two columns that the header names, or the first two with words."""
    lines = [line for _, line in numbered_lines(path, utf8_chunks(path, encoding))]
    delimiter = find_delimiter(lines)
    rows = _spaced_rows(lines) if delimiter is None else read_rows(path, lines, delimiter)
    names = names_of(source), names_of(target)
    header, rows = split_header(rows, lambda cells: _named_columns(cells, *names) is not None)
    columns = (header and _named_columns(header, *names)) or _word_columns(rows)

    pairs = []
    for row in rows:
        if delimiter in (None, "\t") and "\t" not in lines[row.line - 1].strip():
            row = _split_at_spaces(path, row, columns, len(header or ()))
        elif delimiter in (",", ";"):
            row.refuse_surplus(path, header, delimiter)
        left, right = (checked(row.cell(column), path, row.line) for column in columns)
        if not (left and right):
            raise FileError(path, "expected an expression and its translation", row.line)
        pairs.append((left, right))
    return _distinct(path, pairs)


def _spaced_rows(lines: list[str]) -> list[Row]:
    """Cut each line at tabs, or else at plain spaces. A word may hold other kinds of space."""
    return [
        Row(number, [c.strip(" ") for c in line.split("\t" if "\t" in line.strip() else " ") if c])
        for number, line in enumerate(lines, 1)
        if is_content(line)
    ]


def _split_at_spaces(path: StrPath, row: Row, columns: tuple[int, int], width: int) -> Row:
    """Cut a row that has no tab at its spaces, or refuse it if that is ambiguous."""
    if len(row.cells) > 1 and not all(row.cells):  # it has tabs after all, around one cell
        return row
    cells = [word for cell in row.cells for word in cell.split(" ") if word]
    surplus = cells[max(*columns, width - 1) + 1 :]
    if len(surplus) > 1 or not all(map(is_number, surplus)):
        cause = "ambiguous: part the two sides with a tab, or join an MWE's words with _"
        raise FileError(path, cause, row.line)
    return Row(row.line, cells)


def _named_columns(cells: list[str], source: set[str], target: set[str]) -> tuple[int, int] | None:
    by_language = (column_named(cells, names, TERM | SOURCE | TARGET) for names in (source, target))
    by_role = (
        column_named(cells, SOURCE | TERM, source),
        column_named(cells, TARGET, TERM | target),
    )
    for left, right in (by_language, by_role):
        if left is not None and right is not None and left != right:
            return left, right
    return None


def _word_columns(rows: list[Row]) -> tuple[int, int]:
    """The first two columns that are neither empty nor all numbers."""
    width = max((len(row.cells) for row in rows[:100]), default=0)
    body = rows[1:100] or rows
    worded = [
        column
        for column in range(width)
        if not all(is_number(row.cell(column) or "0") for row in body)
    ]
    return (worded[0], worded[1]) if len(worded) > 1 else (0, 1)
