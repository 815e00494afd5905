"""Ranking a corpus's MWE candidates by an association measure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from mwealign.corpus.blocks import Block, read_blocks
from mwealign.corpus.sources import describe, expected_bytes
from mwealign.errors import FileError
from mwealign.kernels.arrays import Ints
from mwealign.lexicon.usages import as_written
from mwealign.parallel.progress import progress
from mwealign.parallel.threads import ordered_map
from mwealign.phrases.association import association
from mwealign.phrases.counting import RowCounter, digests, run_starts
from mwealign.phrases.patterns import NO_WORD, PatternFinder
from mwealign.phrases.term_lists import DiscoverReport
from mwealign.phrases.terms.term import Term
from mwealign.phrases.thresholds import by_threshold
from mwealign.phrases.words import WordReader, Words
from mwealign.settings.choices import Measure
from mwealign.settings.shared import StrPath
from mwealign.settings.tasks import DiscoverSettings
from mwealign.text.lemmas import lemmatizer, unchanged
from mwealign.text.spelling import Speller
from mwealign.tokenize.tokenizer import Tokenizer

# A candidate is spelled by its lemmas unless an inflection is this many times as frequent.
_LEMMA_PREFERENCE = 10


class Ranked(NamedTuple):
    """`DiscoverSettings` with the defaults of a measure."""

    measure: Measure
    max_length: int
    min_count: int
    top: int
    threshold: float | None

    @classmethod
    def of(cls, given: DiscoverSettings) -> Self:
        sizes = given.max_length or 3, given.min_count or 5, given.top or 10_000
        return cls(given.measure or Measure.DICE, *sizes, given.threshold)


@dataclass(frozen=True)
class Discovery:
    segmenter: Tokenizer  # merges nothing
    settings: Ranked
    patterns: Sequence[str] = ()
    known: Tokenizer | None = None
    encoding: str = "utf-8"
    threads: int | None = None


def discover_mwes(files: Sequence[StrPath], search: Discovery) -> DiscoverReport:
    settings, speller = search.settings, search.segmenter.speller
    finder = PatternFinder(speller.language, settings.max_length, search.patterns)
    lemmatize = lemmatizer(speller) if search.segmenter.settings.lemmas else None
    reader, known_counts = WordReader(speller, lemmatize or unchanged), Counter[str]()
    with RowCounter(2 * settings.max_length, keyed=settings.max_length) as counter:

        def count(words: Words) -> list[bytes]:
            if search.patterns and words.tags is None:
                raise FileError(describe(files), "--pattern needs CoNLL-U with parts of speech")
            rows = finder.find(words)
            return counter.partition(rows, np.ones(len(rows), np.int32))

        blocks = map(reader.read, _segmented(files, search, known_counts))
        for partitioned in ordered_map(count, blocks, search.threads):
            counter.add(partitioned)
        if not reader.counts.any():
            raise FileError(describe(files), "the corpus is empty")
        with progress("ranking", None):
            candidates = _candidates(*_best(counter, reader.counts, settings), reader, speller)
    if not candidates:
        bar = f" and scores {settings.threshold}" * (settings.threshold is not None)
        raise FileError(describe(files), f"no candidate occurs {settings.min_count} times{bar}")

    thresholds = []
    if known := search.known:
        thresholds = by_threshold(
            [candidate.scores[settings.measure] for candidate in candidates],
            known.entries_for([candidate.expression for candidate in candidates]),
            {token for token, times in known_counts.items() if times >= settings.min_count},
            len(known.tokenization.lexicon),
        )
    tokens = int(reader.counts.sum())
    return DiscoverReport(speller.language, tokens, settings.measure, candidates, thresholds)


def _segmented(files: Sequence[StrPath], search: Discovery, known: Counter[str]) -> Iterator[Block]:
    """The corpus with spaces between its tokens. The `known` MWEs are counted on the way."""

    def segment(block: Block) -> tuple[int, Block, Counter[str]]:
        mwes = search.known.process(block).merged if search.known else Counter()
        if block.lemmas is None:
            return len(block.text), Block(search.segmenter.process(block).text), mwes
        lemmas = block.lemmas if search.segmenter.settings.lemmas else None
        return len(block.text), Block(block.text, lemmas, block.tags), mwes

    blocks = read_blocks(files, search.encoding, tagged=True)
    with progress("counting candidates", expected_bytes(files)) as advance:
        for size, block, mwes in ordered_map(segment, blocks, search.threads):
            known.update(mwes)
            advance(size)
            yield block


def _best(counter: RowCounter, lemma_counts: Ints, settings: Ranked) -> tuple[Ints, Ints]:
    """The rows and counts of the top candidates, the best first."""
    length, total = settings.max_length, int(lemma_counts.sum())
    rows, counts = np.empty((0, 2 * length), np.int32), np.empty(0, np.int64)
    for part in counter.parts():
        more_rows, more_counts = _by_lemmas(*part, length, settings.min_count)
        rows, counts = np.concatenate([rows, more_rows]), np.concatenate([counts, more_counts])
        scores = association(counts, lemma_counts[rows[:, :length]], total)[settings.measure]
        order = np.lexsort((digests(rows), -counts, -scores))[: settings.top]
        if settings.threshold is not None:
            order = order[scores[order] >= settings.threshold]
        rows, counts = rows[order], counts[order]
    return rows, counts


def _by_lemmas(rows: Ints, counts: Ints, length: int, min_count: int) -> tuple[Ints, Ints]:
    """For each frequent sequence of lemmas: the row to spell it by, and its count in all forms."""
    keys = digests(rows[:, :length])
    order = np.argsort(keys)
    starts = run_starts(keys[order])
    totals = np.add.reduceat(counts[order], starts)
    order = order[np.repeat(totals >= min_count, np.diff(starts, append=len(order)))]
    rows, counts, keys = rows[order], counts[order], keys[order]

    is_lemma = (rows[:, :length] == rows[:, length:]).all(axis=1)
    order = np.lexsort((digests(rows), -counts * np.where(is_lemma, _LEMMA_PREFERENCE, 1), keys))
    return rows[order[run_starts(keys)]], totals[totals >= min_count]


def _candidates(rows: Ints, counts: Ints, reader: WordReader, speller: Speller) -> list[Term]:
    lemmas, forms = np.hsplit(rows, 2)
    scores = association(counts, reader.counts[lemmas], int(reader.counts.sum()))
    spellings = reader.spellings()
    return [
        Term(
            as_written((spellings[word] for word in words if word != NO_WORD), speller),
            int(counts[place]),
            {str(measure): float(values[place]) for measure, values in scores.items()},
        )
        for place, words in enumerate(forms.tolist())
    ]
