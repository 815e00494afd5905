"""What a space holds for each pair of languages: hubness, indexes and rerankers."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

from mwealign.kernels.arrays import Bytes, Ints
from mwealign.parallel.executors import Executor
from mwealign.pipeline.seeds import Seed, held_out_pairs
from mwealign.search import index
from mwealign.search.cells import high_cosines_both_ways
from mwealign.search.csls import NEIGHBOURS
from mwealign.search.nearest import best_cosines_both_ways
from mwealign.settings.stages import AlignSettings
from mwealign.space import storage
from mwealign.space.direction import Direction, Reranker
from mwealign.space.integrity import SpaceFiles
from mwealign.space.side import Closeness
from mwealign.translate.fitting import fit_reranker


class _Half(NamedTuple):
    """One language of a pair."""

    language: str
    held_out: Ints | None  # pairs from it to the other, if a reranker is wanted


class _PairFiles(NamedTuple):
    closeness: Closeness
    stored_index: Bytes | None
    reranker: Reranker | None


def add_language_pairs(
    folder: Path,
    languages: Sequence[str],
    seeds: Mapping[str, Seed],
    settings: AlignSettings,
    executor: Executor,
) -> dict[str, Any]:
    """Add every pair's files to a folder of sides, and return the rerankers' records."""

    def half(own: str, other: str) -> _Half:
        held_out = held_out_pairs(seeds.get(own), seeds.get(other)) if settings.rerank else None
        return _Half(own, held_out)

    pairs = list(combinations(languages, 2))
    work = partial(_compare, folder.resolve(), settings.exact, executor.threads)
    compared = executor.tasks(work, [(half(a, b), half(b, a)) for a, b in pairs])
    rerankers = {}
    for pair, both in zip(pairs, compared, strict=True):
        for (own, other), result in zip((pair, pair[::-1]), both, strict=True):
            storage.write_closeness(folder, own, other, result.closeness, result.stored_index)
            if result.reranker:
                rerankers[f"{own}-{other}"] = asdict(result.reranker)
    return rerankers


def _compare(
    folder: Path, exact: bool, threads: int | None, halves: Sequence[_Half]
) -> list[_PairFiles]:
    sides = [storage.read_side(SpaceFiles(folder), half.language) for half in halves]
    results = []
    with threadpool_limits(threads):
        search = best_cosines_both_ways if exact else high_cosines_both_ways
        cosines = search(sides[0].vectors, sides[1].vectors, NEIGHBOURS, threads)
        closeness = [Closeness(each.mean(axis=1), each.max(axis=1)) for each in cosines]
        for own, other in ((0, 1), (1, 0)):
            vectors, held_out = sides[own].vectors, halves[own].held_out
            is_large = len(vectors) >= index.MIN_VECTORS
            stored = (
                index.build_index(vectors, closeness[own].hubness, threads) if is_large else None
            )
            direction = Direction((sides[own], sides[other]), (closeness[own], closeness[other]))
            reranker = None if held_out is None else fit_reranker(direction, held_out)
            results.append(_PairFiles(closeness[own], stored, reranker))
    return results
