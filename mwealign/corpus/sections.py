"""Cutting files at byte offsets, so that several machines can each read a part."""

import mmap
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from mwealign.corpus.conllu import STANDARD_COLUMNS
from mwealign.corpus.documents import Document, maybe_unwrapped, read_documents
from mwealign.corpus.shards import Shard
from mwealign.corpus.sources import CorpusFile
from mwealign.errors import FileError
from mwealign.files.formats import Format
from mwealign.files.inputs import opened
from mwealign.files.reading import codec_named, utf8_chunks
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
    annotated: bool = False  # it must be CoNLL-U, or as a span is known to be
    span: range | None = None
    line: int = 1
    columns: str = STANDARD_COLUMNS

    def chunks(self) -> Iterator[bytes]:
        return utf8_chunks(self.path, self.encoding, self.span, self.line)

    def documents(self) -> Iterator[Document]:
        if not self.span:
            yield from read_documents(self.path, self.encoding, self.annotated)
        elif self.annotated:
            yield Document(self.path, Format.CONLLU, self.chunks())
        else:
            chunks = maybe_unwrapped(self.chunks(), CorpusFile.of(self.path))
            yield Document(self.path, Format.TEXT, chunks)

    def stored_bytes(self) -> int:
        return len(self.span) if self.span else Path(self.path).stat().st_size


def cut(file: Section) -> list[Section]:
    """Cut a large, uncompressed UTF-8 file between lines or sentences; leave others whole.

    The sections' line numbers and columns are wrong until they have been through `placed`.
    """
    if file.stored_bytes() <= 2 * _SECTION_BYTES:
        return [file]
    with opened(file.path, file.encoding) as source:
        is_plain = source.stream.seekable() and codec_named(file.encoding) == "utf-8"
        if not (is_plain and source.format in (Format.TEXT, Format.CONLLU)):
            return [file]
    annotated = file.annotated or source.format is Format.CONLLU
    unwraps = CorpusFile.of(file.path).unwrap and not annotated
    boundary, cuts = _BETWEEN_SENTENCES if annotated else _BETWEEN_LINES, [0]
    with (
        Path(file.path).open("rb") as stored,
        mmap.mmap(stored.fileno(), 0, access=mmap.ACCESS_READ) as data,
    ):
        while (limit := cuts[-1] + 2 * _SECTION_BYTES) < len(data):
            if not (found := boundary.search(data, limit - _SECTION_BYTES, limit)):
                return [file]
            if unwraps and _is_near_wrapped_line(data, found.end()):
                return [file]
            cuts.append(found.end())
        cuts.append(len(data))
    return [replace(file, annotated=annotated, span=range(*ends)) for ends in pairwise(cuts)]


def _is_near_wrapped_line(data: mmap.mmap, cut: int) -> bool:
    """Whether a cut there could change which lines are joined."""
    from mwealign.corpus.line_breaks import REACH_BYTES, wrapped_breaks

    sides = data[max(cut - 2 * REACH_BYTES, 0) : cut], data[cut : cut + 2 * REACH_BYTES]
    texts = (text.replace(b"\r\n", b"\n") for text in (*sides, b"".join(sides)))
    return any(wrapped_breaks(text, False) for text in texts)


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
