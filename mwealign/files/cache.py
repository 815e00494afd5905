"""Arrays that take long to make, kept in the user's cache folder and mapped from there.

A file holds a checksum of all that follows, a line of JSON that lists the arrays, and their bytes.
"""

import json
import mmap
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path
from xxhash import xxh3_128

Arrays = dict[str, NDArray[Any]]  # each of one dimension

MAX_BYTES, MAX_FILES = 2 << 30, 200
_SUFFIX, _CHECKSUM_BYTES, _ALIGNMENT = ".arrays", 16, 16


def cache_folder() -> Path:
    return Path(os.environ.get("MWEALIGN_CACHE") or user_cache_path("mwealign"))


def cached(inputs: Callable[[], object], make: Callable[[], Arrays]) -> Arrays:
    """What `make` returns, from the cache if it is there and whole.

    The `repr` of `inputs()` must tell all that the arrays depend on, apart from installed code.
    """
    path = _path_for(inputs())
    with suppress(OSError, ValueError):
        return _mapped(path)
    arrays = make()
    if _path_for(inputs()) == path:  # else an input was changed while it was read
        with suppress(OSError):
            _store(path, arrays)
    return arrays


def _path_for(inputs: object) -> Path:
    user = os.getuid() if hasattr(os, "getuid") else None  # users may share the folder
    name = xxh3_128(ascii((inputs, user, _installed_code())).encode()).hexdigest()
    return cache_folder() / "compiled" / f"{name}{_SUFFIX}"


@cache
def _installed_code() -> str:
    """A digest of our own source, and of the versions of Python and of every library."""
    libraries = {path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")}
    digest = xxh3_128(ascii((sys.version, sys.byteorder, sorted(libraries))).encode())
    for source in sorted(Path(__file__).parents[1].rglob("*.py"), key=str):
        digest.update(source.read_bytes())
    return digest.hexdigest()


def _mapped(path: Path) -> Arrays:
    with path.open("rb") as stream:
        # A private map is writable, so kernels need no second version for read-only arrays.
        data = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_COPY)
    checksum = xxh3_128(path.name.encode())
    checksum.update(memoryview(data)[_CHECKSUM_BYTES:])
    if data.read(_CHECKSUM_BYTES) != checksum.digest():
        raise ValueError("the file is damaged")
    arrays: Arrays = {}
    contents, at = json.loads(data.readline()), data.tell()
    for name, kind, size in contents:
        at += -at % _ALIGNMENT
        arrays[name] = np.frombuffer(data, kind, size, at)
        at += arrays[name].nbytes
    with suppress(OSError):
        os.utime(path)  # what was used last is dropped last
    return arrays


def _store(path: Path, arrays: Arrays) -> None:
    if (size := sum(array.nbytes for array in arrays.values())) > MAX_BYTES:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    _make_room(path.parent, size)
    # Only its owner can read such a file. Its suffix lets `_make_room` clear up after a crash.
    descriptor, draft = tempfile.mkstemp(_SUFFIX, "draft-", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            checksum = xxh3_128(path.name.encode())
            stream.seek(_CHECKSUM_BYTES)
            for piece in _pieces(arrays):
                stream.write(piece)
                checksum.update(piece)
            stream.seek(0)
            stream.write(checksum.digest())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _pieces(arrays: Arrays) -> Iterator[bytes | memoryview]:
    contents = [(name, array.dtype.str, len(array)) for name, array in arrays.items()]
    yield (line := json.dumps(contents).encode() + b"\n")
    at = _CHECKSUM_BYTES + len(line)
    for array in arrays.values():
        yield (padding := bytes(-at % _ALIGNMENT))
        yield np.ascontiguousarray(array).data
        at += len(padding) + array.nbytes


def _make_room(folder: Path, size: int) -> None:
    """Delete the files that were used longest ago, until one more of this `size` fits."""
    files = []
    for path in folder.glob(f"*{_SUFFIX}"):
        with suppress(OSError):  # another process may be deleting too
            files.append(((status := path.stat()).st_mtime, status.st_size, path))
    for count, (_, its_size, path) in enumerate(sorted(files, reverse=True), 2):
        if (size := size + its_size) > MAX_BYTES or count > MAX_FILES:
            with suppress(OSError):
                path.unlink()
