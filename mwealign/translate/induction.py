"""A bilingual lexicon from a space: every translation that is sure enough."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mwealign.dictionary.export import write_pairs
from mwealign.errors import FileError
from mwealign.parallel.progress import progress
from mwealign.phrases.keys import is_led
from mwealign.phrases.statistics import STATISTICS
from mwealign.results import Result
from mwealign.settings.choices import Retrieval, Sources
from mwealign.settings.shared import StrPath
from mwealign.settings.tasks import InduceSettings, RankSettings
from mwealign.space.direction import Direction
from mwealign.space.phrases import PhraseTable
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.answers import Answer
from mwealign.translate.queries import Queries, queries_for
from mwealign.translate.scoring import scorer_for
from mwealign.translate.space import Space

_QUERIES_AT_ONCE = 1 << 14
_LEAST_COUNT, _MOST_BOUND_SHARE = 10, 0.5  # of the phrases that are translated unasked


@dataclass(frozen=True)
class InduceReport(Result):
    sources: int
    translated: int
    pairs: int
    output: str

    def __str__(self) -> str:
        return f"{self.pairs:,} pairs, for {self.translated:,} of {self.sources:,} sources"


def induce_lexicon(
    space: Space,
    source: str,
    target: str,
    terms: Sequence[str] | None,
    output: StrPath,
    settings: InduceSettings,
) -> InduceReport:
    """Translate `terms`, or else the source language's own entries."""
    direction = space.direction(source, target)
    if settings.confidence > 0 and not scorer_for(direction, Retrieval.BEST).logits:
        cause = "the space gives no confidences; align with --rerank, or pass --confidence 0"
        raise FileError(space.path, cause)
    texts, rows = _sources(direction, terms, settings.sources or Sources.ALL)
    sizes: list[int] = []

    def sure_answers() -> Iterator[Answer]:
        for answer in _answers(space, direction, texts, rows, settings):
            sure = [t for t in answer.translations if (t.confidence or 0) >= settings.confidence]
            if sure:
                sizes.append(len(sure))
                yield replace(answer, translations=sure)

    rows_written = (
        (answer.query, t.text, t.confidence, t.score)
        for answer in sure_answers()
        for t in answer.translations
    )
    write_pairs(output, source, target, ("confidence", "score"), rows_written)
    return InduceReport(len(texts), len(sizes), sum(sizes), str(output))


def _sources(
    direction: Direction, terms: Sequence[str] | None, which: Sources
) -> tuple[list[str], np.ndarray]:
    """What is to be translated and, for a space without phrases, its rows."""
    vocabulary = direction.sides[0].vocabulary
    if direction.phrases:
        texts = _entries_of(direction.phrases.tables[0], which) if terms is None else list(terms)
        return texts, np.full(len(texts), ABSENT)
    if terms is not None:
        return list(terms), vocabulary.find(terms, any_inflection=True)
    wanted = np.array([any(map(str.isalpha, word)) for word in vocabulary.words])
    if which is not Sources.ALL:
        wanted &= vocabulary.is_mwe == (which is Sources.MWES)
    rows = np.flatnonzero(wanted)
    return [vocabulary.display(row) for row in rows.tolist()], rows


def _entries_of(table: PhraseTable, which: Sources) -> list[str]:
    """The corpus's words, its merged MWEs, and its frequent phrases that are no fragments."""
    entry, is_phrase = table.entry, table.lengths > 1
    bound = entry.statistics[:][
        :, [STATISTICS.index(f"same_word_{side}") for side in ("before", "after")]
    ]
    is_whole = (bound.max(axis=1) < 255 * _MOST_BOUND_SHARE) & ~is_led(entry.keys)
    wanted = (entry.rows != ABSENT) | (is_whole & (entry.counts >= _LEAST_COUNT))
    if which is not Sources.ALL:
        wanted &= is_phrase == (which is Sources.MWES)
    entries = np.flatnonzero(wanted)
    texts = (
        table.spelling(ABSENT, n)
        for n in entries[np.argsort(-entry.counts[entries], kind="stable")].tolist()
    )
    return [text for text in texts if any(map(str.isalpha, text))]


def _answers(
    space: Space,
    direction: Direction,
    texts: list[str],
    rows: np.ndarray,
    settings: InduceSettings,
) -> Iterator[Answer]:
    wanted = RankSettings(settings.k, settings.candidates, exact=True)
    with progress("translating", len(texts)) as advance:
        for first in range(0, len(texts), _QUERIES_AT_ONCE):
            part = slice(first, first + _QUERIES_AT_ONCE)
            queries = (
                queries_for(direction, texts[part])
                if direction.phrases
                else Queries.of(direction.sides[0], rows[part], texts[part])
            )
            yield from space.answers_to(texts[part], queries, direction, wanted)
            advance(len(queries.rows))
