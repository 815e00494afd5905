"""Remembering which stages of a run are done, and from what."""

import json
import shutil
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from mwealign.errors import FileError
from mwealign.files.checksums import file_checksum
from mwealign.files.reading import is_stream
from mwealign.files.records import JOURNAL, digest_of, read_record
from mwealign.files.writing import COMPANION_SUFFIXES, publish, scratch_beside
from mwealign.settings.shared import StrPath

_FORMAT = 1
_SCRATCH_PREFIX = ".mwealign-partial-"  # only runs use it, so a run may remove what has it


class Journal:
    """For each output of a run: a digest of its recipe, and of the files as they were left.

    Outputs are named by their paths within the run's folder, which the caller must have locked.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._entries: dict[str, Any] = {}
        if (folder / JOURNAL).exists():
            with read_record(folder / JOURNAL, _FORMAT) as record:
                self._entries = dict(record["stages"])

    def is_done(self, output: str, recipe: Any) -> bool:
        entry = self._entries.get(output)
        is_same_recipe = isinstance(entry, dict) and entry.get("recipe") == digest_of(recipe)
        return is_same_recipe and entry == _entry(self._folder / output, recipe)

    def state(self, output: str) -> str:
        """A digest that changes whenever the output does, for the recipes of later stages."""
        return digest_of(self._entries[output])

    def refuse_foreign(self, output: str) -> None:
        """A file or a filled folder that no run made is the user's, and stays."""
        path = self._folder / output
        if output not in self._entries and (path.is_file() or any(path.glob("*"))):
            cause = "no run made this file, so it is not replaced; choose another folder"
            raise FileError(path, cause)

    def scratch_for(self, output: str) -> AbstractContextManager[Path]:
        """A folder in which to make the output. A stray worker can then replace nothing."""
        return scratch_beside(self._folder / output, _SCRATCH_PREFIX)

    def remove_scratch(self) -> None:
        """Delete what a killed run left half written."""
        for folder in (self._folder, *(self._folder / name for name in ("tokenized", "models"))):
            for scratch in list(folder.glob(f"{_SCRATCH_PREFIX}*")):
                shutil.rmtree(scratch, ignore_errors=True)

    def publish(self, draft: Path, output: str, recipe: Any) -> None:
        """Put a finished draft in place. It is noted first, so no crash leaves it unclaimed."""
        self._entries[output] = _entry(draft, recipe)
        record = draft.with_name(JOURNAL)
        record.write_text(json.dumps({"format": _FORMAT, "stages": self._entries}, indent=1))
        shutil.move(record, self._folder / JOURNAL)
        publish(draft, self._folder / output)


def _entry(path: Path, recipe: Any) -> dict[str, str]:
    companions = (Path(f"{path}{suffix}") for suffix in COMPANION_SUFFIXES)
    files = filter(Path.is_file, (path, *companions, *sorted(path.glob("**/[!.]*"))))
    return {"recipe": digest_of(recipe), "files": digest_of(list(map(file_checksum, files)))}


def input_checksums(files: Sequence[StrPath]) -> list[str]:
    if stream := next(filter(is_stream, files), None):
        raise FileError(stream, "run reads a corpus more than once, so it must be a file")
    return list(map(file_checksum, files))
