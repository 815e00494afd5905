"""Ranking verbal queries among verbs, and leaving all others to the built-in ranker."""

from itertools import batched

import numpy as np

from mwealign.kernels.arrays import Ints, nonzero_rows
from mwealign.phrases.verbs import CONJUGATIONS
from mwealign.settings.choices import Targets
from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction
from mwealign.translate.confidence import chances_of, phrase_evidence
from mwealign.translate.grouping import best_groups
from mwealign.translate.queries import PhraseQueries, Queries
from mwealign.translate.ranking import Ranking, rank
from mwealign.translate.teaching import Lessons
from mwealign.translate.verbal.description import SHORTLIST, described
from mwealign.translate.verbal.inventory import Inventory
from mwealign.translate.verbal.networks import verbal_networks
from mwealign.translate.verbal.reading import Reader, Reading

_LEAST_VERBS, _QUERIES_AT_ONCE = 50, 64


class VerbalRanker:
    """For one space. A language's verbs are gathered when a query first needs them."""

    def __init__(self) -> None:
        self._inventories: dict[str, Inventory] = {}

    def rank(
        self, queries: Queries, direction: Direction, settings: RankSettings, lessons: Lessons
    ) -> Ranking:
        inventories = self._inventories_of(direction, settings)
        readings = _verbal(queries, inventories[0].reader) if inventories else {}
        if not (inventories and readings) or min(len(i.verbs) for i in inventories) < _LEAST_VERBS:
            return rank(queries, direction, settings, lessons)

        def rank_verbal(places: Ints) -> Ranking:
            asked, own = queries[places], [readings[place] for place in places.tolist()]
            k, only_words = max(settings.k, SHORTLIST), settings.candidates is Targets.WORDS
            items, candidates, features = described(
                asked, own, inventories, direction, k, only_words
            )
            networks, target = verbal_networks(), inventories[1]
            scores = networks.scores(features) + lessons.bonus(asked, candidates)
            identities = target.table.identities(candidates.rows, candidates.entries)
            order, shares = best_groups(scores, identities, settings.k)
            best = np.arange(len(order))[:, None], order
            cited = np.array(
                [list(map(target.citation, row)) for row in items[best].tolist()], object
            )
            return Ranking(
                *(cited[..., 0], cited[..., 1], candidates.rows[best], candidates.entries[best]),
                np.where(shares == 0, -np.inf, scores[best]),
                chances_of(networks.logits(phrase_evidence(features, scores, order, shares))),
            )

        batches = [np.array(each) for each in batched(readings, _QUERIES_AT_ONCE, strict=False)]
        parts = [(places, rank_verbal(places)) for places in batches]
        if len(others := np.delete(np.arange(len(queries)), list(readings))):
            parts.append((others, rank(queries[others], direction, settings, lessons)))
        return _interleaved(parts, len(queries))

    def _inventories_of(
        self, direction: Direction, settings: RankSettings
    ) -> tuple[Inventory, Inventory] | None:
        """None where the verbs are not known, or where another ranking is asked for."""
        phrases = direction.ranked_phrases(settings.retrieval)
        if not phrases or phrases.tables[1].encoded:
            return None
        tables = {table.tokenization.language: table for table in phrases.tables}
        if not tables.keys() <= CONJUGATIONS.keys():
            return None
        for language in tables.keys() - self._inventories.keys():
            self._inventories[language] = Inventory(Reader(tables[language]))
        source, target = (self._inventories[each.tokenization.language] for each in phrases.tables)
        return source, target


def _verbal(queries: Queries, reader: Reader) -> dict[int, Reading]:
    """By the query's place."""
    assert isinstance(queries, PhraseQueries)
    places = np.flatnonzero(nonzero_rows(queries.vectors) & ~queries.is_noun).tolist()
    found = {place: reading for place in places if (reading := reader.read(queries.keys[place]))}
    if not found:
        return {}
    odds = verbal_networks().gate(reader.evidence([*found.values()], queries.entries[[*found]]))
    return {place: found[place] for place, own in zip(found, odds, strict=True) if own > 0}


def _interleaved(parts: list[tuple[Ints, Ranking]], size: int) -> Ranking:
    """Each ranking's rows at their places. A narrower one is filled up with no candidates."""
    shape = size, max(part.scores.shape[1] for _, part in parts)
    whole = Ranking(
        *(np.full(shape, "", object), np.full(shape, "", object)),
        *(np.zeros(shape, np.int64), np.zeros(shape, np.int64)),
        *(np.full(shape, -np.inf, np.float32), np.zeros(shape, np.float32)),
    )
    for places, part in parts:
        for into, values in zip(whole, part, strict=True):
            if isinstance(into, np.ndarray) and isinstance(values, np.ndarray):
                into[places, : values.shape[1]] = values
    return whole
