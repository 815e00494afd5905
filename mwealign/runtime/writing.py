"""Outputs that appear whole or not at all."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from xopen import xopen

from mwealign.runtime.errors import FileError
from mwealign.runtime.reading import COMPRESSION_SUFFIXES, StrPath

_STAGING_PREFIX = ".mwealign-partial-"


def check_output(output: StrPath, inputs: Iterable[StrPath | None], folder: bool = False) -> None:
    """Fail now, not after the work, if `output` cannot be written or would replace an input."""
    if is_stream(output):
        if folder:
            raise FileError(output, "name a folder to write")
        return
    nearest = _nearest_existing(output)
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise FileError(output, f"cannot write: {nearest} is not a writable folder")
    if not Path(output).exists():
        return
    if Path(output).is_dir() != folder:
        found, wanted = ("file", "folder") if folder else ("folder", "file")
        raise FileError(output, f"this is a {found}; name a {wanted} to write")
    target = Path(output).resolve()
    for source in inputs:
        if source is None or not Path(source).exists():
            continue
        if target.samefile(source) or target in Path(source).resolve().parents:
            raise FileError(output, f"writing here would replace the input {source}")


def refuse_foreign_files(folder: StrPath, own: Iterable[str], kind: str) -> None:
    """Writing replaces the folder, so that must hold nothing but the `own` files of a `kind`."""
    if foreign := {entry.name for entry in Path(folder).glob("*")} - {".DS_Store", *own}:
        cause = f"the folder holds {min(foreign)!r}, which is no part of {kind}; choose another"
        raise FileError(folder, cause)


def is_stream(path: StrPath) -> bool:
    """Whether `path` is `-`, a pipe or a device, which has no name to rename or write beside."""
    return str(path) == "-" or Path(path).is_fifo() or Path(path).is_char_device()


@contextmanager
def staged(path: StrPath) -> Iterator[Path]:
    """Yield a free path for a file or folder, which replaces `path` if the block succeeds."""
    target = Path(path).resolve()
    with scratch_beside(path) as staging:
        draft = staging / target.name
        yield draft
        target.parent.mkdir(parents=True, exist_ok=True)
        if draft.is_dir() and target.is_dir():
            target.rename(staging / f"{target.name}.old")
        draft.replace(target)


@contextmanager
def scratch_beside(path: StrPath) -> Iterator[Path]:
    """A hidden folder on the disk of the output `path`, for the length of the block."""
    # Using the nearest folder that exists leaves no new folders behind a failure.
    nearest = _nearest_existing(path)
    try:
        with tempfile.TemporaryDirectory(
            prefix=_STAGING_PREFIX, dir=nearest, ignore_cleanup_errors=True
        ) as folder:
            yield Path(folder)
    except OSError as error:
        raise FileError(path, f"cannot write: {error.strerror or error}") from error


@contextmanager
def open_output(path: StrPath, compress: bool = True) -> Iterator[IO[bytes]]:
    """Open `path` for writing, compressed if its suffix says so."""
    if str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif is_stream(path):
        with Path(path).open("wb") as device:
            yield device
    else:
        with staged(path) as draft, create(draft) if compress else draft.open("wb") as stream:
            yield stream


def write_lines(path: StrPath, lines: Iterable[str]) -> None:
    with open_output(path) as stream:
        stream.writelines(line.encode() for line in lines)


def create(path: Path) -> IO[bytes]:
    return xopen(path, "wb") if path.suffix in COMPRESSION_SUFFIXES else path.open("wb")


def _nearest_existing(path: StrPath) -> Path:
    return next(folder for folder in Path(path).resolve().parents if folder.exists())


def remove_partial_outputs(folder: Path) -> None:
    """Delete what a killed process left half written under `folder`."""
    for staging in list(folder.rglob(f"{_STAGING_PREFIX}*")):
        shutil.rmtree(staging, ignore_errors=True)
