"""Mapping several languages' models into one stored space."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from mwealign.align.methods import METHODS
from mwealign.lexicon.dictionaries import Dictionary, read_dictionary
from mwealign.lexicon.pairing import bundled_seed
from mwealign.runtime.arrays import Floats, normalize
from mwealign.runtime.errors import FileError, UsageError
from mwealign.runtime.progress import log, progress
from mwealign.runtime.reading import StrPath
from mwealign.runtime.records import digest_of
from mwealign.runtime.writing import check_output, staged
from mwealign.search.csls import mutual_hubness
from mwealign.settings import AlignSettings
from mwealign.space import storage
from mwealign.space.baseline import averaged_side
from mwealign.space.coverage import locate_pairs
from mwealign.space.importing import import_side
from mwealign.space.side import Side
from mwealign.space.space import Space
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import Speller


@dataclass(frozen=True)
class AlignReport:
    space: str
    vocabulary: dict[str, int]
    mwes: dict[str, int]
    seed_pairs: dict[str, int]  # in the vocabularies, for each language after the first


def load_seeds(
    spellers: Mapping[str, Speller], paths: Sequence[StrPath], encoding: str
) -> dict[str, Dictionary]:
    """A seed from the first language to each of the others."""
    first, *others = spellers
    if not paths:
        return {other: bundled_seed(spellers[first], spellers[other]) for other in others}
    if len(paths) != len(others):
        wanted = ", ".join(f"{first}-{other}" for other in others)
        raise UsageError(f"give one dictionary for each of {wanted}, in that order")
    return {
        other: read_dictionary(path, first, other, encoding)
        for other, path in zip(others, paths, strict=True)
    }


def build_space(
    models: Mapping[str, StrPath],
    seeds: Mapping[str, Dictionary],
    output: StrPath,
    settings: AlignSettings,
    *,
    average_over: Space | None = None,
    encoding: str = "utf-8",
    threads: int | None = None,
) -> AlignReport:
    """Map every language onto the first. With `average_over`, make that space's baseline."""
    inputs = [*models.values(), *(seed.name for seed in seeds.values())]
    check_output(output, [*inputs, average_over.path if average_over else None], folder=True)
    storage.refuse_foreign_folder(output)
    candidates = (
        {lang: average_over.side(lang).vocabulary for lang in models} if average_over else {}
    )

    with staged(output) as folder, threadpool_limits(threads):
        with progress("reading vectors", None):
            sides = {
                lang: _import(folder, lang, path, settings, encoding, threads)
                for lang, path in models.items()
            }
        digests = {
            language: _digest(side.vocabulary.words, side.vectors)
            for language, side in sides.items()
        }
        pivot = next(iter(sides))
        seed_pairs = {}
        for language, seed in seeds.items():
            _require_same_dimension(sides, models, pivot, language)
            sides[pivot], sides[language], seed_pairs[language] = _map_onto(
                sides[pivot], sides[language], seed, settings, threads
            )
        for language, vocabulary in candidates.items():
            sides[language] = averaged_side(sides[language], vocabulary)

        for left, right in combinations(sides, 2):
            of_left, of_right = mutual_hubness(sides[left].vectors, sides[right].vectors, threads)
            storage.write_hubness(folder, left, right, of_left)
            storage.write_hubness(folder, right, left, of_right)
        for side in sides.values():
            storage.write_side(folder, side)
        storage.write_manifest(
            folder,
            list(sides),
            settings=asdict(settings),
            averaged_over=average_over.digest if average_over else None,
            models=digests,
            seeds={language: seed.digest() for language, seed in seeds.items()},
        )
    return AlignReport(
        str(output),
        {language: len(side.vectors) for language, side in sides.items()},
        {language: int(side.vocabulary.is_mwe.sum()) for language, side in sides.items()},
        seed_pairs,
    )


def _import(
    folder: Path,
    language: str,
    path: StrPath,
    settings: AlignSettings,
    encoding: str,
    threads: int | None,
) -> Side:
    side = import_side(language, path, encoding, settings.max_vocab, threads)
    return replace(
        side, subwords=side.subwords and storage.write_subwords(folder, language, side.subwords)
    )


def _require_same_dimension(
    sides: Mapping[str, Side], models: Mapping[str, StrPath], pivot: str, language: str
) -> None:
    found, wanted = sides[language].vectors.shape[1], sides[pivot].vectors.shape[1]
    if found != wanted:
        raise FileError(models[language], f"{found} dimensions, but {models[pivot]} has {wanted}")


def _map_onto(
    pivot: Side, side: Side, seed: Dictionary, settings: AlignSettings, threads: int | None
) -> tuple[Side, Side, int]:
    """Both sides with the seed's words noted and `side` mapped, and how many pairs were usable."""
    rows = locate_pairs(seed, pivot.vocabulary, side.vocabulary)
    rows = np.unique(rows[(rows != ABSENT).all(axis=1)], axis=0)
    if len(rows) < (dim := side.vectors.shape[1]):
        log.warning(
            "%s: %d usable pairs are too few to fix a mapping in %d dimensions",
            seed.name,
            len(rows),
            dim,
        )
    mapping = METHODS[settings.method](
        side.vectors, pivot.vectors, rows[:, ::-1], settings, threads
    )
    side.vectors[:] = side.vectors @ mapping
    normalize(side.vectors)
    lefts, rights = zip(*seed.pairs, strict=True)
    return (
        _with_seed_words(pivot, lefts),
        _with_seed_words(replace(side, mapping=mapping), rights),
        len(rows),
    )


def _with_seed_words(side: Side, words: Sequence[str]) -> Side:
    return replace(
        side, seed_words=sorted({*side.seed_words, *map(side.vocabulary.speller.key, words)})
    )


def _digest(words: list[str], vectors: Floats) -> str:
    return digest_of([words, hashlib.sha256(vectors.data).hexdigest()])
