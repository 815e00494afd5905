"""A space, opened from its folder."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations
from pathlib import Path

from mwealign.errors import FileError, UsageError
from mwealign.files.guards import check_output
from mwealign.files.reading import is_stream
from mwealign.files.records import digest_of
from mwealign.settings.shared import StrPath
from mwealign.space.direction import Direction
from mwealign.space.integrity import SpaceFiles
from mwealign.space.phrase_storage import read_phrase_direction, read_phrase_table
from mwealign.space.phrases import PhraseTable
from mwealign.space.side import Side
from mwealign.space.storage import read_direction, read_manifest, read_side
from mwealign.text.languages import language_code


class StoredSpace:
    """Vectors of several languages in one space, memory-mapped from a folder."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        self.manifest = read_manifest(self.path)
        self.languages: list[str] = self.manifest["languages"]
        self.digest = digest_of(self.manifest)
        files = SpaceFiles(self.path, self.manifest.get("files"))
        # All is mapped now, so the space stays whole even if its folder is replaced meanwhile.
        # On Windows, it cannot be replaced while it is mapped.
        self._sides = {language: read_side(files, language) for language in self.languages}
        self._directions = {
            pair: read_direction(files, self.manifest, self._sides, *pair)
            for pair in permutations(self.languages, 2)
        }
        phrases = self.manifest.get("phrases") or {"languages": []}
        self._tables = tables = {
            each: read_phrase_table(files, self._sides[each]) for each in phrases["languages"]
        }
        for source, target in permutations(tables, 2):
            found = read_phrase_direction(files, tables, source, target, phrases["ranked"])
            self._directions[source, target] = replace(
                self._directions[source, target], phrases=found
            )

    def side(self, language: str) -> Side:
        return self._sides[self.resolve(language)]

    def phrase_table(self, language: str) -> PhraseTable | None:
        return self._tables.get(self.resolve(language))

    def direction(self, source: str, target: str, phrases: bool = True) -> Direction:
        """Without `phrases`, as it would be if the space had none."""
        source, target = self.resolve(source), self.resolve(target)
        if source == target:
            raise UsageError(f"the source and the target are both {source}")
        direction = self._directions[source, target]
        return direction if phrases else replace(direction, phrases=None)

    def resolve(self, language: str) -> str:
        """The code under which the space holds a language."""
        code = language if language in self.languages else language_code(language)
        if code not in self.languages:
            raise FileError(self.path, f"the space has no {code}, only {', '.join(self.languages)}")
        return code

    def check_output(self, output: StrPath, inputs: Iterable[StrPath | None] = ()) -> None:
        """Refuse a file that would replace an input, or lie in the space's own folder."""
        check_output(output, inputs)
        self.check_outside(output)

    def check_outside(self, output: StrPath) -> None:
        if not is_stream(output) and self.path.resolve() in Path(output).resolve().parents:
            raise FileError(output, f"this is inside the space {self.path}; write elsewhere")
