"""Remembering which stages of a run are done, and from what."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mwealign.runtime.errors import FileError
from mwealign.runtime.reading import StrPath
from mwealign.runtime.records import digest_of, read_record
from mwealign.runtime.writing import is_stream, open_output
from mwealign.text.sidecar import fingerprint, sidecar_path, views_path

JOURNAL = "run.json"
_FORMAT = 1


class Journal:
    """For each output of a run: a digest of its recipe, and of the files as they were left."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._entries: dict[str, Any] = {}
        if (folder / JOURNAL).exists():
            with read_record(folder / JOURNAL, _FORMAT) as record:
                self._entries = record["stages"]

    def is_done(self, output: str, recipe: Any) -> bool:
        return bool(self._entries.get(output) == self._entry(output, recipe))

    def state(self, output: str) -> str:
        """What a later stage's recipe says of this output: it changes whenever it is remade."""
        return digest_of(self._entries[output])

    @contextmanager
    def claiming(self, files: Sequence[str]) -> Iterator[None]:
        """Note that the run writes these files; one that no run wrote is the user's, and stays."""
        for name in files:
            if name not in self._entries and (self._folder / name).exists():
                cause = "no run made this file, so it is not replaced; choose another folder"
                raise FileError(self._folder / name, cause)
        is_new_folder = not self._folder.exists()
        self._entries = dict.fromkeys(files) | self._entries
        self._save()
        try:
            yield
        finally:
            if is_new_folder and not any(self._entries.values()):
                shutil.rmtree(self._folder)

    def record(self, output: str, recipe: Any) -> None:
        self._entries[output] = self._entry(output, recipe)
        self._save()

    def _save(self) -> None:
        with open_output(self._folder / JOURNAL) as stream:
            stream.write(
                json.dumps({"format": _FORMAT, "stages": self._entries}, indent=1).encode()
            )

    def _entry(self, output: str, recipe: Any) -> dict[str, str]:
        path = self._folder / output
        files = [
            file
            for file in (path, sidecar_path(path), views_path(path), *sorted(path.glob("**/[!.]*")))
            if file.is_file()
        ]
        return {
            "recipe": digest_of(recipe),
            "files": digest_of([fingerprint(file) for file in files]),
        }


def content_digests(files: Sequence[StrPath]) -> list[str]:
    digests = []
    for path in files:
        if is_stream(path):
            raise FileError(path, "run reads a corpus more than once, so it must be a file")
        try:
            with Path(path).open("rb") as stream:
                digests.append(hashlib.file_digest(stream, "sha256").hexdigest())
        except OSError as error:
            raise FileError(path, error.strerror or str(error)) from error
    return digests
