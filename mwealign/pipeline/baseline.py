"""The averaging baseline: what a model trained without merging makes of a merged vocabulary."""

from dataclasses import replace

import numpy as np

from mwealign.kernels.arrays import nonzero_rows
from mwealign.space.side import Side
from mwealign.space.vocabulary import ABSENT, Vocabulary


def averaged_side(unmerged: Side, merged: Vocabulary) -> Side:
    """`merged`'s candidate list with `unmerged`'s vectors, each MWE the plain mean of its words."""
    rows = unmerged.vocabulary.find(merged.words)
    rows[merged.is_mwe] = ABSENT
    vectors = unmerged.vectors[rows]
    composed = np.flatnonzero(rows == ABSENT)
    vectors[composed], _ = replace(unmerged, weighted=False).compose(
        [merged.words[row] for row in composed]
    )

    # Without subwords an entry may have nothing to average, and a zero vector translates nothing.
    kept = nonzero_rows(vectors)
    if not kept.all():
        words = [merged.words[row] for row in np.flatnonzero(kept)]
        merged = replace(
            merged, words=words, is_mwe=merged.is_mwe[kept], counts=merged.counts[kept]
        )
        vectors = vectors[kept]
    return replace(unmerged, vocabulary=merged, matrix=vectors, weighted=False, structure=None)
