"""Whether both the query and the candidate are merged MWEs.

Only the stored rerankers of formats 1 and 2 weigh this. No new one does, since it rewards being
in the lexicon, which is also the bundled test.
"""

import numpy as np

from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import Queries

NAMES = ("mwe_for_mwe",)


def compute(queries: Queries, candidates: Candidates, direction: Direction) -> list[np.ndarray]:
    return [candidates.is_mwe & queries.is_mwe[:, None]]
