"""The diversity of annotated files, side by side."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from mwealign.analysis.diversity.measures import Measures, measures_of
from mwealign.corpus.cupt import Annotated, read_annotated
from mwealign.corpus.sentence import Sentence, is_verb
from mwealign.corpus.sources import describe
from mwealign.errors import FileError
from mwealign.evaluate.identification import side_by_side
from mwealign.files.reading import is_stream
from mwealign.results import Result, table
from mwealign.settings.shared import StrPath
from mwealign.settings.tasks import DiversitySettings
from mwealign.space.side import Side
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import as_one_token

Verdicts = tuple[bool, ...]  # for one verb, whether each system puts it in an MWE


@dataclass(frozen=True)
class Diversity:
    """The measures of one annotated file, or of pooled ones."""

    name: str
    sentences: int
    active_sentences: int  # those with at least one MWE that was counted
    mwes: int
    types: int  # distinct MWEs that were measured
    dropped_types: int  # distinct MWEs left out for want of a vector
    measures: Measures


@dataclass(frozen=True)
class Kappa:
    """How far two systems agree on which verbs are in an MWE."""

    systems: tuple[str, str]
    verbs: int
    kappa: float | None


@dataclass(frozen=True)
class DiversityReport(Result):
    systems: list[Diversity]
    agreement: list[Kappa]

    def __str__(self) -> str:
        columns = []
        for system in self.systems:
            values = {k: v for k, v in vars(system).items() if isinstance(v, int)} | system.measures
            columns.append(
                {
                    f"{name} {order}".replace("_", " ").strip(): _number(value)
                    for name, each in values.items()
                    for order, value in (each if isinstance(each, dict) else {"": each}).items()
                }
            )
        names = dict.fromkeys(name for column in columns for name in column)
        rows = [[name, *(column.get(name, "–") for column in columns)] for name in names]
        kappas = [
            f"\nkappa of {' and '.join(pair.systems)}: {_number(pair.kappa)}"
            for pair in self.agreement
        ]
        return table([["", *(system.name for system in self.systems)], *rows]) + "".join(kappas)


@dataclass
class _TypeCounts:
    name: str
    sentences: int = 0
    active: int = 0
    types: Counter[tuple[str, ...]] = field(default_factory=Counter)

    def add(self, annotated: Annotated, gold: Annotated | None = None) -> None:
        sentence, mentions = annotated
        spans = {mention.places for mention in mentions}
        if gold:
            sentence, spans = gold[0], spans & {mention.places for mention in gold[1]}
        self.sentences += 1
        self.active += bool(spans)
        self.types.update(tuple(sentence.lemmas[p] for p in places) for places in sorted(spans))


def diversity_of(
    files: Sequence[StrPath],
    gold: StrPath | None,
    pooled: bool,
    side: Side | None,
    settings: DiversitySettings,
    encoding: str,
    threads: int | None,
) -> DiversityReport:
    """With `gold`, the files annotate its text, and only their true positives count."""
    groups = [files] if pooled else [[path] for path in files]
    counts_by_file = [_TypeCounts(describe(group)) for group in groups]
    verbs = Counter[Verdicts]()
    if gold:
        for right, *versions in side_by_side([gold, *files], encoding):
            for counted, version in zip(counts_by_file, versions, strict=True):
                counted.add(version, right)
            verbs.update(_verdicts_on_verbs(right[0], versions))
    else:
        for counted, group in zip(counts_by_file, groups, strict=True):
            for annotated in read_annotated(group, encoding):
                counted.add(annotated)
        if len(groups) > 1 and not any(map(is_stream, files)):
            with suppress(FileError):  # they are different texts, which cannot agree
                same = side_by_side(files, encoding)
                verbs = Counter(v for each in same for v in _verdicts_on_verbs(each[0][0], each))
    pairs = combinations(range(len(files)), 2) if verbs else iter(())
    return DiversityReport(
        [_measured(counted, side, settings, threads) for counted in counts_by_file],
        [
            Kappa((str(files[a]), str(files[b])), verbs.total(), _kappa(verbs, a, b))
            for a, b in pairs
        ],
    )


def _verdicts_on_verbs(sentence: Sentence, versions: Sequence[Annotated]) -> Iterator[Verdicts]:
    in_mwes = [{place for mention in found for place in mention.places} for _, found in versions]
    verbs = (place for place, tag in enumerate(sentence.tags) if is_verb(tag))
    return (tuple(place in each for each in in_mwes) for place in verbs)


def _measured(
    counted: _TypeCounts, side: Side | None, settings: DiversitySettings, threads: int | None
) -> Diversity:
    normalize = side.vocabulary.speller.normalize if side else str.lower
    types = Counter[tuple[str, ...]]()
    for lemmas, count in counted.types.items():
        types[tuple(sorted(as_one_token(normalize(lemma)) for lemma in lemmas))] += count
    counts, vectors = np.array(list(types.values()), np.int64), None
    if side and types:
        rows = side.vocabulary.find_lemmas(list(types))
        if (rows == ABSENT).all():
            cause = "none of its MWEs has a vector; train on text in which they are merged"
            raise FileError(counted.name, cause)
        counts, vectors = counts[rows != ABSENT], side.vectors[rows[rows != ABSENT]]
    return Diversity(
        *(counted.name, counted.sentences, counted.active, types.total()),
        types=len(counts),
        dropped_types=len(types) - len(counts),
        measures=measures_of(counts, vectors, settings, threads),
    )


def _kappa(verbs: Counter[Verdicts], first: int, second: int) -> float | None:
    """Cohen's κ = (agreement - chance) / (1 - chance)."""
    table = np.zeros((2, 2))
    for verdicts, count in verbs.items():
        table[int(verdicts[first]), int(verdicts[second])] += count / verbs.total()
    chance = table.sum(axis=1) @ table.sum(axis=0)
    return float((table.trace() - chance) / (1 - chance)) if chance < 1 - 1e-12 else None


def _number(value: float | None) -> str:
    return "–" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:,.4f}"
