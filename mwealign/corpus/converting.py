"""Converting corpora, part by part, into one output.

Usually this process reads and writes the text, and the executor gets its parts. That feeds only a
few cores, so workers that share our disk read whole sections, and write files for us to join.
"""

import shutil
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Any

from mwealign.corpus.blocks import Inseparable, never, read_parts
from mwealign.corpus.sections import Section, cut, placed
from mwealign.corpus.sources import describe, expected_bytes
from mwealign.errors import FileError
from mwealign.files.memory import Texts
from mwealign.files.reading import is_stream
from mwealign.files.writing import create, open_output
from mwealign.parallel.executors import Executor
from mwealign.parallel.progress import Advance, progress
from mwealign.settings.shared import StrPath

_WORKERS_FED = 3  # by one process that reads and writes for them


@dataclass
class Totals:
    bytes_read: int = 0
    tokens: int = 0
    found: Counter[str] = field(default_factory=Counter)

    def add(self, other: Totals) -> None:
        self.bytes_read += other.bytes_read
        self.tokens += other.tokens
        self.found.update(other.found)


# Stretches of text, each with a heading that is written only if it differs from the last.
Converted = tuple[list[tuple[bytes, bytes]], Totals]


@dataclass(frozen=True)
class Conversion:
    description: str
    work: Callable[[Any], Converted]  # on one of `read_parts`
    inseparable: Inseparable = never
    pure_python: bool = False
    slow: bool = False  # so that reading is no limit, and a section would take too long


def convert(
    conversion: Conversion, files: Sequence[Section], output: StrPath, executor: Executor
) -> Totals:
    paths = [file.path for file in files]
    with ExitStack() as stack:
        advance = stack.enter_context(progress(conversion.description, expected_bytes(paths)))
        shared = None
        are_files = not any(is_stream(path) or isinstance(path, Texts) for path in [*paths, output])
        if are_files and not conversion.slow:
            folder = stack.enter_context(executor.shared_folder(paths, output))
            if folder and (sections := _even_sections(files)):
                shared = _Shared(conversion, folder, Path(output).resolve().suffix)
        stream = stack.enter_context(open_output(output, compress=not shared))
        if shared:
            written = executor.shards(shared.convert, placed(sections, executor))
            totals = shared.join(written, stream, advance)
        else:
            parts = (part for file in files for part in read_parts(file, conversion.inseparable))
            converted = executor.shards(conversion.work, parts, conversion.pure_python)
            totals = _write(converted, stream, advance, b"").totals
        if not totals.tokens:
            raise FileError(describe(paths), "the corpus is empty")
    return totals


def _even_sections(files: Sequence[Section]) -> list[Section]:
    """The files cut up; nothing if one that cannot be cut would keep all other workers waiting."""
    sections = [s for file in files for s in cut(replace(file, path=Path(file.path).absolute()))]
    sizes = [section.stored_bytes() for section in sections]
    return sections if max(sizes) * _WORKERS_FED <= sum(sizes) else []


@dataclass
class _Written:
    totals: Totals
    first_heading: bytes | None
    last_heading: bytes | None


def _write(
    converted: Iterable[Converted], stream: IO[bytes], advance: Advance, heading: bytes | None
) -> _Written:
    """`heading` is the one in force. If that is unknown, the first is left for the caller."""
    total, first = Totals(), heading
    for stretches, totals in converted:
        for their_heading, text in stretches:
            if heading is None:
                first = their_heading
            elif their_heading != heading:
                stream.write(their_heading)
            stream.write(text)
            heading = their_heading
        total.add(totals)
        advance(totals.bytes_read)
    return _Written(total, first, heading)


@dataclass(frozen=True)
class _Shared:
    """Workers compress their files too: compressed streams may follow one another."""

    conversion: Conversion
    folder: Path
    suffix: str

    def convert(self, section: Section) -> tuple[Path, _Written]:
        converted = map(self.conversion.work, read_parts(section, self.conversion.inseparable))
        with create(path := self._new_path()) as stream:
            return path, _write(converted, stream, lambda amount: None, None)

    def join(
        self, files: Iterable[tuple[Path, _Written]], stream: IO[bytes], advance: Advance
    ) -> Totals:
        total, heading = Totals(), b""
        for path, written in files:
            if written.first_heading and written.first_heading != heading:
                with create(before := self._new_path()) as file:
                    file.write(written.first_heading)
                _move_into(stream, before)
            _move_into(stream, path)
            heading = written.last_heading or heading
            total.add(written.totals)
            advance(written.totals.bytes_read)
        return total

    def _new_path(self) -> Path:
        """A job that runs twice must not write one file twice."""
        return self.folder / f"{uuid.uuid4()}{self.suffix}"


def _move_into(stream: IO[bytes], path: Path) -> None:
    with path.open("rb") as file:
        shutil.copyfileobj(file, stream, 1 << 20)
    path.unlink()
