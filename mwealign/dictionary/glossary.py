"""A glossary: a row for each term, with its translation and the reviewer's verdict."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from mwealign.dictionary.export import write_pairs
from mwealign.dictionary.reading import Pair, read_dictionary
from mwealign.dictionary.verdict import Verdict, verdict_in
from mwealign.errors import FileError
from mwealign.files.formats import Format
from mwealign.files.inputs import opened
from mwealign.files.tables import TABLE_OUTPUTS, Table, tables_of
from mwealign.lexicon.concepts import Concept, Term, is_name_of
from mwealign.lexicon.headings import LANGUAGE_COLUMNS, stated_languages
from mwealign.lexicon.tbx import read_tbx
from mwealign.settings.shared import StrPath

LIST_MARK = " | "  # between the items of one cell

_NUMBERS = "confidence", "score", "source_count", "target_count"
_OF_TARGET = "target_count", "target_context"


class UnclearRowError(FileError):
    """A reviewer has written something into a row that cannot be understood."""


class Judgement(NamedTuple):
    """What a reviewer can change of a row."""

    target: str
    verdict: Verdict = Verdict.OPEN
    rejected: tuple[str, ...] = ()  # earlier translations, which are not to return


@dataclass(frozen=True)
class GlossaryRow:
    source: str
    judgement: Judgement
    cells: Mapping[str, object] = field(default_factory=dict)  # the other columns, by name

    def judged(self, judgement: Judgement) -> GlossaryRow:
        """The evidence for a translation does not pass to the one that replaces it."""
        stale = ("confidence", "score", *_OF_TARGET) * (judgement.target != self.judgement.target)
        cells = {name: None if name in stale else cell for name, cell in self.cells.items()}
        return GlossaryRow(self.source, judgement, cells)

    def verdicts(self) -> Iterator[tuple[Pair, bool]]:
        """Each pair that has a verdict, and whether it is approved."""
        target, verdict, rejected = self.judgement
        yield from (((self.source, text), False) for text in rejected)
        if verdict and target:
            yield (self.source, target), verdict is Verdict.ACCEPTED


@dataclass(frozen=True)
class Glossary:
    source: str
    target: str
    rows: list[GlossaryRow]
    has_verdicts: bool = True  # whether the file has a place for them; a plain dictionary has not


def write_glossary(path: StrPath, glossary: Glossary) -> None:
    names = dict.fromkeys(name for row in glossary.rows for name in row.cells)
    fields = list({"confidence": None, "verdict": None} | names | {"rejected": None})

    def cells(row: GlossaryRow) -> list[object]:
        target, verdict, rejected = row.judgement
        own = {**row.cells, "verdict": str(verdict), "rejected": LIST_MARK.join(rejected)}
        return [row.source, target, *map(own.get, fields)]

    write_pairs(path, glossary.source, glossary.target, fields, map(cells, glossary.rows))


def read_glossary(path: StrPath, source: str, target: str, encoding: str = "utf-8") -> Glossary:
    """One that was written here, or else any dictionary.

    One that states that it runs from `target` to `source` is read that way.
    """
    with opened(path, encoding) as file:
        if file.format is Format.TBX:
            found = _from_concepts(path, list(read_tbx(file)), source, target)
        elif file.format in (*TABLE_OUTPUTS, Format.TEXT):
            found = _from_tables(tables_of(file, "a glossary"), source, target)
        else:
            found = None
    if found:
        return found
    pairs = read_dictionary(path, source, target, encoding).pairs
    return Glossary(source, target, [GlossaryRow(a, Judgement(b)) for a, b in pairs], False)


def _from_tables(tables: list[Table], source: str, target: str) -> Glossary | None:
    for table in tables:
        header, rows = table.split_header(_is_header)
        if header and table.is_visible:
            header = [name.lower() if _is_own(name.lower()) else name for name in header]
            if not {"source", "target"} <= set(header):
                cause = "beside a verdict, head the terms `source` and the translations `target`"
                raise UnclearRowError(table.path, cause)
            stated = stated_languages(header, rows) or [source, target]
            if all(map(is_name_of, stated, (target, source), strict=True)):
                source, target = target, source
            elif not all(map(is_name_of, stated, (source, target), strict=True)):
                cause = f"the pairs are of {' and '.join(stated)}, not of {source} and {target}"
                raise FileError(table.path, cause)
            named = [(r.line, {name: r.cell(k) for k, name in enumerate(header)}) for r in rows]
            return Glossary(source, target, list(_rows(table.path, named)), "verdict" in header)
    return None


def _is_header(cells: list[str]) -> bool:
    names = set(map(str.lower, cells))
    is_judged = "verdict" in names and len(names) > 2  # of two, it is a dictionary's word
    return is_judged or (names >= {"source", "target"} and "confidence" in names)


def _is_own(name: str) -> bool:
    return name in ("source", "target", "verdict", "rejected", "confidence")


def _from_concepts(
    path: StrPath, concepts: list[Concept], source: str, target: str
) -> Glossary | None:
    """A glossary's terms carry a confidence or a verdict, and its sources come first."""
    if not any({"confidence", "verdict"} & t.fields.keys() for c in concepts for t in c.terms):
        return None
    if is_name_of(next(c.terms[0].language for c in concepts if c.terms), target):
        source, target = target, source
    if not any(concept.terms_in(source) and concept.terms_in(target) for concept in concepts):
        return None
    named = []
    for concept in concepts:
        for left in concept.terms_in(source):
            own = {"source": left.text} | {f"source_{k}": v for k, v in left.fields.items()}
            for right in concept.terms_in(target) or [Term(target, "")]:
                theirs = {
                    f"target_{k}" if f"target_{k}" in _OF_TARGET else k: v
                    for k, v in right.fields.items()
                }
                theirs |= {"verdict": Verdict.REJECTED} if right.is_deprecated else {}
                named.append((concept.line, {**own, **theirs, "target": right.text}))
    cells = [(line, {name: str(cell) for name, cell in row.items()}) for line, row in named]
    return Glossary(source, target, list(_rows(path, cells)))


def _rows(
    path: StrPath, named: Iterable[tuple[int | None, dict[str, str]]]
) -> Iterator[GlossaryRow]:
    for line, cells in named:
        source, target, written = cells.pop("source"), cells.pop("target"), cells.pop("verdict", "")
        verdict = verdict_in(written)
        if verdict is None:
            cause = (
                f"the verdict {written!r} is unclear; write accepted or rejected, "
                "and put a better translation under target"
            )
            raise UnclearRowError(path, cause, line)
        if not source or (verdict is Verdict.ACCEPTED and not target):
            raise UnclearRowError(path, f"the row has no {'target' if source else 'source'}", line)
        rejected = filter(None, map(str.strip, cells.pop("rejected", "").split(LIST_MARK.strip())))
        others = {n: _typed(n, cell) for n, cell in cells.items() if n not in LANGUAGE_COLUMNS}
        yield GlossaryRow(source, Judgement(target, verdict, tuple(rejected)), others)


def _typed(name: str, cell: str) -> object:
    """Our own figures become numbers again. A user's columns stay text."""
    if name in _NUMBERS and re.fullmatch(r"-?\d+([.,]\d+)?", cell):
        return int(cell) if cell.isdecimal() else float(cell.replace(",", "."))
    return cell or None
