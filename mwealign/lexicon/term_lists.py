"""Lists of terms: one on each line, a column of a table, or one language of a termbase."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from mwealign.errors import FileError
from mwealign.files.delimited import ARROWS, Row, find_delimiter, read_rows
from mwealign.files.formats import Format
from mwealign.files.inputs import Input
from mwealign.files.reading import is_content
from mwealign.files.tables import Table, tables_of
from mwealign.lexicon.concepts import Concept, is_name_of, languages_of
from mwealign.lexicon.entries import SEPARATOR, Entry, checked, pos_names, values_of
from mwealign.lexicon.headings import (
    SOURCE,
    TARGET,
    TERM,
    column_named,
    names_languages,
    role_columns,
    stated_languages,
    wanted_tables,
)
from mwealign.lexicon.notes import terms_in_cell, without_notes
from mwealign.lexicon.termbases import (
    TERMBASE_FORMATS,
    concepts_of_rows,
    is_termbase_header,
    read_termbase,
)
from mwealign.parallel.progress import log
from mwealign.settings.shared import StrPath
from mwealign.text.languages import names_of
from mwealign.text.lemmas import word_list
from mwealign.text.spelling import JOINT, Speller, as_one_token

COLUMNS = ("expression", "pos", "category", "origin", "count", "variants")

_DETAILS = {
    "pos": ({"pos", "speech", "upos"}, {"part", "of", "tag"}),
    "category": ({"category", "type", "categories"}, {"mwe", "parseme", "term"}),
    "origin": ({"origin"}, set[str]()),
    "count": ({"count", "freq", "frequency"}, set[str]()),
    "variants": ({"variants", "variant"}, set[str]()),
}
_COUNT = re.compile(r"(\d{1,18}|\d{1,3}(?:[,.'’\s]\d{2,3}){0,4}[,.'’\s]\d{3})(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?[eE]\+?[01]?\d")
_SAMPLE_ROWS, _CLEAR_LEAD = 500, 0.25


def read_term_list(source: Input, speller: Speller) -> Iterator[Entry]:
    """Read a term from each line or, in a table or a termbase, the language's terms."""
    language, names = speller.language, names_of(speller.language)
    if source.format in TERMBASE_FORMATS:
        yield from _concept_entries(source.path, read_termbase(source, [language]), language)
        return
    if source.format in (Format.TEXT, Format.CSV, Format.TSV):
        if not (delimiter := _delimiter(source.format, lines := source.lines(), names)):
            yield from _listed_entries(source.path, lines, speller)
            return
        tables = [Table(source.path, read_rows(source.path, lines, delimiter), delimiter)]
    else:
        tables = tables_of(source, "a list of terms")
    for table in wanted_tables(tables, lambda cells: _is_header(cells, names)):
        yield from table_entries(table, speller)


def table_entries(table: Table, speller: Speller) -> Iterator[Entry]:
    language, names = speller.language, names_of(speller.language)
    if (concepts := concepts_of_rows(table, [language])) is not None:
        yield from _concept_entries(table.path, concepts, language)
        return
    header, rows = table.split_header(
        lambda cells: _is_header(cells, names), partial(names_languages, languages=[names])
    )
    column = _term_column(table.path, header, rows, language)
    details = {name: column_named(header or [], *heading) for name, heading in _DETAILS.items()}
    if uncounted := [r for r in rows if (c := r.cell(details["count"])) and _count(c) is None]:
        message = "%s:%d: this count is no whole number, and is left out (%d such in all)"
        log.warning(message, table.path, uncounted[0].line, len(uncounted))
    is_own = tuple(header or ())[: len(COLUMNS)] == COLUMNS
    for row in rows:
        fields = {name: row.cell(place) for name, place in details.items()}
        cell = row.cell(column)
        for term in [cell] if is_own else terms_in_cell(cell, language, header):
            entry = _entry(table.path, row.line, term, fields)
            yield entry if is_own else _with_contractions(entry, speller)


def table_row(entry: Entry) -> list[object]:
    """The cells under `COLUMNS`."""
    labels = map(SEPARATOR.join, (entry.pos, entry.categories, entry.origins))
    return [entry.expression, *labels, entry.count or None, SEPARATOR.join(entry.variants)]


def _listed_entries(path: StrPath, lines: Iterable[str], speller: Speller) -> Iterator[Entry]:
    origins = (Path(path).name,)
    for number, line in enumerate(lines, 1):
        if is_content(line):
            term = without_notes(checked(line.strip(), path, number), speller.language)
            entry = Entry(term, (), (), origins)
            yield _with_contractions(entry, speller) if speller.has_contractions else entry


def _concept_entries(path: StrPath, concepts: list[Concept], language: str) -> list[Entry]:
    entries = [
        _entry(path, concept.line, term.text, term.fields)
        for concept in concepts
        for term in concept.terms_in(language)
    ]
    if not entries:
        raise FileError(path, f"no term is in {language}; there are {languages_of(concepts)}")
    return entries


def _entry(path: StrPath, line: int | None, term: str, fields: Mapping[str, object]) -> Entry:
    pos, category, origin, count, variants = (str(fields.get(name, "")) for name in _DETAILS)
    return Entry(
        checked(term, path, line),
        pos_names(pos),
        values_of(category),
        values_of(origin) or (Path(path).name,),
        _count(count) or 0,
        tuple(checked(variant, path, line) for variant in values_of(variants)),
    )


def _count(cell: str) -> int | None:
    """The whole number in the cell, however its thousands are marked."""
    if found := _COUNT.fullmatch(cell):
        return int(re.sub(r"\D", "", found[1]))
    return round(float(cell.replace(",", "."))) if _SCIENTIFIC.fullmatch(cell) else None


def _with_contractions(entry: Entry, speller: Speller) -> Entry:
    """A list made with a treebank's tools has `de_el_todo`, where the text has `del todo`."""
    token = speller.has_contractions and as_one_token(entry.expression)
    if not token or (contracted := speller.contract(token)) == token:
        return entry
    written = contracted.replace(JOINT, " ")
    expression = written if JOINT in entry.expression else entry.expression
    return replace(
        entry, expression=expression, variants=(entry.expression, written, *entry.variants)
    )


def _delimiter(kind: Format, lines: list[str], names: set[str]) -> str | None:
    """The table's delimiter; None for a plain list, whose commas are part of its terms."""
    first = next(filter(is_content, lines), "")
    for mark in "\t;,|":
        if mark in first and _is_header([cell.strip('" ') for cell in first.split(mark)], names):
            return mark
    found = find_delimiter(lines)
    if kind is not Format.TEXT or found in (*ARROWS, "|"):
        return found or "\t"
    return "\t" if any("\t" in line.strip() for line in filter(is_content, lines)) else None


def _is_header(cells: list[str], names: set[str]) -> bool:
    return bool(_headed_columns(cells, names)) or is_termbase_header(cells)


def _headed_columns(cells: list[str], names: set[str]) -> list[int]:
    """The column headed by the language, or else a term's or a source's and any target's."""
    if (column := column_named(cells, names, TERM | SOURCE | TARGET)) is not None:
        return [column]
    targets = role_columns(cells, TARGET, TERM)[:1]
    terms = role_columns(cells, TERM, SOURCE) or (targets and role_columns(cells, SOURCE, TERM))
    return [terms[0], *targets] if terms else []


def _term_column(path: StrPath, header: list[str] | None, rows: list[Row], language: str) -> int:
    if header and (stated := stated_languages(header, rows)):
        for name, its_language in zip(("source", "target"), stated, strict=True):
            if is_name_of(its_language, language):
                return header.index(name)
        raise FileError(path, f"no term is in {language}; there are {', '.join(stated)}")
    columns = _headed_columns(header, names_of(language)) if header else _text_columns(rows)
    column = _column_in_language(rows, columns[:2], language)
    if column != columns[0] or (not header and any(len(row.cells) > 1 for row in rows)):
        log.info("%s: no column is headed %r; reading column %d", path, language, column + 1)
    return column


def _text_columns(rows: list[Row]) -> list[int]:
    """The first columns that mostly hold text, not ids, numbers or nothing."""
    rows, columns = rows[:_SAMPLE_ROWS], []
    for column in range(max((len(row.cells) for row in rows), default=0)):
        cells = [cell for row in rows if (cell := row.cell(column))]
        if 2 * sum(not cell[-1].isdigit() for cell in cells) > max(len(cells), len(rows) / 2):
            columns.append(column)
    return columns or [0]


def _column_in_language(rows: list[Row], columns: list[int], language: str) -> int:
    """The first column, unless the second holds terms that are clearly more in the language."""
    if len(columns) < 2 or not (lemma_of := word_list(language)):
        return columns[0]
    cells = [[row.cell(column).lower() for row in rows[:_SAMPLE_ROWS]] for column in columns]
    first, second = (re.findall(r"[^\W\d_]{3,}", " ".join(column)) for column in cells)

    def known_share(words: list[str]) -> float:
        return sum(bool(lemma_of(w) or lemma_of(w.capitalize())) for w in words) / (len(words) or 1)

    # Definitions are longer than terms, and labels are repeated.
    holds_terms = len(second) <= 2.5 * len(first) and 2 * len(set(cells[1])) > len(cells[1])
    return columns[holds_terms and known_share(second) > known_share(first) + _CLEAR_LEAD]
