"""The one path by which every command ranks: propose, describe, score, calibrate."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from mwealign.kernels.arrays import Floats, Ints, Strings
from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction
from mwealign.translate.candidates import Candidates
from mwealign.translate.confidence import chances_of
from mwealign.translate.features import describe
from mwealign.translate.grouping import best_columns, best_groups, without_repeats
from mwealign.translate.queries import Queries
from mwealign.translate.scoring import SHORTLIST, scorer_for
from mwealign.translate.sources import propose
from mwealign.translate.teaching import Lessons

_FORMS_PER_ANSWER = 3  # how many more candidates are needed where inflections are grouped


class Ranking(NamedTuple):
    """A row for each query, with its best candidates first. A score of minus infinity is none."""

    keys: Strings
    citations: Strings  # how a verb is written; empty for what is written as the corpus has it
    rows: Ints
    entries: Ints
    scores: Floats
    confidences: Floats | None


def rank(
    queries: Queries, direction: Direction, settings: RankSettings, lessons: Lessons | None = None
) -> Ranking:
    scorer = scorer_for(direction, settings.retrieval)
    direction = direction.without_indexes() if settings.exact else direction

    def rank_batch(asked: Queries, candidates: Candidates) -> Ranking:
        features = describe(asked, candidates, direction, scorer.names)
        scores = scorer.score(asked, candidates, features)
        if lessons and direction.ranked_phrases(settings.retrieval):
            scores = scores + lessons.bonus(asked, candidates)
        scores, order, shares = _chosen(scores, candidates, direction, settings.k)
        confidences = None
        if scorer.logits and scores.size:
            confidences = chances_of(scorer.logits(asked, features, scores, order, shares))
        best = np.arange(len(order))[:, None], order
        found = np.where(shares == 0, -np.inf, scores[best])
        return Ranking(
            candidates.keys[best],
            np.full(order.shape, "", object),
            candidates.rows[best],
            candidates.entries[best],
            found,
            confidences,
        )

    wanted = settings.k * (
        _FORMS_PER_ANSWER if direction.phrases and settings.k > SHORTLIST / 2 else 1
    )
    wanted = max(wanted, SHORTLIST) if scorer.logits or direction.phrases else wanted
    rankings = propose(queries, direction, replace(settings, k=wanted), rank_batch)
    columns: list[Any] = [
        None if parts[0] is None else np.concatenate(parts) for parts in zip(*rankings, strict=True)
    ]
    return Ranking(*columns)


def _chosen(
    scores: Floats, candidates: Candidates, direction: Direction, k: int
) -> tuple[Floats, Ints, Floats]:
    """The scores, the best columns, and their shares, which are 0 where there are too few."""
    if not (direction.phrases and scores.size):
        order = best_columns(scores, k)
        return scores, order, np.ones(order.shape, np.float32)
    scores = without_repeats(scores, candidates)
    identities = direction.phrases.tables[1].identities(candidates.rows, candidates.entries)
    return scores, *best_groups(scores, identities, k)
