"""Concepts from every format that names each term's language."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mwealign.corpus.tmx import translation_units
from mwealign.errors import FileError
from mwealign.files.delimited import Row
from mwealign.files.formats import Format
from mwealign.files.inputs import Input
from mwealign.files.tables import Table
from mwealign.lexicon.concepts import Concept, Term, is_name_of
from mwealign.lexicon.headings import TERM, column_named
from mwealign.lexicon.notes import terms_in_cell
from mwealign.lexicon.tbx import read_tbx

TERMBASE_FORMATS = (Format.TBX, Format.TMX, Format.PO)

# Single letters are the prefixes of IATE's headings: E_ID, L_CODE, T_TERM.
_CONCEPT = {"concept", "entry", "e"}
_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(?:[-_]\w{2,8})*")


def read_termbase(source: Input, languages: Sequence[str]) -> list[Concept]:
    """A file in one of the `TERMBASE_FORMATS`, which is wanted for these `languages`."""
    if source.format is Format.TBX:
        return list(read_tbx(source))
    if source.format is Format.PO:
        return list(_read_po(source, languages))
    units = translation_units(source)
    return [Concept([Term(*segment) for segment in segments], line) for line, segments in units]


def _read_po(source: Input, languages: Sequence[str]) -> Iterator[Concept]:
    """A catalogue mostly names only the language of its translations, and may not even that."""
    import polib

    try:
        catalogue = polib.pofile(source.text() + "\n", encoding="utf-8")
    except (OSError, ValueError, LookupError) as error:
        line = re.search(r"\(line (\d+)\)", str(error))
        raise FileError(source.path, "not valid gettext", line and int(line[1])) from error
    target = catalogue.metadata.get("Language") or "".join(languages[1:])
    others = [language for language in languages if not is_name_of(target, language)]
    original = catalogue.metadata.get("X-Source-Language") or (others or [""])[0]
    for entry in catalogue:
        if not entry.obsolete:
            translation = "" if entry.fuzzy else entry.msgstr or entry.msgstr_plural.get(0, "")
            terms = [Term(original, entry.msgid.strip()), Term(target, translation.strip())]
            yield Concept(terms, entry.linenum)


def is_termbase_header(cells: list[str]) -> bool:
    """Whether the cells head a table with a row for each term."""
    return _named_columns(cells) is not None


def concepts_of_rows(table: Table, languages: Sequence[str]) -> list[Concept] | None:
    """The concepts of a table with a row for each term; None for any other table."""
    header, rows = table.split_header(is_termbase_header)
    if not (columns := _named_columns(header) if header else _unnamed_columns(rows, languages[0])):
        return None
    concept, tag, term = columns
    pos = column_named(header or [], {"pos", "speech"}, {"part", "of", "t"})
    grouped, lines, last = defaultdict[str, list[Term]](list), dict[str, int](), ""
    for row in rows:
        last = row.cell(concept) or last  # merged cells leave the id on a concept's first row
        lines.setdefault(last, row.line)
        texts = terms_in_cell(row.cell(term), "en" * is_name_of(row.cell(tag), "en"))
        grouped[last] += [Term(row.cell(tag), text, {"pos": row.cell(pos)}) for text in texts]
    return [Concept(terms, lines[key]) for key, terms in grouped.items()]


def _named_columns(cells: list[str]) -> tuple[int, int, int] | None:
    """The columns of the concept, the language and the term."""
    concept = column_named(cells, _CONCEPT, {"id", "number", "no"})
    concept = column_named(cells, {"id"}, {"iate"}) if concept is None else concept
    tag = column_named(cells, {"language", "lang", "locale", "l"}, {"code", "id", "tag"})
    term = column_named(cells, TERM - _CONCEPT | {"label", "designation"}, {"t"})
    return None if concept is None or tag is None or term is None else (concept, tag, term)


def _unnamed_columns(rows: list[Row], language: str) -> tuple[int, int, int] | None:
    """Without a header: a number that recurs, a language's code and a term, in that order."""
    has_layout = all(r.cell(0).isdecimal() and _LANGUAGE_TAG.fullmatch(r.cell(1)) for r in rows)
    if has_layout and len({row.cell(0) for row in rows}) < len(rows):
        return (0, 1, 2) if any(is_name_of(row.cell(1), language) for row in rows) else None
    return None
