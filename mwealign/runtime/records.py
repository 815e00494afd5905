"""The versioned JSON files that mwealign stores."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mwealign.runtime.errors import FileError


@contextmanager
def read_record(path: Path, newest_format: int) -> Iterator[dict[str, Any]]:
    """Yield the file's object. A key found missing inside the block is reported as damage."""
    try:
        record = json.loads(path.read_bytes())
        if record["format"] > newest_format:
            raise FileError(
                path,
                f"stored in format {record['format']}, but this mwealign reads up to format "
                f"{newest_format}; upgrade mwealign",
            )
        yield record
    except OSError as error:
        raise FileError(error.filename or path, error.strerror or str(error)) from error
    except (ValueError, KeyError, TypeError) as error:
        raise FileError(path, f"the file is damaged ({type(error).__name__}: {error})") from error


def digest_of(value: Any) -> str:
    """A SHA-256 digest of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
