"""An opened input, whose format is known. Every reader of a user's file starts from one."""

import codecs
import io
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any
from zipfile import ZipFile

from mwealign.errors import FileError
from mwealign.files.formats import XML_FORMATS, Format, input_format, zip_format
from mwealign.files.memory import Texts
from mwealign.files.reading import (
    codec_named,
    decoded_chunks,
    numbered_lines,
    open_input,
    read_errors,
)
from mwealign.settings.limits import (
    MAX_DOCUMENT_BYTES,
    MAX_MARKUP_BYTES,
    MAX_PACKING_RATIO,
    MIN_UNPACKED_BYTES,
)
from mwealign.settings.shared import StrPath

_HEAD_BYTES = 1 << 16
_UTF16_MARKUP = re.compile(rb"\xff\xfe(?:\s\0)*<\0|\xfe\xff(?:\0\s)*\0<")
_DECLARATIONS = {
    **dict.fromkeys(XML_FORMATS, rb"""\A\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)"""),
    Format.HTML: rb"""(?i)<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)=["'\s]*([\w-]+)""",
    Format.PO: rb'"Content-Type:[^"]{0,40}charset=(?!CHARSET)([\w-]+)',
}


@dataclass(frozen=True)
class Input:
    """A file, standard input or a member of an archive, to be read once from its start."""

    path: StrPath  # for messages
    format: Format
    encoding: str
    stream: IO[bytes]

    def chunks(self) -> Iterator[bytes]:
        """The text as valid UTF-8 with `\\n` line ends, in chunks that may end mid-line."""
        return decoded_chunks(self.path, self.stream, self.encoding)

    def lines(self) -> list[str]:
        return [line for _, line in numbered_lines(self.path, self.chunks())]

    def text(self) -> str:
        text = bytearray()
        for chunk in self.chunks():
            text += chunk
            if len(text) > MAX_MARKUP_BYTES:
                raise FileError(self.path, f"this is over {MAX_MARKUP_BYTES >> 20} MB; split it")
        return text.decode()

    def mismatch(self, wanted: str) -> FileError:
        """The error for a file of another format than is `wanted`."""
        return FileError(self.path, f"expected {wanted}, but this is {self.format}")

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """The bytes, in a temporary file if they come from a pipe or are compressed."""
        if self.stream.seekable():
            self.stream.seek(0)
            yield self.stream
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(self.stream, copy, 1 << 20)
            copy.seek(0)
            yield copy


class Allowance:
    """How much more a packed file may unpack to."""

    def __init__(self, path: StrPath, packed_bytes: int, most: float = float("inf")) -> None:
        self._path, self._spent = path, 0
        self._limit = int(min(max(MIN_UNPACKED_BYTES, MAX_PACKING_RATIO * packed_bytes), most))

    def spend(self, size: int) -> None:
        self._spent += size
        if self._spent > self._limit:
            cause = f"this unpacks to over {self._limit >> 20} MB, the limit for a file of its size"
            raise FileError(self._path, cause)


@contextmanager
def opened(path: StrPath, encoding: str = "utf-8") -> Iterator[Input]:
    """Open a file or standard input, which may be compressed, and tell its format."""
    encoding = "utf-8" if isinstance(path, Texts) else encoding
    with open_input(path) as stream, identified(path, stream, encoding) as found:
        yield found


@contextmanager
def identified(path: StrPath, stream: IO[bytes], encoding: str) -> Iterator[Input]:
    """The stream as an `Input`."""
    head = stream.read(_HEAD_BYTES)
    if type(stream) is io.BufferedReader and stream.seekable():
        stream.seek(-len(head), io.SEEK_CUR)
    else:
        stream = replayed(head, stream)
    # XML and HTML say themselves that they are UTF-16, by their byte-order mark.
    encoding = "utf-16" if _UTF16_MARKUP.match(head) else encoding
    decoder = io.TextIOWrapper(io.BytesIO(head), codec_named(encoding), "replace")
    try:
        text = decoder.read().removeprefix("\ufeff")
    except UnicodeError:
        text = ""  # reading it will say what is wrong
    kind = input_format(path, head, text)
    found = Input(path, kind, _declared_encoding(kind, head) or encoding, stream)
    if kind is not Format.ZIP:
        yield found
        return
    with found.seekable() as file:
        try:
            with open_zip(path, file) as archive:
                kind, size = zip_format(archive), sum(m.file_size for m in archive.infolist())
        except FileError:
            kind = Format.DAMAGED
        if kind in (Format.WORKBOOK, Format.WORD):
            Allowance(path, file.seek(0, io.SEEK_END), MAX_DOCUMENT_BYTES).spend(size)
        yield Input(path, kind, encoding, file)


@contextmanager
def open_zip(path: StrPath, file: IO[bytes]) -> Iterator[ZipFile]:
    try:
        with read_errors(path), ZipFile(file) as archive:
            yield archive
    except (UnicodeDecodeError, OverflowError) as error:
        raise FileError(path, f"the file is damaged ({error})") from error
    except RuntimeError as error:  # a password, or an unknown method of compression
        raise FileError(path, f"cannot unpack this ({error}); unpack it first") from error


def replayed(
    head: bytes, rest: IO[bytes], on_read: Callable[[int], object] = lambda size: None
) -> IO[bytes]:
    """A stream of `head` and then `rest`, which reports how much it takes from `rest`."""
    start = io.BytesIO(head)

    class Replay(io.RawIOBase):
        def readable(self) -> bool:
            return True

        def readinto(self, buffer: Any) -> int:
            if not (size := start.readinto(buffer)):
                on_read(size := rest.readinto(buffer))  # type: ignore[attr-defined]
            return size

    return io.BufferedReader(Replay())


def _declared_encoding(kind: Format, head: bytes) -> str | None:
    """The encoding that a file names for itself, in the formats that have a way to."""
    if kind in _DECLARATIONS and head.startswith(codecs.BOM_UTF8):
        return "utf-8"
    if not (kind in _DECLARATIONS and (declared := re.search(_DECLARATIONS[kind], head))):
        return None
    name = declared[1].decode().lower()
    # The web's Latin-1 is Windows's. A declaration that reads as ASCII is not in UTF-16.
    if kind is Format.HTML and name in ("iso-8859-1", "latin1", "us-ascii"):
        return "cp1252"
    return "utf-8" if name in ("utf-16", "unicode") else name
