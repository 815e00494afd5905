"""Checks, made before any work, that writing an output will cost the user no file."""

import os
import re
import stat
from collections.abc import Callable, Iterable
from pathlib import Path

from mwealign.errors import FileError
from mwealign.files.reading import is_stream
from mwealign.files.writing import nearest_existing_parent
from mwealign.settings.shared import StrPath

_STANDARD_INPUT, _STANDARD_OUTPUT = 0, 1


def check_output(output: StrPath, inputs: Iterable[StrPath | None], folder: bool = False) -> None:
    """Refuse an `output` that cannot be written, or that would replace one of the `inputs`.

    An input may be a folder. A standard stream counts as the file that the shell opened for it.
    """
    if not is_stream(output):
        _check_writable(output, folder)
    elif folder:
        raise FileError(output, "name a folder to write")
    if not (existing := _status(output, _STANDARD_OUTPUT)):
        return
    target = Path(output).resolve()
    for source in filter(None, inputs):
        if not (status := _status(source, _STANDARD_INPUT)):
            continue
        place = Path(source).resolve()
        nested = target in place.parents or (place in target.parents and not is_stream(output))
        if nested or os.path.samestat(existing, status):
            name = "on standard input" if str(source) == "-" else source
            path = "standard output" if str(output) == "-" else output
            raise FileError(path, f"writing here would replace the input {name}")


def refuse_foreign_file(path: StrPath, is_own: Callable[[Path], bool], command: str) -> None:
    """A file whose name the user did not give is replaced only if the `command` wrote it."""
    if Path(path).exists() and not is_own(Path(path)):
        cause = f"this file is not as {command} wrote it, so it is not replaced; move it away"
        raise FileError(path, cause)


def refuse_foreign_files(folder: StrPath, own: str, kind: str) -> None:
    """Writing replaces the folder, so it may hold nothing but the files of a `kind` of output.

    `own` is a regular expression for their paths within the folder, and those of their folders.
    """
    for path in Path(folder).rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.name != ".DS_Store" and not re.fullmatch(own, name):
            cause = f"the folder holds {name!r}, which is no part of {kind}; choose another"
            raise FileError(folder, cause)


def _check_writable(output: StrPath, folder: bool) -> None:
    nearest = nearest_existing_parent(output)
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise FileError(output, f"cannot write: {nearest} is not a writable folder")
    if Path(output).exists() and Path(output).is_dir() != folder:
        found, wanted = ("file", "folder") if folder else ("folder", "file")
        raise FileError(output, f"this is a {found}; name a {wanted} to write")


def _status(path: StrPath, descriptor: int) -> os.stat_result | None:
    """The `stat` of a regular file or folder, or None. `-` stands for the file `descriptor`."""
    try:
        status = os.fstat(descriptor) if str(path) == "-" else Path(path).stat()
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode) else None
