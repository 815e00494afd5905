"""From the files and folders that a user names to the files of a corpus."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mwealign.corpus.conllu import is_named_conllu
from mwealign.errors import FileError, UsageError
from mwealign.files.formats import COMPRESSION_SUFFIXES
from mwealign.files.reading import as_list
from mwealign.files.records import JOURNAL, has_record
from mwealign.files.writing import COMPANION_SUFFIXES
from mwealign.parallel.progress import log
from mwealign.settings.shared import Paths, StrPath

_RUN_OUTPUTS = (JOURNAL, "tokenized", "models", "space", "baseline", "report.html")


def corpus_files(sources: Paths, output: StrPath | None = None) -> list[StrPath]:
    """The files named, with each folder replaced by the visible files under it, in name order.

    What runs have written there is left out, as is the folder `output`, which a run is to write.
    """
    files: list[StrPath] = []
    for source in as_list(sources):
        if Path(source).is_dir():
            if not (found := sorted(_files_under(Path(source), output))):
                raise FileError(source, "the folder holds no files")
            files += found
        elif str(source) == "-" or Path(source).exists():
            files.append(source)
        else:
            hint = "; give text itself as mwealign.Texts" * (str(source).count(" ") > 2)
            raise FileError(source, f"No such file or directory{hint}")
    if not files:
        raise UsageError("name at least one corpus")
    return files


def _files_under(folder: Path, output: StrPath | None) -> Iterator[Path]:
    of_run = _RUN_OUTPUTS if _is_run(folder) else ()
    for path in folder.iterdir():
        if path.name.startswith(".") or path.name in of_run:
            continue
        if path.is_file():
            if not path.name.endswith(COMPANION_SUFFIXES):
                yield path
        elif path.is_dir(follow_symlinks=False):
            if _is_run(path) or (output and path.resolve() == Path(output).resolve()):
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
    if not all(path.is_file() for path in paths):
        return None
    return sum(p.stat().st_size * (4 if p.suffix in COMPRESSION_SUFFIXES else 1) for p in paths)


def is_annotated(files: Sequence[StrPath]) -> bool:
    """Whether every file is named as CoNLL-U or CUPT."""
    return all(map(is_named_conllu, files))
