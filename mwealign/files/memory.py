"""Text from memory, where a file is expected."""

import shutil
import tempfile
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mwealign.errors import FileError, naming_temporary_folder


class Texts:
    """Strings that stand in for a file, each as a line or several.

    Whatever takes the path of a corpus, lexicon, wordnet or dictionary also takes this. A bare
    string is always a path. The strings are read once, into a temporary file, so they may come
    from a generator of any length.

    Args:
        texts: The sentences, documents or lines.

    Example:
        >>> texts = mwealign.Texts(["A wind farm.", "Two wind farms."])
        >>> [mwe.expression for mwe in api.discover(texts, lang="en", min_count=2).candidates]
        ['wind farm']
    """

    def __init__(self, texts: Iterable[str]) -> None:
        self._folder = tempfile.mkdtemp(prefix="mwealign-")
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        with (
            naming_temporary_folder(),
            Path(self).open("w", encoding="utf-8", errors="replace", newline="") as stream,
        ):
            for number, text in enumerate([texts] if isinstance(texts, str) else texts, 1):
                if not isinstance(text, str):
                    raise FileError(repr(self), f"expected a string, not {text!r:.40}", number)
                stream.write(text if text.endswith("\n") else text + "\n")

    def __fspath__(self) -> str:
        return str(Path(self._folder, "memory"))

    def __repr__(self) -> str:
        return "<texts>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Other processes are sent the text itself, and need this only as a name for errors."""
        return str, (repr(self),)
