"""How alike the two are by their words alone, and by the words that surround them."""

import numpy as np

from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.gaps import and_gaps, with_gaps
from mwealign.translate.queries import PhraseQueries

NAMES = with_gaps("whole", "csls", "sum", "contexts", "query_context", "candidate_context")


def compute(
    queries: PhraseQueries, candidates: Candidates, direction: Direction
) -> list[np.ndarray]:
    assert direction.phrases
    source, target = direction.phrases.tables
    ours, theirs = (
        source.contexts(queries.entries) @ source.basis,
        target.contexts(candidates.entries),
    )
    own = np.stack([queries.vectors, queries.sums, ours], axis=-1)
    whole, of_sum, query_context = np.moveaxis(candidates.vectors @ own, -1, 0)
    candidate_context, _, contexts = np.moveaxis(theirs @ (target.basis @ own), -1, 0)
    csls = 2 * whole - candidates.hubness
    return and_gaps([whole, csls, of_sum, contexts, query_context, candidate_context])
