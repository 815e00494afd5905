"""From several languages' models to one stored space."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from threadpoolctl import threadpool_limits

from mwealign.corpus.language_check import check_vocabulary_language
from mwealign.dictionary.reading import Dictionary
from mwealign.errors import FileError
from mwealign.files.guards import check_output
from mwealign.files.records import digest_of
from mwealign.files.writing import staged
from mwealign.parallel.executors import Executor
from mwealign.parallel.progress import log, progress
from mwealign.pipeline.baseline import averaged_side
from mwealign.pipeline.language_pairs import add_language_pairs
from mwealign.pipeline.mapping import map_sides
from mwealign.pipeline.seeds import Seed, carried_over, seed_of
from mwealign.results import Result, table
from mwealign.settings.choices import Method
from mwealign.settings.shared import StrPath
from mwealign.settings.stages import AlignSettings
from mwealign.space import storage
from mwealign.space.importing import import_side
from mwealign.space.side import Side
from mwealign.space.stored import StoredSpace
from mwealign.space.structure import draw_to_parts, structure_of
from mwealign.space.vocabulary import Vocabulary

_FEW_PAIRS = 300


@dataclass(frozen=True)
class AlignReport(Result):
    space: str
    vocabulary: dict[str, int]
    mwes: dict[str, int]
    # For each language after the first:
    seed_pairs: dict[str, int]  # in the vocabularies
    held_out: dict[str, int]  # of those, kept from the mapping for the reranker

    def __str__(self) -> str:
        rows = [["", "vocabulary", "MWEs", "seed pairs", "held out"]]
        for language, size in self.vocabulary.items():
            pairs = (counts.get(language) for counts in (self.seed_pairs, self.held_out))
            cells = (f"{count:,}" if count else "" for count in pairs)
            rows.append([language, f"{size:,}", f"{self.mwes[language]:,}", *cells])
        return f"{table(rows)}\nspace: {self.space}"


def build_space(
    models: Mapping[str, StrPath],
    dictionaries: Mapping[str, Dictionary],
    output: StrPath,
    settings: AlignSettings,
    executor: Executor,
    *,
    average_over: StoredSpace | None = None,
    encoding: str = "utf-8",
    check_language: bool = False,
) -> AlignReport:
    """Align every language with the first. With `average_over`, make that space's baseline."""
    inputs = [*models.values(), *(dictionary.name for dictionary in dictionaries.values())]
    check_output(output, [*inputs, average_over.path if average_over else None], folder=True)
    storage.refuse_foreign_folder(output)
    merged = {lang: average_over.side(lang).vocabulary for lang in models} if average_over else {}

    threads = executor.threads
    with staged(output) as folder, threadpool_limits(threads):
        with progress("reading vectors", None):
            sides = {
                language: _import(folder, language, path, settings, encoding, threads)
                for language, path in models.items()
            }
        for language, side in sides.items() if check_language else ():
            check_vocabulary_language(side.vocabulary.words, language, models[language])
        digests = {language: _digest(side) for language, side in sides.items()}
        seeds = _locate_seeds(sides, models, dictionaries, settings)
        map_sides(sides, seeds, settings, threads)
        mapped = {language: side.vocabulary for language, side in sides.items()}
        for language, side in sides.items():
            sides[language] = _finished(side, merged.get(language), settings)
            storage.write_side(folder, sides[language])
        carried = carried_over(seeds, mapped, sides)
        vocabularies = {language: side.vocabulary for language, side in sides.items()}
        del sides, side  # from here on the stored vectors serve
        storage.write_manifest(
            folder,
            list(models),
            settings=asdict(settings),
            averaged_over=average_over.digest if average_over else None,
            models=digests,
            seeds={language: seed.digest() for language, seed in dictionaries.items()},
            rerankers=add_language_pairs(folder, list(models), carried, settings, executor),
        )
        storage.refuse_foreign_folder(output)  # a file may have been put there meanwhile
    return AlignReport(
        str(output),
        {language: len(each.words) for language, each in vocabularies.items()},
        {language: int(each.is_mwe.sum()) for language, each in vocabularies.items()},
        {language: sum(map(len, seed)) for language, seed in seeds.items()},
        {language: len(seed.held_out) for language, seed in seeds.items()},
    )


def _import(
    folder: Path,
    language: str,
    path: StrPath,
    settings: AlignSettings,
    encoding: str,
    threads: int | None,
) -> Side:
    side = import_side(language, path, encoding, settings.max_vocab, settings.views, threads)
    return replace(
        side, subwords=side.subwords and storage.write_subwords(folder, language, side.subwords)
    )


def _digest(side: Side) -> str:
    return digest_of([side.vocabulary.words, hashlib.sha256(side.vectors.data).hexdigest()])


def _locate_seeds(
    sides: dict[str, Side],
    models: Mapping[str, StrPath],
    dictionaries: Mapping[str, Dictionary],
    settings: AlignSettings,
) -> dict[str, Seed]:
    """Each later language's pairs with the first. The sides take note of the seeds' words."""
    first, *others = sides
    seeds = {}
    for other in others:
        found, wanted = sides[other].vectors.shape[1], sides[first].vectors.shape[1]
        if found != wanted and settings.method is not Method.CCA:
            cause = f"{found} dimensions, but {models[first]} has {wanted}; only cca maps those"
            cause += " (views count, unless --no-views is given)" * settings.views
            raise FileError(models[other], cause)
        dictionary = dictionaries.get(other)
        seeds[other] = seed_of(
            dictionary, sides[first].vocabulary, sides[other].vocabulary, settings
        )
        if dictionary is None:
            continue
        usable = sum(map(len, seeds[other]))
        if usable < min(found, _FEW_PAIRS) and settings.method is not Method.SELF_LEARNING:
            log.warning(
                "%s: %d usable pairs are few for %d dimensions; try --method self-learning",
                *(dictionary.name, usable, found),
            )
        for language, words in zip(
            (first, other), zip(*dictionary.pairs, strict=True), strict=True
        ):
            sides[language] = _with_seed_words(sides[language], words)
    return seeds


def _with_seed_words(side: Side, words: Sequence[str]) -> Side:
    return replace(
        side, seed_words=sorted({*side.seed_words, *map(side.vocabulary.speller.key, words)})
    )


def _finished(side: Side, merged: Vocabulary | None, settings: AlignSettings) -> Side:
    """A mapped side with its entries composed, or as the baseline of a `merged` vocabulary."""
    if settings.compose:
        structure = structure_of(side.vocabulary, side.vectors)
        draw_to_parts(side.vocabulary, side.vectors, structure)
        side = replace(side, weighted=True, structure=structure)
    if merged:
        side = averaged_side(side, merged)
    if settings.rerank and not side.structure:
        side = replace(side, structure=structure_of(side.vocabulary, side.vectors))
    return side
