"""Outputs that appear whole or not at all."""

import gc
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from xopen import xopen

from mwealign.errors import DISK_FULL, FileError
from mwealign.files.formats import COMPRESSION_SUFFIXES
from mwealign.files.reading import is_stream
from mwealign.settings.shared import StrPath

# Files named after an output, which describe it and are replaced with it.
SIDECAR_SUFFIX, VIEWS_SUFFIX = COMPANION_SUFFIXES = ".mwealign.json", ".mwealign.npy"


@contextmanager
def staged(path: StrPath) -> Iterator[Path]:
    """Yield a free path for a file or folder, which replaces `path` if the block succeeds.

    A stream cannot be replaced, and is yielded as it is.
    """
    if is_stream(path):
        yield Path(path)
        return
    with scratch_beside(path) as scratch:
        yield (draft := scratch / Path(path).resolve().name)
        publish(draft, path)


def publish(draft: Path, path: StrPath) -> None:
    """Move a finished draft, which lies in a scratch folder, to `path`.

    Its companions go first. So a crash may leave an earlier file beside a sidecar that does not
    fit it, which readers notice, but never a new file without one.
    """
    target, outdated = Path(path).resolve(), []
    target.parent.mkdir(parents=True, exist_ok=True)
    for suffix in COMPANION_SUFFIXES:
        if Path(f"{draft}{suffix}").exists():
            shutil.move(f"{draft}{suffix}", f"{path}{suffix}")
        else:
            outdated.append(f"{path}{suffix}")
    if draft.is_dir() and target.is_dir():
        _rename(target, earlier := Path(f"{draft}.old"), path)
        try:
            _rename(draft, target, path)
        except BaseException:
            earlier.rename(target)
            raise
    else:
        _rename(draft, target, path)
    for companion in filter(os.path.isfile, outdated):
        Path(companion).unlink()


def _rename(source: Path, target: Path, output: StrPath) -> None:
    """Windows moves nothing that is open or memory-mapped, nor a folder with such a file in it."""
    with suppress(PermissionError):
        source.replace(target)
        return
    gc.collect()  # what only a reference cycle holds is still mapped
    try:
        source.replace(target)
    except PermissionError as error:
        cause = (
            f"cannot replace it ({error.strerror}); close whatever has it open, or write elsewhere"
        )
        raise FileError(output, cause) from error


@contextmanager
def scratch_beside(path: StrPath, prefix: str = ".mwealign-draft-") -> Iterator[Path]:
    """A hidden folder on the disk of the output `path`, for the length of the block."""
    # Using the nearest folder that exists leaves no new folders behind a failure.
    nearest = nearest_existing_parent(path)
    try:
        with tempfile.TemporaryDirectory(
            prefix=prefix, dir=nearest, ignore_cleanup_errors=True
        ) as folder:
            try:
                yield Path(folder)
            except FileError as error:
                if Path(error.path).is_relative_to(folder):  # the user never chose that name
                    raise FileError(path, error.cause) from error
                raise
    except OSError as error:
        cause = f"cannot write: {error.strerror or error}"
        if (
            error.errno in DISK_FULL
            and nearest.stat().st_dev != Path(tempfile.gettempdir()).stat().st_dev
        ):
            cause += f", here or in the temporary folder {tempfile.gettempdir()} (TMPDIR)"
        raise FileError(path, cause) from error


@contextmanager
def open_output(path: StrPath, compress: bool = True) -> Iterator[IO[bytes]]:
    """Open `path` for writing, compressed if its suffix says so."""
    if str(path) == "-":
        with stream_errors(path):
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
    elif is_stream(path):
        with stream_errors(path), Path(path).open("ab") as device:
            yield device
    else:
        with staged(path) as draft, create(draft) if compress else draft.open("wb") as stream:
            yield stream


@contextmanager
def stream_errors(path: StrPath) -> Iterator[None]:
    """Name the stream in a failure to write to it. A reader that has had enough is no failure."""
    name = "standard output" if str(path) == "-" else path
    if str(path) == "-" and sys.stdout is None:
        raise FileError(name, "it is closed")
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(name, f"cannot write: {error.strerror or error}") from error


def write_lines(path: StrPath, lines: Iterable[str]) -> None:
    with open_output(path) as stream:
        stream.writelines(line.encode() for line in lines)


def create(path: Path) -> IO[bytes]:
    """Open a new file directly, with no draft, compressed if its suffix says so."""
    return xopen(path, "wb") if path.suffix in COMPRESSION_SUFFIXES else path.open("wb")


def nearest_existing_parent(path: StrPath) -> Path:
    return next(folder for folder in Path(path).resolve().parents if folder.exists())
