"""Where candidates come from. Each module here is one source, and has two functions.

`search(queries, direction, settings)` gives `settings.k` ids for each query, in a numbering of the
source's own, or None if the source has nothing in this space. `fetch(ids, direction)` turns some
rows of those into `Candidates`. Searching is quickest for many queries at once, whereas
candidates take much memory.
"""

from collections.abc import Callable

from threadpoolctl import threadpool_limits

from mwealign.parallel.threads import ordered_map
from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.plugins import modules_of
from mwealign.translate.queries import Queries

_PAIRS_AT_ONCE = 1 << 12


def propose[Result](
    queries: Queries,
    direction: Direction,
    settings: RankSettings,
    use: Callable[[Queries, Candidates], Result],
) -> list[Result]:
    """What `use` makes of each batch of the queries, and of the candidates of every source."""
    searched = ((each, each.search(queries, direction, settings)) for each in modules_of(__name__))
    found = [(source, ids) for source, ids in searched if ids is not None]
    step = max(_PAIRS_AT_ONCE // max(sum(ids.shape[1] for _, ids in found), 1), 1)

    def batch(first: int) -> Result:
        part = slice(first, first + step)
        fetched = [source.fetch(ids[part], direction) for source, ids in found]
        return use(queries[part], Candidates.joined(fetched))

    if len(queries) <= step:
        return [batch(0)]
    with threadpool_limits(1):
        return list(ordered_map(batch, range(0, len(queries), step), None))
