"""The exceptions that bad input raises."""

import errno
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from os import PathLike
from typing import Self

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class MwealignError(Exception):
    """Something the user can put right; the message says what."""


class FileError(MwealignError):
    """A fault in a file, reported as `file:line: cause`."""

    def __init__(self, path: str | PathLike[str], cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path, self.cause, self.line = path, cause, line

    def __str__(self) -> str:
        place = "standard input" if str(self.path) == "-" else str(self.path)
        return f"{place}{f':{self.line}' if self.line else ''}: {self.cause}"


class UnreadableError(FileError):
    """A file from which no text can be had, such as a scan or a picture."""


class UsageError(MwealignError):
    """Arguments or settings that make no sense, whatever the files hold."""


class UnknownOptionError(UsageError, TypeError):
    """A keyword that a function does not take."""

    @classmethod
    def among(cls, name: str, function: str, known: Collection[str]) -> Self:
        from difflib import get_close_matches

        close = get_close_matches(name, known, 1)
        hint = f"did you mean {close[0]!r}?" if close else f"it takes {', '.join(known)}"
        return cls(f"{function} has no option {name!r}; {hint}")


@contextmanager
def naming_temporary_folder() -> Iterator[None]:
    """Outputs are named where they are written, so a disk that is full otherwise is TMPDIR's."""
    try:
        yield
    except OSError as error:
        if error.errno not in DISK_FULL:
            raise
        cause = f"cannot write temporary files: {error.strerror}; set TMPDIR to a folder with room"
        raise FileError(tempfile.gettempdir(), cause) from error
