"""Turning a stretch of the corpus into training steps."""

import numpy as np

from mwealign.embed.encoding import EncodedCorpus
from mwealign.embed.negatives import NegativeSampler
from mwealign.embed.sgd import Batch, Parameters
from mwealign.runtime.arrays import Flags, Ints, ranges
from mwealign.runtime.kernels import kernel
from mwealign.settings import Model, TrainSettings

_MIN_TOKENS, _MAX_TOKENS = 1 << 10, 1 << 16
_MAX_DRAWS = 1 << 23
_MIN_BATCHES = 100  # so that the learning rate falls smoothly on a small corpus
_MAX_VISIT_SPAN = 512
_MAX_PENDING_RATE = 2.0


class Batcher:
    """Makes batches of `size` corpus tokens. Threads may share it."""

    def __init__(
        self, corpus: EncodedCorpus, model: Parameters, settings: TrainSettings, threads: int
    ) -> None:
        self._corpus, self._offsets, self._settings = corpus, model.input_offsets, settings
        vocabulary = corpus.vocabulary
        self._negatives = NegativeSampler(
            vocabulary.counts, settings.negative_power, np.random.default_rng([settings.seed, 3])
        )

        ratio = settings.sample * vocabulary.corpus_tokens / vocabulary.counts
        keep = np.minimum(np.sqrt(ratio) + ratio, 1)
        # The extra entry is read for dropped words, and for a line end too rare to have a row.
        self._keep = np.append(keep, 0).astype(np.float32)

        # Updates held back in visits are made in ignorance of each other, and too many on one row
        # overshoot. So the span shrinks with more threads, a higher rate or a busier n-gram.
        shares = keep * vocabulary.counts / (keep @ vocabulary.counts)
        busiest = np.bincount(model.input_rows, np.repeat(shares, np.diff(self._offsets))).max()
        self._span = int(
            min(_MAX_VISIT_SPAN, _MAX_PENDING_RATE / (threads * settings.lr * busiest))
        )

        steps_per_token = settings.window + 1 if settings.model is Model.SKIPGRAM else 1
        affordable = _MAX_DRAWS // (steps_per_token * (settings.negatives + 1))
        smooth = vocabulary.corpus_tokens * settings.epochs // _MIN_BATCHES
        self.size = max(min(_MAX_TOKENS, affordable, smooth), _MIN_TOKENS)

    def batch(self, start: int, random: np.random.Generator) -> Batch:
        settings = self._settings
        rows = self._corpus.rows(start, self.size)
        survivors = np.flatnonzero(random.random(len(rows), np.float32) < self._keep.take(rows))
        words = rows.take(survivors)
        line_ends = np.searchsorted(
            survivors, np.flatnonzero(rows == self._corpus.end_of_line), "right"
        )
        first, last = _windows(line_ends, len(words), settings.window, random)

        skipgram = settings.model is Model.SKIPGRAM
        targets = _contexts(words, first, last) if skipgram else words[first < last]
        row_starts = self._offsets.take(words)
        return Batch(
            first,
            last,
            row_starts,
            self._offsets.take(words + 1) - row_starts,
            *plan_visits(words, len(self._keep), self._span, settings.window),
            self._negatives.beside(targets, settings.negatives, random),
        )


def _windows(
    line_ends: Ints, size: int, window: int, random: np.random.Generator
) -> tuple[Ints, Ints]:
    """Each token's first and last context position: a random radius, within its line."""
    bounds = np.concatenate([[0], line_ends, [size]])
    lengths = np.diff(bounds)
    positions, radius = np.arange(size), random.integers(1, window + 1, size)
    first = np.maximum(positions - radius, np.repeat(bounds[:-1], lengths))
    return first, np.minimum(positions + radius, np.repeat(bounds[1:] - 1, lengths))


def _contexts(words: Ints, first: Ints, last: Ints) -> Ints:
    """The words around each token in turn."""
    positions = ranges(first, last - first)
    return words[positions + (positions >= np.repeat(np.arange(len(words)), last - first))]


@kernel
def plan_visits(
    words: Ints, vocabulary_size: int, span: int, window: int
) -> tuple[Ints, Flags, Flags]:
    """Group each word's occurrences into visits of at most `span` tokens, and give each a slot."""
    size = len(words)
    latest = np.full(vocabulary_size, -1, np.int32)
    arrival = np.empty(size, np.int32)
    arrives, departs = np.ones(size, np.bool_), np.ones(size, np.bool_)
    for position in range(size):
        previous = latest[words[position]]
        latest[words[position]] = arrival[position] = position
        if previous >= 0 and position - arrival[previous] <= span:
            arrival[position] = arrival[previous]
            arrives[position] = departs[previous] = False

    # The slot freed last is used first, while it is still in cache.
    slots = np.empty(size, np.int64)
    free = np.arange(span + 2 * window + 1)[::-1].copy()
    available = len(free)
    for position in range(size):
        available -= arrives[position]
        slots[position] = free[available] if arrives[position] else slots[arrival[position]]
        leaving = position - 2 * window
        if leaving >= 0 and departs[leaving]:
            free[available] = slots[leaving]
            available += 1
    return slots, arrives, departs
