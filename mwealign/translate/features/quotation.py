"""Whether a phrase is quoted from the other language, as `natural gas` is in a German text.

Its words are then much commoner in that language than in the one of its corpus.
"""

import numpy as np

from mwealign.kernels.arrays import Floats, Ints
from mwealign.space.direction import Direction
from mwealign.space.phrases import PhraseTable
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import PhraseQueries

NAMES = "query_foreign", "candidate_foreign", "candidate_foreign_least"

_MOST = 6  # as the logarithm of a ratio


def compute(
    queries: PhraseQueries, candidates: Candidates, direction: Direction
) -> list[np.ndarray]:
    assert direction.phrases
    source, target = direction.phrases.tables
    ours, _ = _foreignness(queries.parts[:, None], source, target)
    return [ours, *_foreignness(candidates.parts, target, source)]


def _foreignness(parts: Ints, table: PhraseTable, other: PhraseTable) -> tuple[Floats, Floats]:
    """The mean and the least over each phrase's words."""
    own, foreign, is_word = table.side.vocabulary, other.side.vocabulary, parts != ABSENT
    rows, places = np.unique(parts[is_word], return_inverse=True)
    theirs = foreign.rows_of(table.keys[rows].tolist())
    ratios = foreign.log_shares[theirs] - own.log_shares[rows.clip(max=len(own.words) - 1)]
    values = np.zeros(parts.shape, np.float32)
    values[is_word] = np.where(theirs == ABSENT, 0, ratios.clip(0, _MOST))[places]
    mean = values.sum(axis=-1) / is_word.sum(axis=-1).clip(1)
    return mean, np.where(is_word, values, mean[..., None]).min(axis=-1)
