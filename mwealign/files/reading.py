"""Opening input: plain or compressed, a file or standard input."""

import codecs
import io
import lzma
import sys
import zlib
from collections.abc import Iterable, Iterator
from compression import zstd
from contextlib import contextmanager
from itertools import chain
from os import PathLike
from pathlib import Path
from tarfile import TarError
from typing import IO
from zipfile import BadZipFile

from xopen import xopen

from mwealign.errors import DISK_FULL, FileError, UsageError
from mwealign.settings.shared import StrPath

MAX_LINE_BYTES = 1 << 24
_CHUNK_CHARACTERS = 1 << 20


def as_list[Item](paths: StrPath | Iterable[Item] | None) -> list[StrPath | Item]:
    """One path, several or none, as a list."""
    if paths is None:
        return []
    return [paths] if isinstance(paths, str | PathLike) else list(paths)


def as_texts(texts: Iterable[str]) -> list[str]:
    """One string is one text, not its characters."""
    return [texts] if isinstance(texts, str) else list(texts)


def is_stream(path: StrPath) -> bool:
    """Whether `path` is `-`, a pipe or a device, which has no name to rename or write beside."""
    path = Path(path)
    # These lead to whatever file the shell has opened for us.
    is_descriptor = path.match("/dev/std*") or path.match("/dev/fd/*")
    return str(path) == "-" or is_descriptor or path.is_fifo() or path.is_char_device()


@contextmanager
def open_input(path: StrPath, packed: IO[bytes] | None = None) -> Iterator[IO[bytes]]:
    """Open `path`, or the stream `packed` under that name, and decompress it if need be."""
    if str(path) == "-" and sys.stdin is None:
        raise FileError(path, "it is closed")
    with read_errors(path), xopen(packed or path, "rb", threads=0) as stream:
        yield stream


@contextmanager
def read_errors(path: StrPath) -> Iterator[None]:
    """Turn whatever goes wrong in reading `path` into an error that names it."""
    try:
        yield
    except OSError as error:
        if error.errno in DISK_FULL:  # no fault of this file's
            raise
        raise FileError(path, error.strerror or str(error)) from error
    except Exception as error:
        # Each decompressor has an exception class of its own, and which is used varies by platform.
        damaged = EOFError | lzma.LZMAError | zlib.error | zstd.ZstdError | BadZipFile | TarError
        if isinstance(error, damaged) or type(error).__name__ in ("IsalError", "error"):
            raise FileError(path, f"the compressed data is damaged ({error})") from error
        raise


def codec_named(encoding: str) -> str:
    try:
        return codecs.lookup(io.TextIOWrapper(io.BytesIO(), encoding).encoding).name
    except LookupError:
        raise UsageError(f"unknown encoding {encoding!r}") from None


def wrong_encoding(encoding: str) -> str:
    return f"this is not {encoding} text; name the file's encoding with --encoding"


def utf8_chunks(
    path: StrPath, encoding: str = "utf-8", span: range | None = None, line: int = 1
) -> Iterator[bytes]:
    """The `decoded_chunks` of a text file. With a `span`, of those bytes, which start at `line`."""
    with open_input(path) as source:
        if span:
            source.seek(span.start)
            source = io.BytesIO(source.read(len(span)))
        yield from decoded_chunks(path, source, encoding, line)


def decoded_chunks(
    path: StrPath, source: IO[bytes], encoding: str, line: int = 1, strict: bool = True
) -> Iterator[bytes]:
    """The text as valid UTF-8 with `\\n` line ends, in chunks that may end mid-line.

    Unless `strict`, bytes that are not of the encoding are left for the caller to judge.
    """
    codec = codec_named(encoding)
    codec = "utf-8-sig" if codec == "utf-8" and line == 1 else codec
    cause = wrong_encoding(encoding)
    # Undecodable bytes come through as surrogates, so that their line can be reported.
    stream = io.TextIOWrapper(source, codec, "surrogateescape")
    with read_errors(path):
        try:
            while text := stream.read(_CHUNK_CHARACTERS):
                chunk = text.encode(errors="strict" if strict else "surrogateescape")
                if b"\0" in chunk:
                    raise FileError(path, cause, line + chunk.count(b"\n", 0, chunk.index(0)))
                yield chunk
                line += count_lines(chunk)
        except UnicodeEncodeError as error:
            raise FileError(path, cause, line + text.count("\n", 0, error.start)) from None
        except UnicodeError:
            raise FileError(path, cause) from None


def count_lines(text: bytes) -> int:
    """Several times faster than `bytes.count`, which looks at each byte in turn."""
    return len(text) - len(text.replace(b"\n", b""))


def line_blocks(path: StrPath, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The chunks' text in blocks of whole lines, each ending in a newline."""
    pending: list[bytes] = []
    line = 1
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1
        if end:
            yield b"".join([*pending, chunk[:end]])
            pending, line = [], line + count_lines(chunk)
        pending.append(chunk[end:])
        if sum(map(len, pending)) > MAX_LINE_BYTES:
            raise FileError(path, f"the line is longer than {MAX_LINE_BYTES >> 20} MB", line)
    if any(pending):
        yield b"".join([*pending, b"\n"])


def numbered_lines(path: StrPath, chunks: Iterable[bytes]) -> Iterator[tuple[int, str]]:
    """Each line without its end, numbered from 1. Joined files leave a BOM before some."""
    texts = (block.decode() for block in line_blocks(path, chunks))
    lines = (line.removeprefix("\ufeff") for text in texts for line in text.split("\n")[:-1])
    return enumerate(lines, 1)


def peeked(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The first chunk, to tell the format by, and all the chunks."""
    first = next(chunks, b"")
    return first, chain([first], chunks)


def is_content(line: str) -> bool:
    """Whether a line is neither blank nor a `#` comment."""
    return line.lstrip()[:1] not in ("", "#")
