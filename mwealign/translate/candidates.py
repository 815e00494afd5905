"""The candidate translations of a batch of queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwealign.kernels.arrays import Flags, Floats, Ints, Strings


@dataclass(frozen=True)
class Candidates:
    """Each field has a row for each query, and a column for each of its candidates."""

    keys: Strings
    rows: Ints  # in the vocabulary, or ABSENT for a phrase
    entries: Ints  # in the phrase table, or ABSENT
    vectors: Floats  # of unit length
    log_shares: Floats  # the logarithm of its share of the corpus's tokens
    is_mwe: Flags
    inflected: Flags
    parts: Ints  # the rows of its words, filled up with ABSENT; without phrases, also of halves
    hubness: Floats  # its mean cosine to the ten nearest vectors of the source language
    best: Floats  # its highest cosine to any of those

    @classmethod
    def joined(cls, several: Sequence[Self]) -> Self:
        """Those of several sources, side by side."""
        if len(several) == 1:
            return several[0]
        columns = zip(*(vars(each).values() for each in several), strict=True)
        return cls(*(np.concatenate(arrays, axis=1) for arrays in columns))
