"""Checksums, which tell a changed or damaged file from the one that was written."""

import hashlib
from pathlib import Path
from typing import Any

from xxhash import xxh3_128

from mwealign.errors import FileError
from mwealign.settings.shared import StrPath


def file_checksum(path: StrPath, limit: int | None = None) -> str:
    """The XXH3 hash of the whole file, or of its first `limit` bytes."""
    hasher: Any = xxh3_128
    try:
        with Path(path).open("rb") as stream:
            found = hasher(stream.read(limit)) if limit else hashlib.file_digest(stream, hasher)
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error
    return str(found.hexdigest())
