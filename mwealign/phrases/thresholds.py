"""How well a ranking of candidates recovers a known lexicon."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, takewhile


@dataclass(frozen=True)
class Threshold:
    """The candidates that score at least `threshold`. Percentages from 0 to 100."""

    threshold: float
    candidates: int
    precision: float
    recall: float  # of the known MWEs that occur often enough
    recall_all: float  # of the whole known lexicon


def by_threshold(
    scores: Sequence[float], matches: Sequence[str | None], occurring: set[str], known: int
) -> list[Threshold]:
    """At about the best 10, 20, 50, 100 and so on. `matches` are the candidates' known entries."""
    findable = occurring | set(filter(None, matches))
    rounds = (step * 10**power for power in count(1) for step in (1, 2, 5))
    ranks = [*takewhile(lambda rank: rank < len(scores), rounds), len(scores)]
    sizes = {bisect_right(scores, -scores[rank - 1], key=lambda score: -score) for rank in ranks}
    rows = []
    for size in sorted(sizes):
        hits = list(filter(None, matches[:size]))
        found = 100 * len(set(hits))
        precision, recall = 100 * len(hits) / size, found / max(len(findable), 1)
        rows.append(Threshold(scores[size - 1], size, precision, recall, found / max(known, 1)))
    return rows
