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

Marks = tuple[bool, ...]  # whether each system has a verb in an MWE


@dataclass(frozen=True)
class Diversity:
    name: str
    sentences: int
    active_sentences: int  # with an MWE that counts
    mwes: int
    types: int  # that were measured
    dropped_types: int  # for want of a vector
    measures: Measures


@dataclass(frozen=True)
class Kappa:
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
class _Census:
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
    censuses = [_Census(describe(group)) for group in groups]
    verbs = Counter[Marks]()
    if gold:
        for right, *versions in side_by_side([gold, *files], encoding):
            for census, version in zip(censuses, versions, strict=True):
                census.add(version, right)
            verbs.update(_verb_marks(right[0], versions))
    else:
        for census, group in zip(censuses, groups, strict=True):
            for annotated in read_annotated(group, encoding):
                census.add(annotated)
        if len(groups) > 1 and not any(map(is_stream, files)):
            with suppress(FileError):  # they are different texts, which cannot agree
                same = side_by_side(files, encoding)
                verbs = Counter(marks for each in same for marks in _verb_marks(each[0][0], each))
    pairs = combinations(range(len(files)), 2) if verbs else iter(())
    return DiversityReport(
        [_measured(census, side, settings, threads) for census in censuses],
        [
            Kappa((str(files[a]), str(files[b])), verbs.total(), _kappa(verbs, a, b))
            for a, b in pairs
        ],
    )


def _verb_marks(sentence: Sentence, versions: Sequence[Annotated]) -> Iterator[Marks]:
    marked = [{place for mention in found for place in mention.places} for _, found in versions]
    verbs = (place for place, tag in enumerate(sentence.tags) if is_verb(tag))
    return (tuple(place in each for each in marked) for place in verbs)


def _measured(
    census: _Census, side: Side | None, settings: DiversitySettings, threads: int | None
) -> Diversity:
    normalize = side.vocabulary.speller.normalize if side else str.lower
    types = Counter[tuple[str, ...]]()
    for lemmas, count in census.types.items():
        types[tuple(sorted(as_one_token(normalize(lemma)) for lemma in lemmas))] += count
    counts, vectors = np.array(list(types.values()), np.int64), None
    if side and types:
        rows = side.vocabulary.find_lemmas(list(types))
        if (rows == ABSENT).all():
            cause = "none of its MWEs has a vector; train on text in which they are merged"
            raise FileError(census.name, cause)
        counts, vectors = counts[rows != ABSENT], side.vectors[rows[rows != ABSENT]]
    return Diversity(
        *(census.name, census.sentences, census.active, types.total()),
        types=len(counts),
        dropped_types=len(types) - len(counts),
        measures=measures_of(counts, vectors, settings, threads),
    )


def _kappa(marked: Counter[Marks], first: int, second: int) -> float | None:
    """Cohen's: the agreement beyond what chance would give, as a share of what it leaves."""
    table = np.zeros((2, 2))
    for marks, count in marked.items():
        table[int(marks[first]), int(marks[second])] += count / marked.total()
    chance = table.sum(axis=1) @ table.sum(axis=0)
    return float((table.trace() - chance) / (1 - chance)) if chance < 1 - 1e-12 else None


def _number(value: float | None) -> str:
    return "–" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:,.4f}"
