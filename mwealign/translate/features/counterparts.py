"""How well each content word of the one finds a counterpart in the other, both ways.

A compound is covered as a whole or by its two halves, whichever is better. Two words are compared
by their vectors, and again with a bonus for being spelled alike.
"""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from mwealign.kernels.arrays import Floats, Ints
from mwealign.space.direction import Direction
from mwealign.space.phrases import PhraseTable
from mwealign.space.vocabulary import ABSENT
from mwealign.text.languages import NOUN_FIRST
from mwealign.translate.candidates import Candidates
from mwealign.translate.features.spelling import latin
from mwealign.translate.gaps import and_gaps, with_gaps
from mwealign.translate.queries import PhraseQueries

_MEASURES = "query_mean", "query_least", "candidate_mean", "candidate_least", "heads"
NAMES = (
    *with_gaps(*(f"{kind}_{name}" for kind in ("meaning", "cognate") for name in _MEASURES)),
    *("shortfall_mean", "shortfall_most", "same_words"),
)

_HUBNESS_WEIGHT, _SPELLING_WEIGHT, _LEAST_LIKENESS = 0.5, 0.7, 0.5


def compute(
    queries: PhraseQueries, candidates: Candidates, direction: Direction
) -> list[np.ndarray]:
    found = np.zeros((2 * len(_MEASURES) + 3, *candidates.rows.shape), np.float32)
    for place, words in enumerate(queries.parts):
        if (words != ABSENT).any() and candidates.rows.shape[1]:
            found[:, place] = _coverage(words[words != ABSENT], candidates.parts[place], direction)
    return [*and_gaps(list(found[:-3])), *found[-3:]]


def _coverage(words: Ints, parts: Ints, direction: Direction) -> list[np.ndarray]:
    """One query's features, each for all of its candidates."""
    assert direction.phrases
    source, target = direction.phrases.tables
    our_head = _heads(source, words[None])[0]
    if not source.word.is_function[words].all():
        our_head -= source.word.is_function[words[:our_head]].sum()
        words = words[~source.word.is_function[words]]
    counted = (parts != ABSENT) & ~target.word.is_function[parts]
    counted[:, 0] |= ~counted.any(axis=1)
    distinct, places = np.unique(np.where(counted, parts, parts[:, :1]), return_inverse=True)
    ours, theirs = _with_halves(source, words), _with_halves(target, distinct)
    rows, of_theirs = np.unique(theirs, return_inverse=True)

    meaning = target.word_vectors(rows) @ source.word_vectors(ours.ravel()).T
    meaning -= _HUBNESS_WEIGHT * _relative_hubness(direction.closeness[1].hubness, rows)[:, None]
    meaning -= _HUBNESS_WEIGHT * _relative_hubness(direction.closeness[0].hubness, ours.ravel())
    spelled = latin(target.keys[rows].tolist()), latin(source.keys[ours.ravel()].tolist())
    likeness = cdist(*spelled, scorer=Indel.normalized_similarity, score_cutoff=_LEAST_LIKENESS)
    both = np.stack([meaning, meaning + _SPELLING_WEIGHT * (likeness - _LEAST_LIKENESS).clip(0)])

    # By kind, distinct word of the candidates, and word or half of the query.
    matches = both[:, of_theirs].max(axis=2)
    per_candidate = np.where(counted[..., None], matches[:, places], -1).max(axis=2)
    of_ours = _whole_or_halves(per_candidate.reshape(2, len(parts), *ours.shape))
    of_words = _whole_or_halves(both.max(axis=2)[:, of_theirs])[:, places]
    our_weights, their_weights = source.word.weights[words], target.word.weights[parts] * counted
    our_weights, their_totals = our_weights / our_weights.sum(), their_weights.sum(axis=1)
    measures = [
        *(of_ours @ our_weights, of_ours.min(axis=2)),
        *(
            (of_words * their_weights).sum(axis=2) / their_totals,
            np.where(counted, of_words, 2).min(axis=2),
        ),
    ]
    their_heads = of_theirs[places[np.arange(len(parts)), _heads(target, parts)]]
    # A compound's head is its second half.
    heads = both[:, their_heads[:, ::2]][..., 3 * our_head : 3 * our_head + 3 : 2]
    measures.append(heads.max(axis=(2, 3)))
    shortfalls = of_ours[1].max(axis=0) - of_ours[1]
    is_same = (likeness[of_theirs[:, 0]][:, ::3] == 1).any(axis=1)[places] & counted
    return [
        *(measure[kind] for kind in range(2) for measure in measures),
        *(
            shortfalls @ our_weights,
            shortfalls.max(axis=1),
            is_same.sum(axis=1) / counted.sum(axis=1),
        ),
    ]


def _heads(table: PhraseTable, parts: Ints) -> Ints:
    """The place of each phrase's head: the start or the end of its first run of content words."""
    is_content = (parts != ABSENT) & ~table.word.is_function[parts]
    if table.tokenization.language in NOUN_FIRST:
        return np.asarray(is_content.argmax(axis=1))
    ends_run = is_content.copy()
    ends_run[:, :-1] &= ~is_content[:, 1:]
    return np.asarray(ends_run.argmax(axis=1))


def _with_halves(table: PhraseTable, rows: Ints) -> Ints:
    """Each word and its two halves; one that has none stands for them itself."""
    halves = table.word.halves[rows]
    return np.column_stack([rows, np.where(halves == ABSENT, rows[:, None], halves)])


def _whole_or_halves(matches: np.ndarray) -> np.ndarray:
    return np.asarray(np.maximum(matches[..., 0], (matches[..., 1] + matches[..., 2]) / 2))


def _relative_hubness(hubness: Floats, rows: Ints) -> Floats:
    """A corpus's new words have none stored, and count as usual."""
    usual = hubness[:: len(hubness) // 100 + 1].mean()
    return np.where(
        rows < len(hubness), hubness[rows.clip(max=len(hubness) - 1)] - usual, 0
    ).astype(np.float32)
