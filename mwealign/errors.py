"""The exceptions that bad input raises."""

import errno
from collections.abc import Collection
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
