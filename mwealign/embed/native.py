"""The native engine: fastText's model, trained by numba kernels on all cores."""

import tempfile
from collections.abc import Sequence
from itertools import count, islice

import numpy as np

from mwealign.embed.batches import Batcher
from mwealign.embed.encoding import EncodedCorpus, encode_corpus
from mwealign.embed.sgd import train_batch
from mwealign.embed.subwords import Hashing, Subwords
from mwealign.embed.vectors import FastTextModel, WordCounts, divergence
from mwealign.embed.views import lemma_views, lemmatized, second_settings, with_views
from mwealign.embed.weights import ONE, Parameters, as_floats, has_diverged
from mwealign.kernels.arrays import Ints, aligned_zeros, offsets_of, ranges
from mwealign.kernels.fixed_point import WIDTH
from mwealign.parallel.progress import progress
from mwealign.parallel.threads import ordered_map, thread_count
from mwealign.settings.choices import Model
from mwealign.settings.shared import StrPath
from mwealign.settings.stages import TrainSettings
from mwealign.text.lemmas import Lemmatize

_ROWS_AT_ONCE = 1 << 12


def train_native(
    files: Sequence[StrPath],
    settings: TrainSettings,
    lemmatize: Lemmatize,
    encoding: str,
    threads: int | None,
) -> FastTextModel:
    with tempfile.TemporaryFile() as scratch:
        corpus = encode_corpus(files, scratch, settings.min_count, encoding, threads)
        if not settings.views:
            return _train(corpus, settings, threads)
        lemmas, rows = lemmatized(corpus, lemmatize)
        second = second_settings(settings, corpus.vocabulary.corpus_tokens)
        views = lemma_views(_train(lemmas, second, threads), rows)
        return with_views(_train(corpus, settings, threads), views)


def _train(corpus: EncodedCorpus, settings: TrainSettings, threads: int | None) -> FastTextModel:
    vocabulary = corpus.vocabulary
    size = len(vocabulary.words)
    hashing = Hashing(settings.minn, settings.maxn, settings.bucket_count(size))
    parameters, buckets = _initial_parameters(vocabulary, hashing, settings)
    _fit(parameters, corpus, settings, thread_count(threads))

    inputs, outputs = (
        as_floats(rows[:, : settings.dim]) for rows in (parameters.inputs, parameters.outputs)
    )
    subwords = Subwords(hashing, buckets, inputs[size:]) if len(buckets) else None
    return FastTextModel(settings, hashing, vocabulary, inputs[:size], subwords, outputs)


def _initial_parameters(
    vocabulary: WordCounts, hashing: Hashing, settings: TrainSettings
) -> tuple[Parameters, Ints]:
    """Rows for the words and for just those buckets that they use, which are also returned."""
    size = len(vocabulary.words)
    buckets, ngram_counts = hashing.buckets_of(vocabulary.words)
    used, places = np.unique(buckets, return_inverse=True)
    offsets = offsets_of(ngram_counts + 1)
    input_rows = np.empty(offsets[-1], np.int32)
    input_rows[offsets[:-1]] = np.arange(size)
    input_rows[ranges(offsets[:-1] + 1, ngram_counts)] = size + places

    width = -(-settings.dim // WIDTH) * WIDTH
    inputs = aligned_zeros(size + len(used), width, np.int16)
    outputs = aligned_zeros(size, width, np.int16)
    random, bound = np.random.default_rng(settings.seed), max(round(ONE / settings.dim), 1)
    for first in range(0, len(inputs), _ROWS_AT_ONCE):
        rows = inputs[first : first + _ROWS_AT_ONCE, : settings.dim]
        rows[:] = random.integers(-bound, bound + 1, rows.shape, np.int16)
    return Parameters(inputs, outputs, input_rows, offsets), used


def _fit(model: Parameters, corpus: EncodedCorpus, settings: TrainSettings, threads: int) -> None:
    """Train on stretches of the corpus in shuffled order. Threads share the rows without locks."""
    batcher = Batcher(corpus, model, settings, threads)
    starts = np.arange(0, corpus.vocabulary.corpus_tokens, batcher.size)
    # fastText counts only the vocabulary's tokens toward an epoch, and so reads a little more.
    passes = settings.epochs * corpus.vocabulary.corpus_tokens / corpus.vocabulary.counts.sum()
    batches = round(len(starts) * passes)
    skipgram = settings.model is Model.SKIPGRAM

    def train_on(job: tuple[int, int]) -> None:
        number, start = job
        random = np.random.default_rng([settings.seed, 1, number])
        batch, rate = batcher.batch(start, random), settings.lr * (1 - number / batches)
        if has_diverged(train_batch(model, batch, skipgram, settings.dim, rate, random)):
            raise divergence(settings)

    shuffler = np.random.default_rng([settings.seed, 2])
    order = (int(start) for _ in count() for start in shuffler.permutation(starts))
    with progress(f"training {settings.model}", batches) as advance:
        for _ in ordered_map(train_on, enumerate(islice(order, batches)), threads):
            advance(1)
