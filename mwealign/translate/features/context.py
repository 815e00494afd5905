"""How alike the two are by their words alone, and by the words that surround them."""

import numpy as np

from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.gaps import and_gaps, with_gaps
from mwealign.translate.queries import PhraseQueries

NAMES = (
    *with_gaps("whole", "csls", "sum", "contexts", "query_context", "candidate_context"),
    *with_gaps("uses", "query_use", "candidate_use"),
    *("query_literal", "candidate_literal"),  # how near its use is to its vector; low for an idiom
)


def compute(
    queries: PhraseQueries, candidates: Candidates, direction: Direction
) -> list[np.ndarray]:
    assert direction.phrases
    source, target = direction.phrases.tables
    ours, our_uses = source.contexts_and_uses(queries.rows, queries.entries, queries.vectors)
    theirs, their_uses = target.contexts_and_uses(
        candidates.rows, candidates.entries, candidates.vectors
    )
    own = np.stack([queries.vectors, queries.sums, ours, our_uses], axis=-1)
    whole, of_sum, query_context, query_use = np.moveaxis(candidates.vectors @ own, -1, 0)
    candidate_context, _, contexts, _ = np.moveaxis(theirs @ own, -1, 0)
    candidate_use, _, _, uses = np.moveaxis(their_uses @ own, -1, 0)
    csls = 2 * whole - candidates.hubness
    return [
        *and_gaps([whole, csls, of_sum, contexts, query_context, candidate_context]),
        *and_gaps([uses, query_use, candidate_use]),
        np.vecdot(queries.vectors, our_uses)[:, None],
        np.vecdot(candidates.vectors, their_uses),
    ]
