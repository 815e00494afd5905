"""Opening input: plain or compressed, a file or standard input."""

import codecs
import io
import lzma
import zlib
from collections.abc import Iterable, Iterator
from compression import zstd
from contextlib import contextmanager
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import IO

from xopen import xopen

from mwealign.errors import FileError, UsageError
from mwealign.files.memory import Texts
from mwealign.settings.shared import StrPath

COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
MAX_LINE_BYTES = 1 << 24
_CHUNK_CHARACTERS = 1 << 20
_DOCUMENT_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers", ".docx", ".doc", ".odt", ".pdf")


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


def format_suffix(path: StrPath) -> str:
    """The suffix that names the format: `.vec` for both `a.vec` and `a.vec.gz`."""
    path = Path(path)
    return (path.with_suffix("") if path.suffix in COMPRESSION_SUFFIXES else path).suffix.lower()


@contextmanager
def open_input(path: StrPath) -> Iterator[IO[bytes]]:
    """Open `path`, turning whatever goes wrong in reading it into an error that names it."""
    try:
        with xopen(path, "rb", threads=0) as stream:
            yield stream
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error
    except Exception as error:
        # Each decompressor has an exception class of its own, and which is used varies by platform.
        damaged = isinstance(error, EOFError | lzma.LZMAError | zlib.error | zstd.ZstdError)
        if damaged or type(error).__name__ in ("IsalError", "error"):
            raise FileError(path, f"the compressed data is damaged ({error})") from error
        raise


def utf8_chunks(
    path: StrPath, encoding: str = "utf-8", span: range | None = None, line: int = 1
) -> Iterator[bytes]:
    """The file's text as valid UTF-8 with `\\n` line ends, in chunks that may end mid-line.

    With a `span`, just those bytes, which begin at that `line`.
    """
    encoding = "utf-8" if isinstance(path, Texts) else encoding
    try:
        codec = codecs.lookup(encoding).name
    except LookupError:
        raise UsageError(f"unknown encoding {encoding!r}") from None
    if format_suffix(path) in _DOCUMENT_SUFFIXES:
        raise FileError(path, "this is not a text file; save it as UTF-8 text or CSV")
    cause = f"this is not {encoding} text; name the file's encoding with --encoding"
    codec = "utf-8-sig" if codec == "utf-8" and not (span and span.start) else codec
    with open_input(path) as source:
        if span:
            source.seek(span.start)
        # Undecodable bytes come through as surrogates, so that their line can be reported.
        stream = io.TextIOWrapper(
            io.BytesIO(source.read(len(span))) if span else source, codec, "surrogateescape"
        )
        try:
            while text := stream.read(_CHUNK_CHARACTERS):
                chunk = text.encode()
                if b"\0" in chunk:
                    raise FileError(path, cause, line + chunk.count(b"\n", 0, chunk.index(0)))
                yield chunk
                line += chunk.count(b"\n")
        except UnicodeEncodeError as error:
            raise FileError(path, cause, line + text.count("\n", 0, error.start)) from None
        except UnicodeError:
            raise FileError(path, cause) from None


def line_blocks(path: StrPath, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The chunks' text in blocks of whole lines, each ending in a newline."""
    pending: list[bytes] = []
    line = 1
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1
        if end:
            yield b"".join([*pending, chunk[:end]])
            pending, line = [], line + chunk.count(b"\n")
        pending.append(chunk[end:])
        if sum(map(len, pending)) > MAX_LINE_BYTES:
            raise FileError(path, f"the line is longer than {MAX_LINE_BYTES >> 20} MB", line)
    if any(pending):
        yield b"".join([*pending, b"\n"])


def numbered_lines(path: StrPath, chunks: Iterable[bytes]) -> Iterator[tuple[int, str]]:
    """Each line without its end, numbered from 1."""
    blocks = line_blocks(path, chunks)
    return enumerate((line for block in blocks for line in block.decode().split("\n")[:-1]), 1)


def peeked(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The first chunk, to tell the format by, and all the chunks."""
    first = next(chunks, b"")
    return first, chain([first], chunks)


def is_content(line: str) -> bool:
    """Whether a line is neither blank nor a `#` comment."""
    return line.lstrip()[:1] not in ("", "#")
