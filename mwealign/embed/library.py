"""The reference engine: the fastText library itself."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mwealign.embed.encoding import encode_corpus
from mwealign.embed.subwords import Hashing, Subwords
from mwealign.embed.vectors import FastTextModel, Vocabulary, divergence, require_converged
from mwealign.runtime.extras import import_extra
from mwealign.runtime.progress import on_terminal
from mwealign.runtime.reading import StrPath
from mwealign.runtime.threads import thread_count
from mwealign.settings import TrainSettings
from mwealign.text.corpus import describe, read_blocks


def train_with_library(
    files: Sequence[StrPath], settings: TrainSettings, encoding: str, threads: int | None
) -> FastTextModel:
    fasttext = import_extra("fasttext", "--engine fasttext", "fasttext-community")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as scratch:
        # The library reads one plain file, and says little about an unusable one.
        text = Path(folder, "corpus.txt")
        with text.open("wb") as stream:
            stream.writelines(block.text for block in read_blocks(files, encoding))
        name = describe(files)
        counted = encode_corpus(
            [text], scratch, settings.min_count, "utf-8", threads, name
        ).vocabulary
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
    vocabulary = Vocabulary(words, counts, counted.corpus_tokens)
    word_rows = inputs[: len(words)].copy()
    return FastTextModel(
        settings, hashing, vocabulary, word_rows, subwords, model.get_output_matrix()
    )
