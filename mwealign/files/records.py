"""The versioned JSON files that mwealign stores."""

import hashlib
import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from itertools import chain
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from xxhash import xxh3_128_hexdigest

from mwealign.errors import FileError

JOURNAL = "run.json"
_MARK = "\0"  # stands for a value that is already JSON; no text that we read holds it


def rendered(value: Any, indent: int | None = None) -> bytes:
    """The value as JSON. Dataclasses become objects."""
    return json.dumps(value, ensure_ascii=False, indent=indent, default=vars).encode()


def write_record(path: Path, record: dict[str, Any], indent: int | None = None) -> None:
    """Store a JSON object, led by the checksum of its own text.

    A value that is bytes has been `rendered` already.
    """
    ready = [value for value in record.values() if isinstance(value, bytes | memoryview)]
    marked = {k: _MARK if isinstance(v, bytes | memoryview) else v for k, v in record.items()}
    first, *others = rendered(marked, indent)[1:].split(rendered(_MARK), len(ready))
    rest = b"".join([first, *chain.from_iterable(zip(ready, others, strict=True))])
    with path.open("wb") as stream:
        stream.writelines([b'{"checksum": "%s",' % _checksum(rest), rest])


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


def conforming[Value](value: Value, kind: Any = None) -> Value:
    """The value, if it is of that `kind`, or is a dataclass whose fields are as declared.

    Otherwise this raises the `TypeError` that `read_record` reports as damage.
    """
    if not _conforms(value, kind or type(value)):
        raise TypeError("a value is missing, or of the wrong kind")
    return value


def _conforms(value: Any, kind: Any) -> bool:
    kind = getattr(kind, "__value__", kind)  # of an alias
    origin, arguments = get_origin(kind) or kind, get_args(kind)
    if origin is UnionType:
        return any(_conforms(value, each) for each in arguments)
    if kind is Any or not isinstance(value, int | float if kind is float else origin):
        return kind is Any
    if is_dataclass(value):
        return all(_conforms(getattr(value, f.name), f.type) for f in fields(value))
    if not arguments:
        return True
    items: Any = value.values() if isinstance(value, dict) else value
    # Most items are plain, and their types can be gathered quickly.
    is_plain = set(map(type, items)) <= {arguments[-1]} and not is_dataclass(arguments[-1])
    return is_plain or all(_conforms(item, arguments[-1]) for item in items)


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
    return xxh3_128_hexdigest(text.replace(b"\r", b"").replace(b"\n", b"")).encode()
