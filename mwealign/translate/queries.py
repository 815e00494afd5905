"""What is known of the expressions that are looked up, whether or not they have an entry."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from mwealign.kernels.arrays import Flags, Floats, Ints
from mwealign.space.side import Side
from mwealign.space.structure import word_rows
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import JOINT

_UNSEEN_SHARE = 0.4  # of the rarest entry's count


@dataclass(frozen=True)
class Queries:
    rows: Ints  # ABSENT where the vector is composed
    keys: list[str]
    vectors: Floats
    unknown: list[list[str]]  # the words that had no vector at all
    counts: Floats
    log_shares: Floats
    is_mwe: Flags
    inflected: Flags
    parts: Ints  # the rows of an MWE's words

    @classmethod
    def of(cls, side: Side, rows: Ints, expressions: Sequence[str] = ()) -> Self:
        """Only the `expressions` whose row is `ABSENT` are read."""
        vocabulary, absent = side.vocabulary, rows == ABSENT
        keys = [
            vocabulary.speller.key(expressions[place]) if row == ABSENT else vocabulary.words[row]
            for place, row in enumerate(rows.tolist())
        ]
        vectors, is_mwe = side.matrix[rows], vocabulary.is_mwe[rows]
        unknown: list[list[str]] = [[] for _ in keys]
        if places := np.flatnonzero(absent).tolist():
            vectors[places], missing = side.compose([expressions[place] for place in places])
            for place, words in zip(places, missing, strict=True):
                unknown[place], is_mwe[place] = words, JOINT in keys[place]
        # ABSENT reads the last entry, which is the rarest.
        scale = np.where(absent, _UNSEEN_SHARE, 1).astype(np.float32)
        return cls(
            *(rows, keys, vectors, unknown),
            counts=vocabulary.estimated_counts[rows] * scale,
            log_shares=vocabulary.log_shares[rows] + np.log(scale),
            is_mwe=is_mwe,
            inflected=~absent & (side.structure.inflected[rows] if side.structure else False),
            parts=word_rows(
                vocabulary, [key * mwe for key, mwe in zip(keys, is_mwe.tolist(), strict=True)]
            ),
        )

    @classmethod
    def typed(cls, side: Side, expressions: Sequence[str]) -> Self:
        """As people type them: in any case or inflection."""
        return cls.of(side, side.vocabulary.find(expressions, any_inflection=True), expressions)

    @property
    def composed(self) -> Flags:
        return np.asarray(self.rows == ABSENT)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, part: slice) -> Self:
        return type(self)(*(getattr(self, field.name)[part] for field in fields(self)))
