"""What the columns of a term list or a dictionary are called."""

import re
from collections.abc import Callable

from mwealign.files.delimited import Row
from mwealign.files.tables import Table
from mwealign.parallel.progress import log

_WORDS = re.compile(r"[^\W\d_]+")
_REGION = re.compile(
    r"(?<![A-Za-z])((?i:[a-z]{2,3}))(?:[-_](?:(?!ID)[A-Z]{2}|Han[st]|Latn|Cyrl))+\b"
)
_VARIETY = re.compile(r"(?<=[a-z]{4}) ?\((?![a-z]{2,3}\))(?=[A-Z])[\w ]+\)")  # English (Canada)

TERM = {"term", "terms", "expression", "expressions", "mwe", "mwes", "phrase", "lemma", "entry"}
TERM |= {"word", "words", "headword", "token", "text", "candidate", "idiom", "collocation"}
SOURCE = {"source", "src"}
TARGET = {"target", "tgt", "trg", "translation", "translations", "equivalent"}
LANGUAGE_COLUMNS = ("source_language", "target_language")
_QUALIFIERS = {"preferred", "main", "multiword", "language", "lang"}


def heading_words(cell: str) -> set[str]:
    """`Source term (en-GB)` as `{"source", "term", "en"}`."""
    return set(_WORDS.findall(_REGION.sub(r"\1", cell).lower()))


def columns_named(cells: list[str], names: set[str], besides: set[str]) -> list[int]:
    """The columns whose heading has a word of `names`.

    Its other words must be among `besides`, or be qualifiers such as "preferred".
    """
    allowed = names | besides | _QUALIFIERS

    def fits(cell: str) -> bool:
        words = heading_words(cell)
        return bool(words & names) and words <= allowed

    return [k for k, cell in enumerate(cells) if fits(cell) or fits(_VARIETY.sub("", cell))]


def column_named(cells: list[str], names: set[str], besides: set[str]) -> int | None:
    """The first of the `columns_named`."""
    return next(iter(columns_named(cells, names, besides)), None)


def role_columns(cells: list[str], role: set[str], besides: set[str]) -> list[int]:
    """The `columns_named` for a role, but for any that holds the role's language, not its terms."""
    columns = columns_named(cells, role, besides)
    return [k for k in columns if not heading_words(cells[k]) & {"language", "lang"}] or columns


def names_languages(header: list[str], cells: list[str], languages: list[set[str]]) -> bool:
    """Whether the row below a header names the columns' languages, each given by its names."""
    is_named = all(columns_named(cells, names, TERM | SOURCE | TARGET) for names in languages)
    return is_named and not set(header) & set(LANGUAGE_COLUMNS)


def stated_languages(header: list[str], rows: list[Row]) -> list[str]:
    """The languages of `source` and `target`, if the table has the columns that say so."""
    if not (rows and set(header) >= {"source", "target", *LANGUAGE_COLUMNS}):
        return []
    columns = [header.index(name) for name in LANGUAGE_COLUMNS]
    filled = (row for row in rows if all(map(row.cell, columns)))
    return next(([row.cell(column) for column in columns] for row in filled), [])


def wanted_tables(tables: list[Table], is_header: Callable[[list[str]], bool]) -> list[Table]:
    """Of a workbook's visible sheets, those with a header or else the first. Others are named."""
    if len(tables) == 1:
        return tables
    visible = [table for table in tables if table.is_visible] or tables
    wanted = [table for table in visible if table.split_header(is_header)[0]] or visible[:1]
    for table in tables:
        if all(table is not each for each in wanted):
            cause = "has no header that names the terms" if table.is_visible else "is hidden"
            log.warning("%s: this sheet %s, and is not read", table.path, cause)
    return wanted
