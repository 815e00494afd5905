"""Where a space ranks each gold translation of a test dictionary."""

from dataclasses import dataclass, field

import numpy as np

from mwealign.dictionary.reading import Dictionary
from mwealign.kernels.arrays import Flags, Ints, nonzero_rows
from mwealign.lexicon.entries import Entry
from mwealign.settings.choices import Retrieval, Targets
from mwealign.settings.tasks import RankSettings
from mwealign.space.coverage import locate_pairs
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.queries import Queries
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


@dataclass(frozen=True)
class Outcomes:
    # For each distinct source, in the dictionary's order:
    keys: list[str]
    rows: Ints
    in_seed: Flags
    # For each pair:
    sources: Ints
    gold_rows: Ints  # ABSENT where the translation is no candidate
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
        reachable[self.sources[(self.gold_rows != ABSENT) & pairs]] = True
        return np.asarray(reachable & (self.rows != ABSENT) & ~self.in_seed)


def outcomes_of(space: Space, task: Task, warn: bool = False, ask_all: bool = False) -> Outcomes:
    """Unless `ask_all`, a source is looked up only if it could be a hit."""
    side = space.side(task.source)
    vocabulary, targets = side.vocabulary, space.side(task.target).vocabulary
    source_rows, gold_rows = locate_pairs(task.dictionary, vocabulary, targets, warn).T
    if task.candidates is Targets.WORDS:
        gold_rows[targets.is_mwe[gold_rows]] = ABSENT

    # Sources are told apart by spelling, not by row, so that any two spaces get the same queries.
    numbers: dict[str, int] = {}
    spellings = (vocabulary.speller.key(source) for source, _ in task.dictionary.pairs)
    sources = np.array([numbers.setdefault(key, len(numbers)) for key in spellings])
    keys, rows = list(numbers), np.full(len(numbers), ABSENT)
    np.maximum.at(rows, sources, source_rows)

    seed_words, seed_rows = set(side.seed_words), vocabulary.find(side.seed_words)
    in_seed = np.array([key in seed_words for key in keys])
    in_seed |= np.isin(rows, seed_rows[seed_rows != ABSENT])

    pairs = np.flatnonzero(((gold_rows != ABSENT) | ask_all) & ~in_seed[sources])
    asked, places = np.unique(sources[pairs], return_inverse=True)
    queries = Queries.of(side, rows[asked], [keys[number] for number in asked])
    settings = RankSettings(DEPTH, task.candidates, task.retrieval, exact=True)
    ranking = space.rank(queries, task.source, task.target, settings)
    hits = ranking.rows[places] == gold_rows[pairs, None]
    found, columns = np.nonzero(hits & nonzero_rows(queries.vectors)[places, None])
    gold_ranks = np.full(len(sources), MISSED)
    gold_ranks[pairs[found]] = columns + 1
    return Outcomes(keys, rows, in_seed, sources, gold_rows, gold_ranks, asked, queries, ranking)
