"""Looking up translations in a stored space."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations
from pathlib import Path

from mwealign.runtime.arrays import Flags
from mwealign.runtime.devices import CPU, check_device, computing_on
from mwealign.runtime.errors import FileError, UsageError
from mwealign.runtime.guards import check_output
from mwealign.runtime.reading import StrPath, as_texts, is_stream
from mwealign.runtime.records import digest_of
from mwealign.settings import TRANSLATIONS, Candidates, Retrieval, choice, require_range
from mwealign.space.answers import Answer, answers_of
from mwealign.space.direction import Direction, Ranking
from mwealign.space.integrity import SpaceFiles
from mwealign.space.queries import Queries
from mwealign.space.side import Side
from mwealign.space.storage import read_direction, read_manifest, read_side
from mwealign.text.languages import language_code


class Space:
    """Vectors of several languages in one space, memory-mapped from a folder."""

    def __init__(self, path: StrPath, device: str = CPU) -> None:
        self.path, self.device = Path(path), check_device(device)
        self.manifest = read_manifest(self.path)
        self.languages: list[str] = self.manifest["languages"]
        self.digest = digest_of(self.manifest)
        files = SpaceFiles(self.path, self.manifest.get("files"))
        # All is mapped now, so the space stays whole even if its folder is replaced meanwhile.
        self._sides = {language: read_side(files, language) for language in self.languages}
        self._directions = {
            pair: read_direction(files, self.manifest, self._sides, *pair)
            for pair in permutations(self.languages, 2)
        }

    def __repr__(self) -> str:
        return f"Space({str(self.path)!r})"

    def translate(
        self,
        expression: str,
        *,
        source: str,
        target: str,
        k: int = TRANSLATIONS,
        candidates: str = Candidates.ALL,
        retrieval: str = Retrieval.BEST,
        exact: bool = False,
    ) -> Answer:
        """The k best translations of a word or an MWE, in any case or inflection."""
        return self._answers([expression], source, target, k, candidates, retrieval, exact)[0]

    def translate_many(
        self,
        expressions: Iterable[str],
        *,
        source: str,
        target: str,
        k: int = TRANSLATIONS,
        candidates: str = Candidates.ALL,
        retrieval: str = Retrieval.BEST,
        exact: bool = False,
    ) -> list[Answer]:
        """An answer for each expression; faster than a call for each."""
        return self._answers(as_texts(expressions), source, target, k, candidates, retrieval, exact)

    def _answers(
        self,
        texts: list[str],
        source: str,
        target: str,
        k: int,
        candidates: str,
        retrieval: str,
        exact: bool,
    ) -> list[Answer]:
        queries = Queries.typed(self.side(source), texts)
        ranking = self.rank(queries, source, target, k, candidates, retrieval, exact)
        return list(answers_of(texts, queries, ranking, self.side(target).vocabulary))

    def rank(
        self,
        queries: Queries,
        source: str,
        target: str,
        k: int,
        candidates: str,
        retrieval: str,
        exact: bool = True,
    ) -> Ranking:
        require_range("k", k, 1)
        excluded, direction = self.excluded(target, candidates), self.direction(source, target)
        if exact:
            direction = replace(direction, index=None)
        with computing_on(self.device):
            return direction.rank(queries, k, excluded, choice(Retrieval, retrieval))

    def direction(self, source: str, target: str) -> Direction:
        source, target = self.resolve(source), self.resolve(target)
        if source == target:
            raise UsageError(f"the source and the target are both {source}")
        return self._directions[source, target]

    def excluded(self, language: str, candidates: str) -> Flags | None:
        """Which of the language's rows may not be offered as translations, if any."""
        only_words = choice(Candidates, candidates) is Candidates.WORDS
        return self.side(language).vocabulary.is_mwe if only_words else None

    def check_output(self, output: StrPath, inputs: Iterable[StrPath | None] = ()) -> None:
        """Refuse a file that would replace an input, or lie in the space's own folder."""
        check_output(output, inputs)
        if not is_stream(output) and self.path.resolve() in Path(output).resolve().parents:
            raise FileError(output, f"this is inside the space {self.path}; write elsewhere")

    def side(self, language: str) -> Side:
        return self._sides[self.resolve(language)]

    def resolve(self, language: str) -> str:
        """The code under which the space holds a language."""
        code = language if language in self.languages else language_code(language)
        if code not in self.languages:
            raise FileError(self.path, f"the space has no {code}, only {', '.join(self.languages)}")
        return code
