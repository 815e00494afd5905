"""One language's part of a space."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwealign.align.projection import Projection
from mwealign.embed.subwords import Subwords
from mwealign.kernels.arrays import Floats, Ints, Rows, nonzero_rows, normalize
from mwealign.space.structure import Structure
from mwealign.space.vocabulary import ABSENT, Vocabulary
from mwealign.text.spelling import is_word

_USUAL_LEAD = 0.1  # of the highest cosine over the mean of ten


@dataclass(frozen=True)
class Closeness:
    """How near each entry comes to another language."""

    hubness: Floats  # CSLS's r
    best: Floats | None  # its highest cosine, which only a reranker needs

    def highest(self, rows: Ints) -> Floats:
        """`best`, or an estimate of it where none is stored."""
        return self.hubness[rows] + _USUAL_LEAD if self.best is None else self.best[rows]


@dataclass(frozen=True)
class Side:
    vocabulary: Vocabulary
    matrix: Rows  # vectors of unit length, in the shared space
    mapping: Projection  # from the model's own space, which the subword rows are still in
    subwords: Subwords | None
    seed_words: list[str]  # as keys
    weighted: bool = False  # whether common words count for less in a composed vector
    structure: Structure | None = None

    @property
    def vectors(self) -> Floats:
        """The whole matrix. That reads and checks a stored one: take single rows from `matrix`."""
        return self.matrix[:]

    def compose(self, expressions: Sequence[str]) -> tuple[Floats, list[list[str]]]:
        """Each expression as the mean of its words, and the words that had no vector to give.

        A word outside the vocabulary gets its vector from its character n-grams.
        """
        parts = [list(filter(is_word, self.vocabulary.speller.words(text))) for text in expressions]
        words = [word for expression in parts for word in expression]
        owners = np.repeat(np.arange(len(parts)), [len(expression) for expression in parts])
        rows = self.vocabulary.find(words)
        unseen = np.flatnonzero(rows == ABSENT)
        vectors = self.matrix[rows]
        if self.weighted:
            vectors *= self.vocabulary.weights[rows, None]
        vectors[unseen] = 0
        if self.subwords and len(unseen):
            spelled = self.subwords.unseen([words[place] for place in unseen])
            vectors[unseen] = self.mapping(normalize(spelled))

        composed = np.zeros((len(parts), self.matrix.shape[1]), np.float32)
        np.add.at(composed, owners, vectors)
        missing: list[list[str]] = [[] for _ in parts]
        for place in np.flatnonzero(~nonzero_rows(vectors)):
            missing[owners[place]].append(words[place])
        return normalize(composed), missing
