"""A space from users' documents alone, for when they have no general one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from mwealign.corpus.blocks import read_blocks
from mwealign.corpus.sources import describe, expected_bytes
from mwealign.dictionary.reading import Pair
from mwealign.errors import MwealignError
from mwealign.lexicon.sources import BUNDLED
from mwealign.parallel.executors import Executor
from mwealign.parallel.progress import progress
from mwealign.pipeline.run import Plan, run_pipeline
from mwealign.pipeline.seeds import load_seeds
from mwealign.settings.choices import Model
from mwealign.settings.shared import StrPath
from mwealign.settings.stages import AlignSettings, TrainSettings
from mwealign.space.stored import StoredSpace
from mwealign.tokenize.tokenizer import Tokenizer

SMALL_CORPUS_TRAINING = TrainSettings(
    model=Model.SKIPGRAM, views=False, dim=96, epochs=8, negatives=5, min_count=3, lr=0.05
)

_LEAST_WORDS, _ENOUGH_WORDS, _LARGE_WORDS = 10_000, 2_000_000, 10_000_000
_BYTES_PER_WORD = 12  # at most, in scripts without spaces
_REMEDY = (
    "Pass --space with a general space: make one with `mwealign align` from downloaded word "
    "vectors, or with `mwealign run` from ten million words or more of any text in each language"
)


@dataclass(frozen=True)
class Documents:
    """One language's text, taken out of its files once, since a PDF is slow to read."""

    name: str  # for messages
    text: Path
    words: int

    @classmethod
    def read(cls, files: Sequence[StrPath], encoding: str, text: Path) -> Self:
        words = 0
        with text.open("wb") as stream, progress("reading", expected_bytes(files)) as advance:
            for block in read_blocks(files, encoding):
                stream.write(block.text)
                words += max(len(block.text.split()), len(block.text) // _BYTES_PER_WORD)
                advance(len(block.text))
        return cls(describe(files), text, words)

    @property
    def files(self) -> list[StrPath]:
        return [_NamedText(self.text, self.name)]


@dataclass(frozen=True)
class _NamedText:
    """A path that messages call by the name of the files that it came from."""

    path: Path
    name: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.name


def size_warning(documents: Mapping[str, Documents]) -> str | None:
    if min(each.words for each in documents.values()) >= _ENOUGH_WORDS:
        return None
    sizes = " and ".join(f"{each.words:,} {language}" for language, each in documents.items())
    return (
        f"the documents have {sizes} words, too few to learn the languages from: "
        f"under two million a side, most translations are wrong. {_REMEDY}"
    )


def learn_space(
    documents: Mapping[str, Documents],
    dictionaries: Sequence[Any],
    approved: list[Pair],
    folder: Path,
    encoding: str,
    executor: Executor,
) -> StoredSpace:
    """Without phrases. The `approved` pairs are added to the seed."""
    least = min(each.words for each in documents.values())
    if least < _LEAST_WORDS:
        raise MwealignError(size_warning(documents))
    tokenizers = {language: Tokenizer(language, mwe=False) for language in documents}
    spellers = {language: tokenizer.speller for language, tokenizer in tokenizers.items()}
    given, alignment = [*(dictionaries or [BUNDLED]), *[approved] * bool(approved)], AlignSettings()
    plan = Plan(
        {language: each.files for language, each in documents.items()},
        tokenizers,
        load_seeds(spellers, given, alignment.method, encoding),
        SMALL_CORPUS_TRAINING if least < _LARGE_WORDS else TrainSettings(),
        *(alignment, folder, executor),
    )
    return StoredSpace(run_pipeline(plan).space)
