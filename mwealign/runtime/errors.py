"""The one exception that bad input raises."""

from os import PathLike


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
