"""The versioned JSON files that mwealign stores."""

import hashlib
import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from xxhash import xxh3_128_hexdigest

from mwealign.errors import FileError

JOURNAL = "run.json"


def write_record(path: Path, record: dict[str, Any], indent: int | None = None) -> None:
    """Store a JSON object, led by the checksum of its own text. Dataclasses become objects."""
    rest = json.dumps(record, ensure_ascii=False, indent=indent, default=vars).encode()[1:]
    path.write_bytes(b'{"checksum": "%s",%s' % (_checksum(rest), rest))


@contextmanager
def read_record(
    path: Path, newest_format: int, checksummed_from: float = math.inf
) -> Iterator[dict[str, Any]]:
    """Yield the file's object. A key found missing inside the block is reported as damage.

    Formats before `checksummed_from` may lack a checksum.
    """
    try:
        record = json.loads(text := path.read_bytes())
        if record["format"] > newest_format:
            raise FileError(
                path,
                f"stored in format {record['format']}, but this mwealign reads up to format "
                f"{newest_format}; upgrade mwealign",
            )
        is_checked = record["format"] >= checksummed_from or "checksum" in record
        if is_checked and record["checksum"].encode() != _checksum(text.partition(b",")[2]):
            raise ValueError("its checksum does not match")
        yield record
    except OSError as error:
        raise FileError(error.filename or path, error.strerror or str(error)) from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise FileError(path, f"the file is damaged ({type(error).__name__}: {error})") from error


def has_record(path: Path, key: str) -> bool:
    """Whether the file is a record with this key, and not a user's file of the same name."""
    try:
        return {"format", key} <= set(json.loads(path.read_bytes()).keys())
    except OSError, ValueError, AttributeError:
        return False


def digest_of(value: Any) -> str:
    """A SHA-256 digest of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _checksum(text: bytes) -> bytes:
    """Line ends are left out, since copying between systems may change them."""
    return xxh3_128_hexdigest(text.translate(None, b"\r\n")).encode()
