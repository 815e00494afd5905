"""Writing a lexicon in the format that a file's name asks for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mwealign.files.formats import Format, output_format
from mwealign.files.json_values import write_json
from mwealign.files.tables import TABLE_OUTPUTS, write_table
from mwealign.files.writing import write_lines
from mwealign.lexicon.concepts import Concept, Term
from mwealign.lexicon.entries import Entry
from mwealign.lexicon.json_lists import json_record
from mwealign.lexicon.mwetoolkit import mwetoolkit_lines
from mwealign.lexicon.tbx import TBX_OUTPUTS, write_tbx
from mwealign.lexicon.term_lists import COLUMNS, table_row
from mwealign.results import Result, listed_counts
from mwealign.settings.shared import StrPath
from mwealign.text.spelling import Speller

LEXICON_OUTPUTS = (*TABLE_OUTPUTS, *TBX_OUTPUTS, Format.TEXT, Format.XML)


@dataclass(frozen=True)
class LexiconReport(Result):
    language: str
    size: int
    origins: dict[str, int]  # how many entries each has
    categories: dict[str, int]
    entries: list[Entry]

    @classmethod
    def of(cls, language: str, entries: list[Entry]) -> LexiconReport:
        origins = Counter(origin for entry in entries for origin in entry.origins)
        categories = Counter(category for entry in entries for category in entry.categories)
        return cls(language, len(entries), dict(origins), dict(categories.most_common()), entries)

    def __str__(self) -> str:
        heading = f"{self.size:,} {self.language} MWEs" + listed_counts("origins", self.origins)
        return heading + listed_counts("categories", self.categories)


def write_lexicon(
    path: StrPath,
    entries: Sequence[Entry],
    speller: Speller,
    figures: Mapping[str, Sequence[object]] | None = None,
) -> None:
    """Write entries in the format that `path` names, with `figures` as further fields."""
    figures = figures or {}
    header = [*COLUMNS, *figures]
    rows = (
        [*r, *more] for r, *more in zip(map(table_row, entries), *figures.values(), strict=True)
    )
    match kind := output_format(path, LEXICON_OUTPUTS):
        case Format.TEXT:
            # A line that starts with # would be read as a comment.
            write_lines(path, (entry.expression.lstrip("# ") + "\n" for entry in entries))
        case Format.JSON | Format.JSON_LINES:
            records = zip(map(json_record, entries), *figures.values(), strict=True)
            whole = (own | dict(zip(figures, more, strict=True)) for own, *more in records)
            write_json(path, whole, kind)
        case Format.XML:
            write_lines(path, mwetoolkit_lines(speller.words(e.expression) for e in entries))
        case Format.TBX | Format.TBX_2019:
            terms = (
                Term(speller.language, str(text), dict(zip(header[1:], cells, strict=True)))
                for text, *cells in rows
            )
            write_tbx(path, (Concept([term]) for term in terms), kind)
        case _:
            write_table(path, header, rows)
