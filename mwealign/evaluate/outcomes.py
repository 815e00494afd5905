"""Where a space ranks each gold translation of a test dictionary."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from mwealign.dictionary.reading import Dictionary
from mwealign.kernels.arrays import Flags, Ints, nonzero_rows, numbered
from mwealign.lexicon.entries import Entry
from mwealign.settings.choices import Retrieval, Targets
from mwealign.settings.tasks import RankSettings
from mwealign.space.coverage import locate_pairs
from mwealign.space.direction import Direction
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.queries import Queries, queries_for
from mwealign.translate.ranking import Ranking
from mwealign.translate.space import Space

DEPTH = 100  # how far down a ranking is read
MISSED = DEPTH + 1


@dataclass(frozen=True)
class Task:
    source: str
    target: str
    dictionary: Dictionary
    candidates: Targets = Targets.ALL
    retrieval: Retrieval = Retrieval.BEST
    labels: list[Entry] = field(default_factory=list)  # the sources' parts of speech and categories
    phrases: bool = True  # whether the space may use them

    def direction(self, space: Space) -> Direction:
        return space.direction(self.source, self.target, self.phrases)


class Located(NamedTuple):
    """Expressions as one language of a space knows them."""

    identities: Ints  # vocabulary rows or, with phrases, what all inflections share; or ABSENT
    counts: Ints
    is_mwe: Flags


@dataclass(frozen=True)
class Outcomes:
    # For each distinct source, in the dictionary's order:
    keys: list[str]
    found: Located
    in_seed: Flags  # or has an approved translation
    # For each pair:
    sources: Ints
    gold: Located  # absent where the translation is no candidate
    gold_ranks: Ints  # from 1
    # For the sources that were looked up:
    asked: Ints
    queries: Queries
    ranking: Ranking

    def ranks(self, pairs: Flags | bool = True) -> Ints:
        """The rank of each source's best gold translation, among the given pairs."""
        ranks = np.full(len(self.keys), MISSED)
        np.minimum.at(ranks, self.sources, np.where(pairs, self.gold_ranks, MISSED))
        return ranks

    def covered(self, pairs: Flags | bool = True) -> Flags:
        """The tested sources that are entries, as is a gold translation among the given pairs."""
        reachable = np.zeros(len(self.keys), bool)
        reachable[self.sources[(self.gold.identities != ABSENT) & pairs]] = True
        return np.asarray(reachable & (self.found.identities != ABSENT) & ~self.in_seed)


def outcomes_of(space: Space, task: Task, warn: bool = False, ask_all: bool = False) -> Outcomes:
    """Unless `ask_all`, a source is looked up only if it could be a hit."""
    direction = task.direction(space)
    side, tables = direction.sides[0], direction.phrases.tables if direction.phrases else None
    finders = tables or [each.vocabulary for each in direction.sides]
    of_sources, of_targets = locate_pairs(task.dictionary, finders[0], finders[1], warn).T
    gold = _located(direction, 1, of_targets)
    if task.candidates is Targets.WORDS:
        gold.identities[gold.is_mwe] = ABSENT

    # Sources are told apart by spelling, not by row, so that any two spaces get the same queries.
    sources, keys = numbered(
        [side.vocabulary.speller.key(left) for left, _ in task.dictionary.pairs]
    )
    identities = np.full(len(keys), ABSENT)
    np.maximum.at(identities, sources, of_sources)

    seed_words, seed_rows = set(side.seed_words), side.vocabulary.find(side.seed_words)
    rows = side.vocabulary.rows_of(keys) if tables else identities
    in_seed = np.array([key in seed_words for key in keys])
    in_seed |= np.isin(rows, seed_rows[seed_rows != ABSENT])
    if verdicts := space.verdicts(direction):
        in_seed |= np.array([bool(verdicts.approved(key)) for key in keys])

    # Confidence is shown over all sources.
    is_wanted = (gold.identities != ABSENT) | ask_all | bool(tables or direction.reranker)
    pairs = np.flatnonzero(is_wanted & ~in_seed[sources])
    asked, places = np.unique(sources[pairs], return_inverse=True)
    texts = [keys[number] for number in asked]
    queries = queries_for(direction, texts) if tables else Queries.of(side, rows[asked], texts)
    settings = RankSettings(DEPTH, task.candidates, task.retrieval, exact=True)
    ranking = space.rank(queries, direction, settings)
    offered = tables[1].identities(ranking.rows, ranking.entries) if tables else ranking.rows
    hits = (offered[places] == gold.identities[pairs, None]) & np.isfinite(ranking.scores[places])
    found, columns = np.nonzero(hits & nonzero_rows(queries.vectors)[places, None])
    gold_ranks = np.full(len(sources), MISSED)
    gold_ranks[pairs[found]] = columns + 1
    located = _located(direction, 0, identities)
    return Outcomes(keys, located, in_seed, sources, gold, gold_ranks, asked, queries, ranking)


def _located(direction: Direction, side: int, identities: Ints) -> Located:
    vocabulary = direction.sides[side].vocabulary
    if not direction.phrases:
        return Located(identities, vocabulary.counts[identities], vocabulary.is_mwe[identities])
    table = direction.phrases.tables[side]
    entries = (identities - len(table.word.counts)).clip(ABSENT)
    is_merged = np.isin(identities, np.flatnonzero(vocabulary.is_mwe))
    is_phrase = (entries != ABSENT) & (table.lengths[entries] > 1)
    counts = table.counts(np.full(len(entries), ABSENT), entries)
    return Located(identities, counts, is_merged | is_phrase)
