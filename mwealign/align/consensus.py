"""One space from several pairs' spaces, which have one language in common."""

from collections.abc import Sequence

import numpy as np

from mwealign.align.procrustes import rotation
from mwealign.align.projection import Alignment, Projection
from mwealign.kernels.arrays import Floats

_ANCHORS = 20_000


def united(alignments: Sequence[Alignment], pivot: Floats) -> list[Projection]:
    """The projection of `pivot`, which is every alignment's target, and then each source's.

    Each pair's space is rotated so that its copy of the pivot's words meets the widest pair's.
    """
    if len(alignments) == 1:
        return [alignments[0].target, alignments[0].source]
    copies = [alignment.target(pivot[:_ANCHORS]) for alignment in alignments]
    widest = max(copies, key=lambda copy: copy.shape[1])
    same_words = np.column_stack([np.arange(len(widest))] * 2)
    sources, pivots = [], []
    for alignment, copy in zip(alignments, copies, strict=True):
        turn = rotation(copy, widest, same_words)
        sources.append(alignment.source.then(turn))
        # Only directions are kept, so a projection's scale is arbitrary and must not weigh.
        pivots.append(alignment.target.then(turn / np.linalg.norm(alignment.target.matrix)))
    matrix = np.mean([projection.matrix for projection in pivots], axis=0)
    offset = np.mean([projection.offset for projection in pivots], axis=0)
    return [Projection(matrix, offset), *sources]
