"""Precision at k on a test dictionary."""

from dataclasses import dataclass

import numpy as np

from mwealign.evaluate.significance import TRIALS, paired_bootstrap
from mwealign.lexicon.dictionaries import Dictionary
from mwealign.runtime.arrays import Flags, Ints
from mwealign.runtime.errors import FileError
from mwealign.runtime.progress import log
from mwealign.settings import Candidates, Retrieval
from mwealign.space.coverage import locate_pairs
from mwealign.space.space import Space
from mwealign.space.vocabulary import ABSENT
from mwealign.version import __version__

CUTOFFS = (1, 5, 10)

ByCutoff = dict[str, float]


@dataclass(frozen=True)
class Comparison:
    """Two spaces on the queries that both cover."""

    queries: int
    precision: ByCutoff
    baseline: ByCutoff
    p_value: ByCutoff


@dataclass(frozen=True)
class Evaluation:
    """Percentages from 0 to 100."""

    sources: int
    covered: int  # it and one of its gold targets are vocabulary rows
    coverage: float
    left_out: int  # held by the seed, and so not among `sources`
    precision: ByCutoff  # over the covered sources
    precision_all: ByCutoff  # over all sources, with composed vectors for unseen ones
    signature: str
    comparison: Comparison | None = None


@dataclass(frozen=True)
class Task:
    source: str
    target: str
    dictionary: Dictionary
    candidates: Candidates = Candidates.ALL
    retrieval: Retrieval = Retrieval.CSLS


@dataclass(frozen=True)
class _Outcomes:
    """For each distinct source, in the dictionary's order."""

    in_seed: Flags
    covered: Flags
    ranks: Ints  # of the best gold target, from 1; past the last cutoff if there is none


def evaluate(space: Space, task: Task, baseline: Space | None = None) -> Evaluation:
    if baseline and baseline.manifest["averaged_over"] not in (None, space.digest):
        log.warning("%s is the baseline of another space, and has its candidates", baseline.path)
    # Most of a wordnet's MWEs are rare, so low coverage of the bundled test is no sign of a fault.
    ours = _outcomes(space, task, warn=not task.dictionary.bundled)
    tested = ~ours.in_seed
    covered = ours.covered & tested
    if not covered.any():
        cause = (
            "every source in the vocabulary is in the seed; test on other words"
            if ours.covered.any()
            else "no gold translation is among the candidates"
        )
        raise FileError(task.dictionary.name, cause)
    return Evaluation(
        sources=int(tested.sum()),
        covered=int(covered.sum()),
        coverage=100 * float(covered.sum() / tested.sum()),
        left_out=int(ours.in_seed.sum()),
        precision=_precision(ours.ranks[covered]),
        precision_all=_precision(ours.ranks[tested]),
        signature=_signature(space, task, baseline),
        comparison=_compare(ours, _outcomes(baseline, task), task) if baseline else None,
    )


def _outcomes(space: Space, task: Task, warn: bool = False) -> _Outcomes:
    side = space.side(task.source)
    sources, targets = side.vocabulary, space.side(task.target).vocabulary
    source_rows, gold_rows = locate_pairs(task.dictionary, sources, targets, warn).T

    # Sources are told apart by spelling, not by row, so that any two spaces get the same queries.
    numbers: dict[str, int] = {}
    keys = (sources.speller.key(source) for source, _ in task.dictionary.pairs)
    query_of_pair = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
    query_rows = np.full(len(numbers), ABSENT)
    np.maximum.at(query_rows, query_of_pair, source_rows)

    seed_words, seed_rows = set(side.seed_words), sources.find(side.seed_words)
    in_seed = np.array([key in seed_words for key in numbers])
    in_seed |= np.isin(query_rows, seed_rows[seed_rows != ABSENT])

    reachable = (gold_rows != ABSENT) & ~space.excluded(task.target, task.candidates)[gold_rows]
    query_of_pair, gold_rows = query_of_pair[reachable], gold_rows[reachable]
    asked, place_of_pair = np.unique(query_of_pair, return_inverse=True)
    queries = list(numbers)
    ranking = space.rank(
        [queries[number] for number in asked],
        query_rows[asked],
        *(task.source, task.target, max(CUTOFFS), task.candidates, task.retrieval),
    )
    hits = (ranking.rows[place_of_pair] == gold_rows[:, None]) & ranking.has_vector[
        place_of_pair, None
    ]
    pairs, places = np.nonzero(hits)
    ranks = np.full(len(queries), max(CUTOFFS) + 1)
    np.minimum.at(ranks, query_of_pair[pairs], places + 1)

    covered = np.zeros(len(queries), bool)
    covered[asked] = query_rows[asked] != ABSENT
    return _Outcomes(in_seed, covered, ranks)


def _precision(ranks: Ints) -> ByCutoff:
    return {str(k): 100 * float(np.mean(ranks <= k)) for k in CUTOFFS}


def _compare(ours: _Outcomes, theirs: _Outcomes, task: Task) -> Comparison:
    shared = ours.covered & theirs.covered & ~ours.in_seed & ~theirs.in_seed
    if not shared.any():
        raise FileError(task.dictionary.name, "the two spaces cover no source in common")
    our_ranks, their_ranks = ours.ranks[shared], theirs.ranks[shared]
    p_values = {str(k): paired_bootstrap(our_ranks <= k, their_ranks <= k) for k in CUTOFFS}
    return Comparison(int(shared.sum()), _precision(our_ranks), _precision(their_ranks), p_values)


def _signature(space: Space, task: Task, baseline: Space | None) -> str:
    """What must be equal for two scores to be comparable, and which space was scored."""
    fields = {
        "pair": f"{task.source}-{task.target}",
        "test": task.dictionary.digest()[:8],
        "retrieval": task.retrieval,
        "candidates": task.candidates,
        "form": space.side(task.source).vocabulary.tokenization.form,
        "space": space.digest[:8],
    }
    if baseline:
        fields |= {"baseline": baseline.digest[:8], "bootstrap": str(TRIALS)}
    return "|".join(
        f"{name}:{value}" for name, value in (fields | {"version": __version__}).items()
    )
