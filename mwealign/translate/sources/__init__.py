"""Where candidates come from. Each module here is one source, and has two functions.

`search(queries, direction, settings)` gives `settings.k` ids for each query, in a numbering of the
source's own, or None if the source has nothing in this space. `fetch(ids, direction)` turns some
rows of those into `Candidates`. Searching is quickest for many queries at once, whereas
candidates take much memory.
"""

from collections.abc import Iterator

from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.plugins import modules_of
from mwealign.translate.queries import Queries

_PAIRS_AT_ONCE = 1 << 13


def propose(
    queries: Queries, direction: Direction, settings: RankSettings
) -> Iterator[tuple[slice, Candidates]]:
    """The candidates of every source, for a batch of the queries at a time."""
    searched = ((each, each.search(queries, direction, settings)) for each in modules_of(__name__))
    found = [(source, ids) for source, ids in searched if ids is not None]
    step = max(_PAIRS_AT_ONCE // max(sum(ids.shape[1] for _, ids in found), 1), 1)
    for first in range(0, len(queries) or 1, step):
        batch = slice(first, first + step)
        yield batch, Candidates.joined([each.fetch(ids[batch], direction) for each, ids in found])
