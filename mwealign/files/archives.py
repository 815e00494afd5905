"""The files in ZIP and tar archives. Nothing is unpacked under a name that an archive chose."""

import re
import tarfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZipFile, ZipInfo

from mwealign.errors import FileError
from mwealign.files.formats import ARCHIVES, Format
from mwealign.files.inputs import Allowance, Input, identified, open_zip, replayed
from mwealign.files.reading import is_stream, open_input
from mwealign.files.writing import COMPANION_SUFFIXES
from mwealign.settings.limits import MAX_ARCHIVE_DEPTH
from mwealign.settings.shared import StrPath

_PIPE_BYTES = 1 << 28  # stands in for the size of a pipe, which is unknown
_NOTICE = re.compile(
    r"(readme|licen[cs]e|copying|citation|changelog)(\.(txt|md|rst|bib|cff|html|pdf))?", re.I
)


class _Member(NamedTuple):
    name: PurePosixPath
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]


def is_hidden(name: str) -> bool:
    """Whether a file or folder is a system's, an editor's or our own note on other files."""
    return (
        name.startswith((".", "~$"))
        or name.endswith(COMPANION_SUFFIXES)
        or name in ("__MACOSX", "Thumbs.db", "desktop.ini")
    )


def unpacked(source: Input) -> Iterator[Input]:
    """The input itself or, for an archive, its visible files in name order."""
    if source.format not in ARCHIVES:
        return iter([source])
    size = _PIPE_BYTES if is_stream(source.path) else Path(source.path).stat().st_size
    return _files(source, Allowance(source.path, size), 1)


def data_files(source: Input) -> Iterator[Input]:
    """As `unpacked`, but without an archive's README or licence, whose lines are no entries."""
    for file in unpacked(source):
        if file is source or not _NOTICE.fullmatch(Path(file.path).name):
            yield file


def _files(archive: Input, allowance: Allowance, depth: int) -> Iterator[Input]:
    if depth > MAX_ARCHIVE_DEPTH:
        raise FileError(archive.path, f"archives may be nested only {MAX_ARCHIVE_DEPTH} deep")
    if not archive.stream.seekable():  # it is about to be copied
        archive = replace(archive, stream=replayed(b"", archive.stream, allowance.spend))
        paid = True
    else:
        paid = False
    listed = _zip_members if archive.format is Format.ZIP else _tar_members
    with archive.seekable() as file, listed(archive.path, file) as members:
        visible = [m for m in members if not any(is_hidden(p) for p in m.name.parts if p != "..")]
        if not visible:
            raise FileError(archive.path, "the archive holds no files")
        total = sum(member.size for member in visible)
        allowance.spend(max(total - file.seek(0, 2), 0) if paid else total)
        for member in sorted(visible, key=lambda member: member.name.parts):
            path = f"{archive.path}/{member.name}"
            with member.open() as packed, open_input(path, plain := replayed(b"", packed)) as data:
                stream = data if data is plain else replayed(b"", data, allowance.spend)
                with identified(path, stream, archive.encoding) as found:
                    is_archive = found.format in ARCHIVES
                    yield from _files(found, allowance, depth + 1) if is_archive else [found]


@contextmanager
def _zip_members(path: StrPath, file: IO[bytes]) -> Iterator[list[_Member]]:
    def open_member(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
        if member.flag_bits & 1:
            raise FileError(path, "the archive needs a password; unpack it first")
        return archive.open(member)

    with open_zip(path, file) as archive:
        yield [
            _Member(PurePosixPath(m.filename), m.file_size, partial(open_member, archive, m))
            for m in archive.infolist()
            if not m.filename.endswith("/")
        ]


@contextmanager
def _tar_members(path: StrPath, file: IO[bytes]) -> Iterator[list[_Member]]:
    def open_member(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
        try:
            if stream := archive.extractfile(member):
                return stream
        except KeyError, RecursionError:
            pass
        raise FileError(f"{path}/{member.name}", "this is a link to no file of the archive")

    try:
        with tarfile.open(fileobj=file, mode="r:") as archive:
            members = [m for m in archive if m.isfile() or m.issym() or m.islnk()]
            # tarfile takes a damaged header for the end, which is in truth marked by zeros.
            file.seek(archive.offset)
            if any(file.read(tarfile.BLOCKSIZE)):
                raise tarfile.ReadError("a file's header is unreadable")
            yield [
                _Member(PurePosixPath(m.name), m.size, partial(open_member, archive, m))
                for m in members
            ]
    except tarfile.TarError as error:
        raise FileError(path, f"the archive is damaged or cut short ({error})") from error
