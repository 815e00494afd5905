"""The reference engine: the fastText library itself."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mwealign.corpus.blocks import read_blocks
from mwealign.corpus.sources import describe
from mwealign.embed.encoding import EncodedCorpus, encode_corpus
from mwealign.embed.subwords import END_OF_LINE, Hashing, Subwords
from mwealign.embed.vectors import FastTextModel, WordCounts, divergence, require_converged
from mwealign.embed.views import lemma_views, lemmatized, second_settings, with_views
from mwealign.extras import import_extra
from mwealign.parallel.progress import on_terminal
from mwealign.parallel.threads import thread_count
from mwealign.settings.shared import StrPath
from mwealign.settings.stages import TrainSettings
from mwealign.text.lemmas import Lemmatize

_TOKENS_AT_ONCE = 1 << 20


def train_with_library(
    files: Sequence[StrPath],
    settings: TrainSettings,
    lemmatize: Lemmatize,
    encoding: str,
    threads: int | None,
) -> FastTextModel:
    import_extra("fasttext", "--engine fasttext", "fasttext-community")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as scratch:
        # The library reads one plain file, and says little about an unusable one.
        text = Path(folder, "corpus.txt")
        with text.open("wb") as stream:
            stream.writelines(block.text for block in read_blocks(files, encoding))
        name = describe(files)
        corpus = encode_corpus([text], scratch, settings.min_count, "utf-8", threads, name)
        model = _train(text, corpus.vocabulary, settings, threads)
        if not settings.views:
            return model

        lemmas, lemma_rows = lemmatized(corpus, lemmatize)
        _write_corpus(lemmas, text)
        second = second_settings(settings, corpus.vocabulary.corpus_tokens)
        of_lemmas = _train(text, lemmas.vocabulary, second, threads)
    # The library orders its words in its own way.
    lemma_of = dict(zip(corpus.vocabulary.words, lemma_rows.tolist(), strict=True))
    row_of = {lemma: row for row, lemma in enumerate(of_lemmas.vocabulary.words)}
    rows = [row_of[lemmas.vocabulary.words[lemma_of[word]]] for word in model.vocabulary.words]
    return with_views(model, lemma_views(of_lemmas, np.array(rows)))


def _write_corpus(corpus: EncodedCorpus, path: Path) -> None:
    """Write an encoded corpus as text, without the words that are too rare."""
    words = [f"{word} " if word != END_OF_LINE else "\n" for word in corpus.vocabulary.words]
    spellings = np.array([*words, "\n", ""], object)  # a rare line end, and `DROPPED`
    with path.open("w", encoding="utf-8", newline="") as stream:
        for start in range(0, corpus.vocabulary.corpus_tokens, _TOKENS_AT_ONCE):
            stream.write("".join(spellings[corpus.row_of[corpus.ids(start, _TOKENS_AT_ONCE)]]))


def _train(
    text: Path, counted: WordCounts, settings: TrainSettings, threads: int | None
) -> FastTextModel:
    import fasttext

    hashing = Hashing(settings.minn, settings.maxn, settings.bucket_count(len(counted.words)))
    # The library has a seed, but takes it only from its table of defaults.
    defaults = fasttext.FastText.unsupervised_default
    default_seed, defaults["seed"] = defaults["seed"], settings.seed
    try:
        model = fasttext.train_unsupervised(
            str(text),
            model=str(settings.model),
            dim=settings.dim,
            epoch=settings.epochs,
            ws=settings.window,
            neg=settings.negatives,
            minCount=settings.min_count,
            minn=hashing.minn,
            maxn=hashing.maxn,
            bucket=hashing.buckets,
            lr=settings.lr,
            t=settings.sample,
            label="\n",  # no token starts with it, so none is taken for a label
            thread=thread_count(threads),
            verbose=2 if on_terminal() else 0,
        )
    except RuntimeError as error:
        if "NaN" in str(error):
            raise divergence(settings) from error
        raise
    finally:
        defaults["seed"] = default_seed

    words, counts = model.get_words(include_freq=True)
    inputs = np.asarray(model.f.getInputMatrix())
    require_converged(inputs, settings)
    used = np.unique(hashing.buckets_of(words)[0])
    subwords = Subwords(hashing, used, inputs[len(words) + used]) if len(used) else None
    vocabulary = WordCounts(words, counts, counted.corpus_tokens)
    word_rows = inputs[: len(words)].copy()
    return FastTextModel(
        settings, hashing, vocabulary, word_rows, subwords, model.get_output_matrix()
    )
