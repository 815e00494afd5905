"""Word vectors in memory, and the model that training makes."""

from dataclasses import dataclass, field

import numpy as np

from mwealign.embed.subwords import Hashing, Subwords
from mwealign.errors import MwealignError
from mwealign.kernels.arrays import Floats, Ints
from mwealign.settings.stages import TrainSettings

_MAX_SANE_WEIGHT = 1e3


@dataclass(frozen=True)
class Vectors:
    """A row for each word, the most frequent first."""

    words: list[str]
    matrix: Floats
    counts: Ints | None = None
    subwords: Subwords | None = None


@dataclass(frozen=True)
class WordCounts:
    """A training vocabulary."""

    words: list[str]
    counts: Ints
    corpus_tokens: int  # including the tokens of words that were too rare


@dataclass(frozen=True)
class FastTextModel:
    """A trained model's parameters."""

    settings: TrainSettings
    hashing: Hashing
    vocabulary: WordCounts
    word_rows: Floats
    subwords: Subwords | None
    output_rows: Floats
    views: list[np.ndarray] = field(default_factory=list)  # more vectors for the same words

    def into_vectors(self) -> Vectors:
        """The word vectors. They take over the memory of `word_rows`, so the model is spent."""
        words = self.vocabulary.words
        matrix = (
            self.subwords.average_into(self.word_rows, words) if self.subwords else self.word_rows
        )
        return Vectors(words, matrix, self.vocabulary.counts, self.subwords)


def divergence(settings: TrainSettings) -> MwealignError:
    """The error for a training run whose weights have blown up."""
    return MwealignError(f"training diverged at learning rate {settings.lr:g}; try a lower --lr")


def require_converged(rows: Floats, settings: TrainSettings) -> None:
    if not -_MAX_SANE_WEIGHT < rows.min() <= rows.max() < _MAX_SANE_WEIGHT:
        raise divergence(settings)
