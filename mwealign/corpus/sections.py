"""Cutting files at byte offsets, so that several machines can each read a part."""

import codecs
import mmap
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from mwealign.corpus.conllu import STANDARD_COLUMNS, is_conllu
from mwealign.corpus.shards import Shard
from mwealign.errors import FileError
from mwealign.files.reading import open_input, utf8_chunks
from mwealign.parallel.executors import Executor
from mwealign.settings.shared import StrPath

_SECTION_BYTES = 1 << 23  # the least; a section has up to twice as many
_BETWEEN_LINES = re.compile(rb"\n")
# A word, a blank line, and then a word again: no comment is left waiting for its sentence.
_BETWEEN_SENTENCES = re.compile(rb"\n\d+\t[^\r\n]*\r?\n\r?\n(?=(?:#[^\r\n]*\r?\n)*+1\t)")


@dataclass(frozen=True)
class Section:
    """A whole file, or the lines in a `span` of its bytes."""

    path: StrPath
    encoding: str = "utf-8"
    annotated: bool | None = None  # None if the file's name or opening is to tell
    span: range | None = None
    line: int = 1
    columns: str = STANDARD_COLUMNS

    def chunks(self) -> Iterator[bytes]:
        return utf8_chunks(self.path, self.encoding, self.span, self.line)

    def stored_bytes(self) -> int:
        return len(self.span) if self.span else Path(self.path).stat().st_size


def cut(file: Section) -> list[Section]:
    """Cut a large, uncompressed UTF-8 file between lines or sentences; leave others whole.

    The sections' line numbers and columns are wrong until they have been through `placed`.
    """
    if file.stored_bytes() <= 2 * _SECTION_BYTES:
        return [file]
    annotated = is_conllu(file.path, next(file.chunks(), b"")) or bool(file.annotated)
    boundary, cuts = _BETWEEN_SENTENCES if annotated else _BETWEEN_LINES, [0]
    with (
        open_input(file.path) as unpacked,
        Path(file.path).open("rb") as stored,
        mmap.mmap(stored.fileno(), 0, access=mmap.ACCESS_READ) as data,
    ):
        if codecs.lookup(file.encoding).name != "utf-8" or unpacked.read(64) != data[:64]:
            return [file]
        while (limit := cuts[-1] + 2 * _SECTION_BYTES) < len(data):
            if not (found := boundary.search(data, limit - _SECTION_BYTES, limit)):
                return [file]
            cuts.append(found.end())
        cuts.append(len(data))
    return [replace(file, annotated=annotated, span=range(*ends)) for ends in pairwise(cuts)]


def placed(sections: Sequence[Section], executor: Executor) -> Iterator[Section]:
    """Give each section its first line's number, and the CoNLL-U columns in force there."""
    surveys = executor.shards(_survey, (section for section in sections if section.span))
    line, columns = 1, STANDARD_COLUMNS
    for section in sections:
        if not (section.span and section.span.start):
            line, columns = 1, STANDARD_COLUMNS
        yield replace(section, line=line, columns=columns)
        if section.span:
            lines, declared = next(surveys)
            line, columns = line + lines, declared or columns


def _survey(section: Section) -> tuple[int, str]:
    """The number of lines in a section, and the last columns that it declares, if any."""
    try:
        text = b"".join(section.chunks())
    except FileError:
        return 0, ""  # whoever converts it reports the fault, at its true line
    end = Shard(section.path, text, 0, "").after(text.rfind(b"\n") + 1)
    return end.line, end.columns
