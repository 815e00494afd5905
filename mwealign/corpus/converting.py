"""Converting corpora, part by part, into one output.

Usually this process reads and writes the text, and the executor gets its parts. That keeps only a
few cores busy. So remote workers that share our disk read whole sections themselves, and write
files for this process to join.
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
from mwealign.corpus.sources import CorpusFile, describe, expected_bytes
from mwealign.errors import FileError
from mwealign.files.memory import Texts
from mwealign.files.reading import is_stream
from mwealign.files.writing import create, open_output
from mwealign.parallel.executors import Executor
from mwealign.parallel.progress import Advance, progress
from mwealign.settings.shared import StrPath

_WORKERS_FED = 3  # how many workers one process can keep busy by reading and writing for them


@dataclass
class Totals:
    """What a conversion has read, and how often it found each MWE or category."""

    bytes_read: int = 0
    tokens: int = 0
    found: Counter[str] = field(default_factory=Counter)

    def add(self, other: Totals) -> None:
        self.bytes_read += other.bytes_read
        self.tokens += other.tokens
        self.found.update(other.found)


# A part's output as (heading, text) pairs, and its totals. A heading, such as CUPT's line of
# column names, is written only if it differs from the last.
Converted = tuple[list[tuple[bytes, bytes]], Totals]


@dataclass(frozen=True)
class Conversion:
    """What is done to each part of a corpus, and how that work may be shared out."""

    description: str
    work: Callable[[Any], Converted]  # converts one part that `read_parts` gives
    inseparable: Inseparable = never
    pure_python: bool = False  # the work holds the GIL, and so needs processes
    slow: bool = False  # the work dwarfs the reading, so workers get small parts, not sections


def convert(
    conversion: Conversion, files: Sequence[Section], output: StrPath, executor: Executor
) -> Totals:
    """Write the converted `files` to `output`, in their order."""
    paths = [file.path for file in files]
    with ExitStack() as stack:
        advance = stack.enter_context(progress(conversion.description, expected_bytes(paths)))
        shared = None
        given = [*(CorpusFile.of(path).path for path in paths), output]
        are_files = not any(is_stream(path) or isinstance(path, Texts) for path in given)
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
    absolute = (replace(file, path=CorpusFile.of(file.path).absolute()) for file in files)
    sections = [section for file in absolute for section in cut(file)]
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
    """Write converted parts. `heading` is the last one written before them.

    If that is None, it is unknown, and the first heading is returned instead of written.
    """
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
    """A conversion in which each worker writes its sections to files in a shared `folder`.

    Workers also compress their files, since compressed streams may be concatenated.
    """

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
        """A new name each time, since a cluster may run one job twice."""
        return self.folder / f"{uuid.uuid4()}{self.suffix}"


def _move_into(stream: IO[bytes], path: Path) -> None:
    with path.open("rb") as file:
        shutil.copyfileobj(file, stream, 1 << 20)
    path.unlink()
