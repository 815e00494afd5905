"""Giving a space the phrases of some corpora."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import batched, chain
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from mwealign.align.domain import domain_shifts
from mwealign.dictionary.reading import Pair
from mwealign.embed.encoder import load_encoder
from mwealign.files.guards import check_output
from mwealign.files.writing import staged
from mwealign.kernels.arrays import Ints, directions_in_8_bits
from mwealign.parallel.executors import Executor
from mwealign.parallel.progress import progress
from mwealign.phrases.cooccurrence import Associations
from mwealign.phrases.keys import is_led
from mwealign.pipeline.phrase_tables import build_table
from mwealign.results import Result, table
from mwealign.search import index
from mwealign.search.cells import high_cosines
from mwealign.search.csls import NEIGHBOURS
from mwealign.settings.shared import StrPath
from mwealign.settings.stages import PhraseSettings
from mwealign.space import storage
from mwealign.space.integrity import SpaceFiles
from mwealign.space.phrase_storage import (
    read_phrase_table,
    write_domain_shifts,
    write_phrase_closeness,
    write_phrase_table,
)
from mwealign.space.phrases import DomainShifts, Encoded, PhraseTable
from mwealign.space.side import Closeness, Side
from mwealign.space.stored import StoredSpace
from mwealign.space.stored_verdicts import with_verdicts
from mwealign.space.vocabulary import ABSENT

_SAMPLED_ENTRIES = 16_000  # of the other language, against which an entry's hubness is measured
_ENCODED_ENTRIES, _ENTRIES_AT_ONCE = 20_000, 1 << 17


@dataclass(frozen=True)
class AdaptReport(Result):
    space: str
    # By language:
    tokens: dict[str, int]
    phrases: dict[str, int]  # of several words
    new_words: dict[str, int]  # that the vocabulary lacked

    def __str__(self) -> str:
        columns = self.tokens, self.phrases, self.new_words
        rows = [
            [language, *(f"{each[language]:,}" for each in columns)] for language in self.tokens
        ]
        return f"{table([['', 'tokens', 'phrases', 'new words'], *rows])}\nspace: {self.space}"


def adapt_space(
    space: StoredSpace,
    corpora: Mapping[str, Sequence[StrPath]],
    output: StrPath,
    settings: PhraseSettings,
    encoding: str,
    executor: Executor,
    verdicts: Mapping[Pair, bool],
) -> AdaptReport:
    """Write a copy of the space that has the corpora's phrases in place of any it had.

    The `verdicts` are on pairs of the first two corpora's languages.
    """
    check_output(output, [space.path, *chain(*corpora.values())], folder=True)
    space.check_outside(output)
    storage.refuse_foreign_folder(output)
    check_encoder(settings)
    with staged(output) as folder:
        _copy_words(space, folder)
        source, target, *_ = corpora
        manifest = with_verdicts(space.manifest, source, target, verdicts)
        storage.write_manifest(folder, **dict[str, Any](manifest, phrases=None))
        report = add_phrases(folder, corpora, settings, encoding, executor)
        storage.refuse_foreign_folder(output)  # a file may have been put there meanwhile
    return replace(report, space=str(output))


def check_encoder(settings: PhraseSettings | None) -> None:
    """Fail now, not after the work, if the encoder cannot be loaded."""
    if settings and settings.encoder:
        load_encoder(settings.encoder)


def add_phrases(
    folder: Path,
    corpora: Mapping[str, Sequence[StrPath]],
    settings: PhraseSettings,
    encoding: str,
    executor: Executor,
    *,
    ranked: bool = True,
    is_trained_on: bool = False,
) -> AdaptReport:
    """Add phrase tables to the space in `folder`, which has none and is not yet in its place."""
    report, associations = AdaptReport(str(folder), {}, {}, {}), list[Associations]()
    with threadpool_limits(executor.threads):
        for language, paths in corpora.items():
            others = [_side(folder, each).vocabulary for each in corpora if each != language]
            built, found = build_table(
                _side(folder, language), others, paths, settings, encoding, executor, is_trained_on
            )
            associations += [found] if found else []
            if settings.encoder:
                built = _with_encodings(built, settings.encoder)
            write_phrase_table(folder, built)
            report.tokens[language], report.new_words[language] = built.tokens, len(built.new_words)
            report.phrases[language] = int((built.lengths > 1).sum())
            del built, found, others
        if len(associations) == len(corpora):
            _add_shifts(folder, dict(zip(corpora, associations, strict=True)), executor.threads)
        del associations
        _add_closeness(folder, list(corpora), executor.threads)
    phrases = {"languages": list(corpora), "ranked": ranked, "settings": asdict(settings)}
    storage.write_manifest(folder, **dict[str, Any](storage.read_manifest(folder), phrases=phrases))
    return report


def _side(folder: Path, language: str) -> Side:
    """Read anew for each step, so that no step holds on to the vectors of an earlier one."""
    return storage.read_side(SpaceFiles(folder), language)


def _table(folder: Path, language: str) -> PhraseTable:
    return read_phrase_table(SpaceFiles(folder), _side(folder, language))


def _add_shifts(folder: Path, associations: dict[str, Associations], threads: int | None) -> None:
    """Store how the words' vectors move toward their senses in the corpora."""
    sides = [(_table(folder, language), words) for language, words in associations.items()]
    vectors = [own.word_vectors(own.entry.rows[words.entries]) for own, words in sides]
    shifts = domain_shifts(vectors, [words.strengths for _, words in sides], threads)
    for (own, words), moves in zip(sides, shifts or [], strict=False):
        places = np.full(len(own.entry.keys) + 1, ABSENT, np.int32)
        places[words.entries] = np.arange(len(words.entries))
        stored = DomainShifts(places, moves.astype(np.float16))
        write_domain_shifts(folder, own.tokenization.language, stored)


def _add_closeness(folder: Path, languages: list[str], threads: int | None) -> None:
    """Store the entries' hubness toward each other language, and an index of them."""
    tables = (_table(folder, language) for language in languages)
    samples = [each.vectors[_commonest(each, _SAMPLED_ENTRIES)] for each in tables]
    for language in languages:
        vectors = _table(folder, language).vectors[:]
        for other, sample in zip(languages, samples, strict=True):
            if other == language:
                continue
            parts = np.array_split(vectors, len(vectors) // _ENTRIES_AT_ONCE + 1)
            cosines = np.vstack([high_cosines(p, sample, NEIGHBOURS, threads) for p in parts])
            closeness, stored = Closeness(cosines.mean(axis=1), cosines.max(axis=1)), None
            if len(vectors) >= index.MIN_VECTORS:
                stored = index.build_index(vectors, closeness.hubness, threads)
            write_phrase_closeness(folder, language, other, closeness, stored)
        del vectors, parts


def _with_encodings(built: PhraseTable, encoder: str) -> PhraseTable:
    entries, codes = _commonest(built, _ENCODED_ENTRIES), []
    with progress(f"encoding {built.tokenization.language}", len(entries)) as advance:
        for batch in batched(entries.tolist(), 1 << 13, strict=False):
            texts = [built.spelling(ABSENT, entry) for entry in batch]
            codes.append(directions_in_8_bits(load_encoder(encoder)(texts)))
            advance(len(batch))
    # A folder must be found again from wherever the space is used.
    name = str(Path(encoder).resolve()) if Path(encoder).is_dir() else encoder
    return replace(built, encoded=Encoded(name, entries, np.concatenate(codes)))


def _commonest(built: PhraseTable, most: int) -> Ints:
    """The commonest entries. Those led by a function word would only repeat the others."""
    return np.sort(np.lexsort((-built.entry.counts, is_led(built.entry.keys)))[:most])


def _copy_words(space: StoredSpace, folder: Path) -> None:
    """The languages' files but for the phrases, in today's format. Reading them checks them."""
    for language in space.languages:
        side = space.side(language)
        if side.subwords:
            storage.write_subwords(folder, language, side.subwords)
        storage.write_side(folder, side)
        for other in set(space.languages) - {language}:
            direction = space.direction(other, language)
            stored = direction.index.stored if direction.index else None
            storage.write_closeness(folder, language, other, direction.closeness[1], stored)
