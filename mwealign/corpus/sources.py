"""From the files and folders that a user names to the files of a corpus."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from mwealign.errors import FileError, UsageError
from mwealign.files.archives import is_hidden
from mwealign.files.formats import COMPRESSION_SUFFIXES, format_suffix
from mwealign.files.reading import as_list
from mwealign.files.records import JOURNAL, has_record
from mwealign.parallel.progress import log
from mwealign.settings.shared import Paths, StrPath
from mwealign.settings.stages import CorpusSettings
from mwealign.text.languages import language_code

_RUN_OUTPUTS = (JOURNAL, "tokenized", "models", "space", "baseline", "report.html")
_UNFORESEEABLE = (".pdf", ".docx", ".xlsx", ".zip", ".tgz", ".html", ".htm", ".tmx")


@dataclass(frozen=True)
class CorpusFile:
    """A path that knows how its text is to be read. It serves wherever a path does."""

    path: StrPath
    language: str | None = None
    text_field: str = CorpusSettings.text_field
    unwrap: bool = False
    in_folder: bool = False  # the user named only a folder that holds it
    _warnings: set[str] = field(default_factory=set, compare=False)

    @classmethod
    def of(cls, path: StrPath) -> Self:
        return path if isinstance(path, cls) else cls(path)

    def absolute(self) -> Self:
        return replace(self, path=Path(self.path).absolute())

    def warn(self, message: str) -> None:
        """Once, though a command may read the file several times."""
        if message not in self._warnings:
            self._warnings.add(message)
            log.warning("%s", message)

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    def __str__(self) -> str:
        return str(self.path)


def corpus_files(
    sources: Paths,
    output: StrPath | None = None,
    language: str | None = None,
    settings: CorpusSettings | None = None,
) -> list[StrPath]:
    """The files named, with each folder replaced by the visible files under it, in name order.

    What runs have written there is left out, as is the folder `output`, which a run is to write.
    The `language` chooses a translation memory's side, and tells a hyphen from a word's break.
    """
    settings, language = settings or CorpusSettings(), language and language_code(language)
    files: list[StrPath] = []
    for source in as_list(sources):
        if in_folder := Path(source).is_dir():
            if not (found := sorted(_files_under(Path(source), output))):
                raise FileError(source, "the folder holds no files")
        elif str(source) != "-" and not Path(source).exists():
            hint = "; give text itself as mwealign.Texts" * (str(source).count(" ") > 2)
            raise FileError(source, f"No such file or directory{hint}")
        for path in found if in_folder else [CorpusFile.of(source).path]:
            files.append(
                CorpusFile(path, language, settings.text_field, settings.unwrap, in_folder)
            )
    if not files:
        raise UsageError("name at least one corpus")
    return files


def _files_under(folder: Path, output: StrPath | None) -> Iterator[Path]:
    of_run = _RUN_OUTPUTS if _is_run(folder) else ()
    for path in folder.iterdir():
        if is_hidden(path.name) or path.name in of_run:
            continue
        if path.is_file():
            yield path
        elif not path.is_dir(follow_symlinks=False):
            log.warning("skipped %s: this is a broken link, a link to a folder, or no file", path)
        elif _is_run(path) or (output and path.resolve() == Path(output).resolve()):
            log.info("%s is a run's folder, and so no part of the corpus", path)
        else:
            yield from _files_under(path, output)


def _is_run(folder: Path) -> bool:
    return has_record(folder / JOURNAL, "stages")


def describe(files: Sequence[StrPath]) -> str:
    """A short name for the files, for messages."""
    return f"{files[0]} and {len(files) - 1} more" if len(files) > 1 else str(files[0])


def expected_bytes(files: Sequence[StrPath]) -> int | None:
    """Roughly how much text the files hold, for a progress bar. Text compresses to a quarter."""
    paths = [Path(file) for file in files]
    if not all(p.is_file() and format_suffix(p) not in _UNFORESEEABLE for p in paths):
        return None
    return sum(p.stat().st_size * (4 if p.suffix in COMPRESSION_SUFFIXES else 1) for p in paths)
