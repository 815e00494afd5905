"""Keeping a second process out of a folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from mwealign.errors import FileError


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the folder for the block, or fail at once if another process holds it.

    The lock is the operating system's, so it ends with the process, however that ends. A folder
    that had to be made is removed again if it is left empty.
    """
    made = [each for each in (folder.resolve(), *folder.resolve().parents) if not each.exists()]
    lock = filelock.FileLock(folder / ".mwealign.lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        cause = "another run is working in this folder; wait for it, or choose another folder"
        raise FileError(folder, cause) from None
    except OSError as error:
        raise FileError(folder, f"cannot write: {error.strerror or error}") from error
    try:
        yield
    finally:
        # Delete the file before releasing it: afterwards it may be the next run's lock.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()
        with suppress(OSError):
            for each in made:
                each.rmdir()
