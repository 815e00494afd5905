"""PARSEME's measures of MWE identification (Ramisch et al., 2018)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Self

from mwealign.corpus.cupt import Annotated, Mention, is_unannotated, read_annotated
from mwealign.corpus.sentence import Sentence
from mwealign.errors import FileError
from mwealign.results import Result, table
from mwealign.settings.shared import StrPath

Spans = set[tuple[int, ...]]

_BREAKDOWNS = "category", "continuity", "length", "seen", "variation"


@dataclass(frozen=True)
class Agreement:
    """Percentages from 0 to 100, and the counts behind them."""

    precision: float
    recall: float
    f1: float
    right: int
    predicted: int
    gold: int

    @classmethod
    def of(cls, right: int, predicted: int, gold: int) -> Self:
        precision, recall = 100 * right / (predicted or 1), 100 * right / (gold or 1)
        return cls(precision, recall, 200 * right / (predicted + gold or 1), right, predicted, gold)


@dataclass(frozen=True)
class PartScores:
    mwe: Agreement
    token: Agreement


@dataclass(frozen=True)
class IdentificationScores(PartScores, Result):
    category: dict[str, PartScores]
    continuity: dict[str, PartScores]
    length: dict[str, PartScores]
    # Empty without training files:
    seen: dict[str, PartScores]
    variation: dict[str, PartScores]  # of the seen ones

    def __str__(self) -> str:
        def row(name: str, part: PartScores) -> list[str]:
            shares = [v for s in (part.mwe, part.token) for v in (s.precision, s.recall, s.f1)]
            return [
                name,
                f"{part.mwe.gold:,}",
                f"{part.mwe.predicted:,}",
                *(f"{v:.2f}" for v in shares),
            ]

        rows = [["", "gold", "found", "MWE P", "R", "F1", "token P", "R", "F1"], row("all", self)]
        for parts in filter(None, (getattr(self, kind) for kind in _BREAKDOWNS)):
            rows += [[""] * len(rows[0]), *map(row, parts, parts.values(), strict=True)]
        return table(rows)


class _Counts:
    def __init__(self) -> None:
        self._counts = [0] * 6

    def add(self, gold: Spans, predicted: Spans) -> None:
        mwes = len(gold & predicted), len(predicted), len(gold)
        tokens = _shared_tokens(gold, predicted), sum(map(len, predicted)), sum(map(len, gold))
        self._counts = [a + b for a, b in zip(self._counts, mwes + tokens, strict=True)]

    def scores(self) -> PartScores:
        return PartScores(Agreement.of(*self._counts[:3]), Agreement.of(*self._counts[3:]))


def score_identification(
    gold: StrPath, predicted: StrPath, training: Sequence[StrPath], encoding: str
) -> IdentificationScores:
    """Mentions of the same words count once, and categories matter only to their own scores."""
    seen, is_blind = defaultdict[tuple[str, ...], set[tuple[str, ...]]](set), True
    for sentence, mentions in read_annotated(training, encoding):
        for mention in mentions:
            seen[_given_lemmas(sentence, mention)].add(_stretch(sentence, mention))

    def groups(sentence: Sentence, mention: Mention) -> Iterator[tuple[str, str]]:
        yield "all", ""
        yield "category", mention.category or "unlabelled"
        yield "continuity", "discontinuous" if mention.gap else "continuous"
        yield "length", "multi-token" if len(mention.places) > 1 else "single-token"
        if training:
            stretches = seen.get(_given_lemmas(sentence, mention))
            yield "seen", "seen" if stretches else "unseen"
            if stretches:
                is_identical = _stretch(sentence, mention) in stretches
                yield "variation", "identical" if is_identical else "variant"

    counts: dict[tuple[str, str], _Counts] = defaultdict(_Counts)
    for versions in side_by_side([gold, predicted], encoding):
        is_blind = is_blind and is_unannotated(versions[0][0]) and not versions[0][1]
        spans: dict[tuple[str, str], tuple[Spans, Spans]] = defaultdict(lambda: (set(), set()))
        for side, (_, mentions) in enumerate(versions):
            for mention in mentions:
                for group in groups(versions[0][0], mention):
                    spans[group][side].add(mention.places)
        for group, both in spans.items():
            counts[group].add(*both)
    if is_blind:
        raise FileError(gold, "the file is blind: its MWE column has only _, so it is no gold")
    parts = {
        kind: {name: counts[k, name].scores() for k, name in sorted(counts) if k == kind}
        for kind in _BREAKDOWNS
    }
    overall = counts["all", ""].scores()
    return IdentificationScores(overall.mwe, overall.token, **parts)


def side_by_side(files: Sequence[StrPath], encoding: str) -> Iterator[Sequence[Annotated]]:
    """Each sentence as each of several annotations of one text has it."""
    for versions in zip_longest(*(read_annotated([path], encoding) for path in files)):
        longer, _ = next(filter(None, versions))
        for path, version in zip(files, versions, strict=True):
            if version is None:
                cause = f"the file ends before the sentence at {longer.path}:{longer.numbers[0]}"
                raise FileError(path, cause)
            if len(version[0]) != len(longer):
                cause = (
                    f"the sentence has {len(version[0])} words, but the one at "
                    f"{longer.path}:{longer.numbers[0]} has {len(longer)}"
                )
                raise FileError(path, cause, version[0].numbers[0])
        yield versions


def _given_lemmas(sentence: Sentence, mention: Mention) -> tuple[str, ...]:
    """Just as the file has them, which is how the shared task tells what was seen."""
    lemmas = sentence.column("LEMMA")
    return tuple(sorted(lemmas[place] for place in mention.places))


def _stretch(sentence: Sentence, mention: Mention) -> tuple[str, ...]:
    """The forms from its first word to its last, with any gap."""
    return tuple(sentence.forms[mention.places[0] : mention.places[-1] + 1])


def _shared_tokens(gold: Iterable[tuple[int, ...]], predicted: Spans) -> int:
    """Under the one-to-one pairing of MWEs that shares the most."""
    if not gold or not predicted:
        return 0
    import numpy as np
    from scipy.optimize import linear_sum_assignment

    shared = np.array([[len(own.intersection(p)) for p in predicted] for own in map(set, gold)])
    return int(shared[linear_sum_assignment(shared, maximize=True)].sum())
