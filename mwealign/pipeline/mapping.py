"""Taking every language's side into the shared space."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from mwealign.align.consensus import united
from mwealign.align.methods import METHODS
from mwealign.align.projection import Projection
from mwealign.kernels.arrays import nonzero_rows, normalize
from mwealign.pipeline.seeds import Seed
from mwealign.settings.stages import AlignSettings
from mwealign.space.side import Side

_SPELLING_SAMPLE = 20_000


def map_sides(
    sides: dict[str, Side], seeds: Mapping[str, Seed], settings: AlignSettings, threads: int | None
) -> None:
    """Each language is aligned with the first. Sides are replaced in turn, to spare memory."""
    first, fit = next(iter(sides)), METHODS[settings.method]
    alignments = [
        fit(sides[other].vectors, sides[first].vectors, seed.shown[:, ::-1], settings, threads)
        for other, seed in seeds.items()
    ]
    projections = united(alignments, sides[first].vectors)
    for language, projection in zip([first, *seeds], projections, strict=True):
        vectors = projection(sides[language].vectors, reuse=True)
        side = sides[language] = replace(sides[language], matrix=vectors, mapping=projection)
        if side.subwords and side.subwords.rows.shape[1] != len(projection.matrix):
            sides[language] = replace(side, mapping=_from_spelling(side))


def _from_spelling(side: Side) -> Projection:
    """N-grams give only the first of several views, so regress the mapped words on theirs."""
    assert side.subwords
    rows = np.arange(0, len(side.vectors), -(-len(side.vectors) // _SPELLING_SAMPLE))
    spelled = normalize(side.subwords.unseen([side.vocabulary.words[row] for row in rows]))
    inputs = np.column_stack([spelled, nonzero_rows(spelled)]).astype(np.float64)
    ridge = np.eye(inputs.shape[1])
    solved = np.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ side.vectors[rows])
    return Projection(solved[:-1].astype(np.float32), solved[-1].astype(np.float32))
