"""Writing a lexicon in the format that a file's name asks for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from mwealign.files.reading import format_suffix
from mwealign.files.tables import write_table
from mwealign.files.writing import write_lines
from mwealign.lexicon.entries import Entry
from mwealign.lexicon.json_lists import json_line
from mwealign.lexicon.mwetoolkit import mwetoolkit_lines
from mwealign.lexicon.term_lists import COLUMNS, table_row
from mwealign.results import Result, listed_counts
from mwealign.settings.shared import StrPath
from mwealign.text.spelling import Speller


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
    figures: Mapping[str, Sequence[float]] | None = None,
) -> None:
    """Write entries in the format that `path` names. A table gets `figures` as more columns."""
    lines: Iterable[str]
    match format_suffix(path):
        case ".txt":
            # A line that starts with # would be read as a comment.
            lines = (entry.expression.lstrip("# ") + "\n" for entry in entries)
        case ".json" | ".jsonl":
            lines = map(json_line, entries)
        case ".xml":
            lines = mwetoolkit_lines(speller.words(entry.expression) for entry in entries)
        case _:
            figures = figures or {}
            rows = zip(map(table_row, entries), *figures.values(), strict=True)
            write_table(path, [*COLUMNS, *figures], ([*row, *more] for row, *more in rows))
            return
    write_lines(path, lines)
