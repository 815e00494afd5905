"""Ranking verbal queries among verbs, in place of the built-in ranker's answers."""

from itertools import batched

import numpy as np

from mwealign.kernels.arrays import Ints, nonzero_rows
from mwealign.phrases.verbs import CONJUGATIONS
from mwealign.settings.choices import Targets
from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction
from mwealign.text.spelling import JOINT
from mwealign.translate.confidence import chances_of, phrase_evidence
from mwealign.translate.grouping import best_groups
from mwealign.translate.queries import PhraseQueries, Queries
from mwealign.translate.ranking import Ranking, rank
from mwealign.translate.teaching import Lessons
from mwealign.translate.verbal.description import SHORTLIST, described
from mwealign.translate.verbal.inventory import Inventory
from mwealign.translate.verbal.networks import verbal_networks
from mwealign.translate.verbal.reading import Reader, Reading

_LEAST_VERBS, _QUERIES_AT_ONCE, _SURE = 50, 64, 0.4
_WORD_SHARE = 0.25  # the `Verb.share` from which a single word is taken for a verb


class VerbalRanker:
    """For one space. A language's verbs are gathered when a query first needs them."""

    def __init__(self) -> None:
        self._inventories: dict[str, Inventory] = {}

    def rank(
        self, queries: Queries, direction: Direction, settings: RankSettings, lessons: Lessons
    ) -> Ranking:
        ranking = rank(queries, direction, settings, lessons)
        inventories = self._inventories_of(direction, settings)
        if not (inventories and ranking.scores.size):
            return ranking
        readings = {
            place: reading
            for place, reading in _verbal(queries, inventories[0].reader).items()
            if not _is_overruled(reading, ranking, place, inventories[1].reader)
        }
        if not readings or min(len(each.verbs) for each in inventories) < _LEAST_VERBS:
            return ranking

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

        for batch in batched(readings, _QUERIES_AT_ONCE, strict=False):
            _replace(ranking, np.array(batch), rank_verbal(np.array(batch)))
        return ranking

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
    odds = {place: each.verb.share - _WORD_SHARE for place, each in found.items()}
    if mwes := [place for place, each in found.items() if len(each.words) > 1]:
        evidence = reader.evidence([found[place] for place in mwes], queries.entries[mwes])
        odds |= zip(mwes, verbal_networks().gate(evidence).tolist(), strict=True)
    return {place: each for place, each in found.items() if odds[place] > 0}


def _is_overruled(reading: Reading, ranking: Ranking, place: int, target: Reader) -> bool:
    """Whether the built-in ranker's answer is no verb, and is sure or for one word, as `train`."""
    assert ranking.confidences is not None
    if len(reading.words) > 1 and ranking.confidences[place, 0] < _SURE:
        return False
    return not any(map(target.is_mostly_verb, ranking.keys[place, 0].split(JOINT)))


def _replace(whole: Ranking, places: Ints, part: Ranking) -> None:
    """Where `part` is the narrower, the rest of its rows has no candidates."""
    whole.scores[places] = -np.inf
    width = min(whole.scores.shape[1], part.scores.shape[1])
    for into, values in zip(whole, part, strict=True):
        if isinstance(into, np.ndarray) and isinstance(values, np.ndarray):
            into[places, :width] = values[:, :width]
