"""A bilingual lexicon from a space: every translation that is sure enough."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mwealign.dictionary.tbx import write_tbx
from mwealign.errors import FileError
from mwealign.files.reading import format_suffix
from mwealign.files.tables import write_table
from mwealign.parallel.progress import progress
from mwealign.results import Result
from mwealign.settings.choices import Sources
from mwealign.settings.shared import StrPath
from mwealign.settings.tasks import InduceSettings, RankSettings
from mwealign.translate.answers import Answer, answers_of
from mwealign.translate.queries import Queries
from mwealign.translate.space import Space

_QUERIES_AT_ONCE = 1 << 14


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
    if settings.confidence > 0 and not space.direction(source, target).reranker:
        cause = "the space gives no confidences; align with --rerank, or pass --confidence 0"
        raise FileError(space.path, cause)
    texts, rows = _sources(space, source, terms, settings.sources or Sources.ALL)
    sizes: list[int] = []

    def sure_answers() -> Iterator[Answer]:
        for answer in _answers(space, source, target, texts, rows, settings):
            sure = [t for t in answer.translations if (t.confidence or 0) >= settings.confidence]
            if sure:
                sizes.append(len(sure))
                yield replace(answer, translations=sure)

    if format_suffix(output) == ".tbx":
        entries = (
            (answer.query, [(t.text, t.confidence) for t in answer.translations])
            for answer in sure_answers()
        )
        write_tbx(output, source, target, entries)
    else:
        lines = (
            (answer.query, t.text, t.confidence, t.score)
            for answer in sure_answers()
            for t in answer.translations
        )
        write_table(output, ("source", "target", "confidence", "score"), lines)
    return InduceReport(len(texts), len(sizes), sum(sizes), str(output))


def _sources(
    space: Space, language: str, terms: Sequence[str] | None, which: Sources
) -> tuple[list[str], np.ndarray]:
    vocabulary = space.side(language).vocabulary
    if terms is not None:
        return list(terms), vocabulary.find(terms, any_inflection=True)
    wanted = np.array([any(map(str.isalpha, word)) for word in vocabulary.words])
    if which is not Sources.ALL:
        wanted &= vocabulary.is_mwe == (which is Sources.MWES)
    rows = np.flatnonzero(wanted)
    return [vocabulary.display(row) for row in rows.tolist()], rows


def _answers(
    space: Space,
    source: str,
    target: str,
    texts: list[str],
    rows: np.ndarray,
    settings: InduceSettings,
) -> Iterator[Answer]:
    wanted = RankSettings(settings.k, settings.candidates, exact=True)
    with progress("translating", len(texts)) as advance:
        for first in range(0, len(texts), _QUERIES_AT_ONCE):
            part = slice(first, first + _QUERIES_AT_ONCE)
            queries = Queries.of(space.side(source), rows[part], texts[part])
            ranking = space.rank(queries, source, target, wanted)
            yield from answers_of(texts[part], queries, ranking, space.side(target))
            advance(len(queries.rows))
