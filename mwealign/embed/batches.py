"""Turning a stretch of the corpus into training steps."""

import numpy as np

from mwealign.embed.encoding import EncodedCorpus
from mwealign.embed.negatives import NegativeSampler
from mwealign.embed.sgd import Batch, stretches_of
from mwealign.embed.weights import Parameters
from mwealign.kernels.arrays import Floats, Ints
from mwealign.kernels.compiling import kernel
from mwealign.settings.choices import Model
from mwealign.settings.stages import TrainSettings

_MIN_TOKENS, _MAX_TOKENS = 1 << 10, 1 << 16
_MAX_DRAWS = 1 << 23
_MIN_BATCHES = 100  # so that the learning rate falls smoothly on a small corpus
_MAX_CACHE_SPAN = 512
_MAX_PENDING_RATE = 2.0


class Batcher:
    """Makes batches of `size` corpus tokens. Threads may share it."""

    def __init__(
        self, corpus: EncodedCorpus, model: Parameters, settings: TrainSettings, threads: int
    ) -> None:
        self._corpus, self._model, self._settings = corpus, model, settings
        vocabulary = corpus.vocabulary
        self._negatives = NegativeSampler(
            vocabulary.counts, settings.negative_power, np.random.default_rng([settings.seed, 3])
        )

        ratio = settings.sample * vocabulary.corpus_tokens / vocabulary.counts
        keep = np.minimum(np.sqrt(ratio) + ratio, 1)
        # The extra entry is read for dropped words, and for a line end too rare to have a row.
        self._keep = np.append(keep, 0).astype(np.float32)

        # Cached updates are made in ignorance of each other, and too many on one row overshoot.
        # So the span shrinks with more threads, a higher rate or a busier n-gram.
        shares = keep * vocabulary.counts / (keep @ vocabulary.counts)
        busiest = np.bincount(
            model.input_rows, np.repeat(shares, np.diff(model.input_offsets))
        ).max()
        self._span = int(
            min(_MAX_CACHE_SPAN, _MAX_PENDING_RATE / (threads * settings.lr * busiest))
        )

        affordable = _MAX_DRAWS // settings.negatives
        smooth = vocabulary.corpus_tokens * settings.epochs // _MIN_BATCHES
        self.size = max(min(_MAX_TOKENS, affordable, smooth), _MIN_TOKENS)

    def batch(self, start: int, random: np.random.Generator) -> Batch:
        """From token `start` on: subsample the words, and draw their windows and negatives."""
        corpus, settings = self._corpus, self._settings
        ids = corpus.ids(start, self.size)
        draws = random.random(len(ids), np.float32)
        words, line_ends = _subsampled(ids, corpus.row_of, self._keep, draws, corpus.end_of_line)
        skipgram = settings.model is Model.SKIPGRAM
        laid = lay_out(words, line_ends, skipgram, settings.window, random)
        steps = len(laid[0]) // stretches_of(skipgram) + 1
        negatives = self._negatives.draw(steps, settings.negatives, random)
        return Batch.of(*laid, negatives, self._model, self._span, skipgram, settings.window)


@kernel
def _subsampled(
    ids: Ints, row_of: Ints, keep: Floats, draws: Floats, end_of_line: int
) -> tuple[Ints, Ints]:
    """The rows of the tokens that are kept, and how many of those precede each line's end."""
    rows, line_ends = np.empty(len(ids), np.int32), np.empty(len(ids), np.int64)
    for position in range(len(ids)):  # by itself, so that many look-ups are under way at once
        rows[position] = row_of[np.uint32(ids[position])]
    kept = lines = np.uint64(0)
    for position in range(len(ids)):
        rows[kept] = row = rows[position]
        kept += np.uint64(draws[position] < keep[row])
        line_ends[lines] = kept
        lines += np.uint64(row == end_of_line)
    return rows[:kept], line_ends[:lines]


def lay_out(
    words: Ints, line_ends: Ints, skipgram: bool, window: int, random: np.random.Generator
) -> tuple[Ints, Ints, Ints]:
    """The words in training order, and each one's first and last context position.

    CBOW cuts them into equal stretches, and interleaves those. A context has a random radius, and
    ends with its line. Tokens that pad the last stretch have none.
    """
    stretches = stretches_of(skipgram)
    length = -(-len(words) // stretches)
    size = length * stretches
    cuts = np.arange(stretches) * length, line_ends, np.arange(len(words), size + 1)
    radius = random.integers(1, window + 1, size, np.int16)
    return _interleaved(np.resize(words, size), np.sort(np.concatenate(cuts)), radius, stretches)


@kernel
def _interleaved(
    words: Ints, bounds: Ints, radius: Ints, stretches: int
) -> tuple[Ints, Ints, Ints]:
    """Move word i of stretch s to i · stretches + s, and give its window between `bounds`."""
    laid, first, last = np.empty_like(words), np.empty_like(words), np.empty_like(words)
    length = len(words) // stretches
    for line in range(len(bounds) - 1):
        start, end = bounds[line], bounds[line + 1]
        place = start % length * stretches + start // length
        for position in range(start, end):
            laid[place] = words[position]
            first[place] = place - min(radius[position], position - start) * stretches
            last[place] = place + min(radius[position], end - 1 - position) * stretches
            place += stretches
    return laid, first, last
