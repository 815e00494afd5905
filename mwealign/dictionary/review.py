"""A glossary under review. Verdicts go to a journal beside it, and the file itself is not changed.

The journal has a line of JSON for each verdict, so a crash can damage no earlier one.
"""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import IO, Any

import filelock

from mwealign.dictionary.glossary import (
    Glossary,
    GlossaryRow,
    Judgement,
    UnclearRowError,
    read_glossary,
)
from mwealign.dictionary.reading import Pair, load_dictionary
from mwealign.dictionary.verdict import Verdict
from mwealign.errors import FileError
from mwealign.settings.shared import Pairs, StrPath

_FORMAT = 1


def journal_of(glossary: StrPath) -> Path:
    return Path(f"{glossary}.verdicts.jsonl")


@dataclass
class Review:
    """`filed` is the glossary as its file has it, and `rows` are those with the journal applied."""

    filed: Glossary
    rows: list[GlossaryRow]
    revisions: dict[int, int] = field(default_factory=dict)  # how often each row was judged

    @classmethod
    def read(cls, path: StrPath, source: str, target: str, encoding: str = "utf-8") -> Review:
        """A verdict that was written into the file after the journal's is the one that holds."""
        filed = read_glossary(path, source, target, encoding)
        places = {(r.source, r.judgement.target): n for n, r in reversed([*enumerate(filed.rows)])}
        judged = {row.source for row in filed.rows if row.judgement.verdict}
        review = cls(filed, list(filed.rows))
        for text, was, now in _records(journal_of(path), filed):
            if (text, was.target) not in places and text not in judged:  # its row is gone
                places[text, was.target] = len(filed.rows)
                filed.rows.append(GlossaryRow(text, was))
                review.rows.append(filed.rows[-1])
            place = places.get((text, was.target))
            if place is not None and filed.rows[place].judgement.verdict in ("", was.verdict):
                review.apply(place, now)
        return review

    @property
    def glossary(self) -> Glossary:
        return replace(self.filed, rows=list(self.rows))

    def apply(self, place: int, judgement: Judgement) -> None:
        self.rows[place] = self.filed.rows[place].judged(judgement)
        self.revisions[place] = self.revisions.get(place, 0) + 1

    def save(self, journal: IO[bytes], place: int, judgement: Judgement) -> None:
        """Apply a verdict once it is on disk."""
        row, size = self.filed.rows[place], journal.seek(0, os.SEEK_END)
        record = {"format": _FORMAT, "languages": [self.filed.source, self.filed.target]}
        record |= {"source": row.source, "was": row.judgement._asdict(), "now": judgement._asdict()}
        line = (json.dumps(record, ensure_ascii=False) + "\n").encode()
        try:
            if journal.write(line) != len(line):
                raise OSError("the disk is full")
            os.fsync(journal.fileno())
        except OSError as error:
            journal.truncate(size)
            raise FileError(journal.name, f"cannot write: {error.strerror or error}") from error
        self.apply(place, judgement)


@contextmanager
def open_journal(glossary: StrPath) -> Iterator[IO[bytes]]:
    """For one process at a time. A journal that stays empty is removed."""
    path = journal_of(glossary)
    lock = filelock.FileLock(f"{path}.lock", blocking=False)
    try:
        lock.acquire()
        journal = path.open("a+b", buffering=0)
    except filelock.Timeout:
        raise FileError(glossary, "another `mwealign serve` has this glossary open") from None
    except OSError as error:
        raise FileError(path, f"cannot write: {error.strerror or error}") from error
    try:
        journal.truncate(path.read_bytes().rfind(b"\n") + 1)  # a line that a crash cut short
        yield journal
    finally:
        journal.close()
        with suppress(OSError):
            if not path.stat().st_size:
                path.unlink()
            Path(lock.lock_file).unlink()
        lock.release()


def refuse_reviewed(path: StrPath, source: str, target: str) -> None:
    """Refuse to replace a glossary that may hold someone's verdicts."""
    is_reviewed = journal_of(path).exists()
    if Path(path).is_file() and not is_reviewed:
        try:
            rows = read_glossary(path, source, target).rows
            is_reviewed = any(any(row.verdicts()) for row in rows)
        except FileError as error:
            is_reviewed = isinstance(error, UnclearRowError)
    if is_reviewed:
        cause = "this glossary has verdicts; write to another name, and pass it as --approved"
        raise FileError(path, cause)


def judgement_from(record: dict[str, Any]) -> Judgement:
    """From JSON. It raises `ValueError`, `KeyError` or `TypeError` for anything else."""
    target, rejected = record["target"], record["rejected"]
    if not (isinstance(rejected, list) and all(isinstance(t, str) for t in [target, *rejected])):
        raise TypeError("a translation must be a text")
    return Judgement(target, Verdict(record["verdict"]), tuple(rejected))


def _records(path: Path, glossary: Glossary) -> Iterator[tuple[str, Judgement, Judgement]]:
    lines = path.read_bytes().split(b"\n")[:-1] if path.is_file() else []
    for number, line in enumerate(lines, 1):
        try:
            record = json.loads(line)
            if record["format"] > _FORMAT:
                raise FileError(path, "a later mwealign wrote this; upgrade", number)
            if record["languages"] != [glossary.source, glossary.target]:
                cause = "these verdicts are from {} to {}".format(*record["languages"])
                raise FileError(path, cause, number)
            yield (
                str(record["source"]),
                judgement_from(record["was"]),
                judgement_from(record["now"]),
            )
        except (ValueError, LookupError, TypeError) as error:
            raise FileError(path, "this verdict is damaged; delete its line", number) from error


def load_verdicts(
    given: Iterable[StrPath | Pairs], source: str, target: str, encoding: str
) -> dict[Pair, bool]:
    """Whether each pair is approved or rejected. Of two verdicts on one pair, the later holds.

    Every pair of a plain dictionary is approved, and of a glossary those that say so.
    """
    verdicts: dict[Pair, bool] = {}
    for each in given:
        if not isinstance(each, str | PathLike):
            verdicts |= dict.fromkeys(load_dictionary(each, source, target, encoding).pairs, True)
            continue
        review = Review.read(each, source, target, encoding)
        found = [verdict for row in review.rows for verdict in row.verdicts()]
        if not (found or review.filed.has_verdicts):
            found = [
                ((r.source, r.judgement.target), True) for r in review.rows if r.judgement.target
            ]
        if not found:
            cause = (
                "no row has a verdict; write accepted or rejected under verdict, "
                "or delete that column to approve every row"
            )
            raise FileError(each, cause)
        step = 1 if review.filed.source == source else -1
        verdicts |= {(pair[::step][0], pair[::step][1]): is_approved for pair, is_approved in found}
    return verdicts
