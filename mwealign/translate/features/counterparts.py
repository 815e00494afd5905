"""How well each content word of the one finds a counterpart in the other, both ways.

A compound is covered as a whole or by its two halves, whichever is better. Two words match as far
as their cosine comes near to the best that each has, with a bonus for being spelled alike.
"""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from mwealign.kernels.arrays import Floats, Ints
from mwealign.space.direction import Direction
from mwealign.space.phrases import PhraseTable
from mwealign.space.vocabulary import ABSENT
from mwealign.text.languages import NOUN_FIRST
from mwealign.translate.candidates import Candidates
from mwealign.translate.gaps import and_gaps, with_gaps
from mwealign.translate.queries import PhraseQueries

_MEASURES = (
    *("query_mean", "query_least", "candidate_mean", "candidate_least"),
    *("unshared_mean", "unshared_least"),  # without what another word of the query matches better
    *("heads", "order"),
)
NAMES = (*with_gaps(*_MEASURES), "shortfall_mean", "shortfall_most")

_SPELLING_WEIGHT, _LEAST_LIKENESS = 0.4, 0.5
_LEAST_LEAD, _MOST_DISCOUNT = 0.05, 0.3  # over a rival word, and for lacking that lead


class _Words(NamedTuple):
    """The content words of some phrases, each filled up with its first."""

    forms: Ints  # by phrase and word: the rows of the whole and its halves, or thrice the whole
    weights: Floats  # they add up to 1; 0 for a filler
    heads: Ints  # the place of each phrase's head


def compute(
    queries: PhraseQueries, candidates: Candidates, direction: Direction
) -> list[np.ndarray]:
    assert direction.phrases
    source, target = direction.phrases.tables
    ours, theirs = _content_words(source, queries.parts), _content_words(target, candidates.parts)
    found = np.zeros((len(_MEASURES) + 2, *candidates.rows.shape), np.float32)
    for place in np.flatnonzero((queries.parts[:, 0] != ABSENT) & (found.size > 0)).tolist():
        own, other = (_Words(*(array[place] for array in side)) for side in (ours, theirs))
        found[:, place] = _coverage(own, other, direction)
    return [*and_gaps(list(found[:-2])), *found[-2:]]


def _coverage(ours: _Words, theirs: _Words, direction: Direction) -> list[np.ndarray]:
    """One query's features, each for all of its candidates."""
    forms, weights = ours.forms[ours.weights > 0], ours.weights[ours.weights > 0]
    rows, places = np.unique(theirs.forms.T, return_inverse=True)
    # By our word, its form, and their row. The long axis is last, where NumPy is quickest.
    matches = word_matches(forms.ravel(), rows, direction).reshape(*forms.shape, len(rows))
    both = np.stack([matches, _unshared(matches, forms)], axis=2)
    best = both.take(places.reshape(-1, places.shape[-1]), axis=-1).max(axis=-2)
    of_ours, unshared = _whole_or_halves(best.transpose(1, 2, 0, 3))
    of_theirs = _whole_or_halves(matches.max(axis=(0, 1))[places])
    shortfalls = of_ours.max(axis=1, keepdims=True) - of_ours

    # A compound's head is its second half. A phrase's modifier is the word before or after that.
    head, columns = ours.heads, np.arange(places.shape[-1])
    their_others = _beside(theirs.heads, (theirs.weights > 0).sum(axis=1))
    their_head = places[2, theirs.heads, columns]
    their_modifier = places[np.where(their_others == theirs.heads, 1, 2), their_others, columns]
    other = _beside(head, len(forms))
    our_head, our_modifier = matches[head, 2], matches[other, 1 if other == head else 2]
    return [
        *(weights @ of_ours, of_ours.min(axis=0)),
        *((theirs.weights.T * of_theirs).sum(axis=0), of_theirs.min(axis=0)),
        *(weights @ unshared, unshared.min(axis=0)),
        np.maximum(our_head[their_head], matches[head, 0][places[0, theirs.heads, columns]]),
        (our_head - our_modifier)[their_head] - (our_head - our_modifier)[their_modifier],
        *(weights @ shortfalls, shortfalls.max(axis=0)),
    ]


def word_matches(ours: Ints, theirs: Ints, direction: Direction) -> Floats:
    """How well each of our words matches each of theirs: about 0 for its best translation."""
    assert direction.phrases
    source, target = direction.phrases.tables
    cosines = source.word_vectors(ours) @ target.word_vectors(theirs).T
    best = _best(direction, 0, ours)[:, None] + _best(direction, 1, theirs)
    spelled = source.latin(ours), target.latin(theirs)
    likeness = cdist(*spelled, scorer=Indel.normalized_similarity, score_cutoff=_LEAST_LIKENESS)
    return np.asarray(cosines - best / 2 + _SPELLING_WEIGHT * (likeness - _LEAST_LIKENESS).clip(0))


def _best(direction: Direction, side: int, rows: Ints) -> Floats:
    """Each word's highest cosine. A corpus's new words have none stored, and count as usual."""
    assert direction.phrases
    table, closeness = direction.phrases.tables[side], direction.closeness[side]
    size = len(closeness.hubness)
    best = closeness.highest(np.minimum(rows, size - 1))
    if (is_new := rows >= size).any():
        best[is_new] = closeness.highest(np.arange(0, size, size // 100 + 1)).mean()
    if (is_shifted := table.is_shifted(rows)).any():
        entries = table.word.entries[rows[is_shifted]]
        best[is_shifted] = direction.phrases.closeness[side].highest(entries)
    return best


def _unshared(matches: Floats, forms: Ints) -> Floats:
    """`transporte` is near to both words of `rail transport`, but can translate only one."""
    of_words = matches.max(axis=1)
    is_other = ~np.eye(len(forms), dtype=bool)[..., None]
    rivals = np.where(is_other, of_words, -1).max(axis=1, keepdims=True).repeat(3, axis=1)
    compounds = forms[:, 0] != forms[:, 1]
    rivals[compounds, 1:] = np.maximum(rivals[compounds, 1:], matches[compounds, :0:-1])
    return np.asarray(matches - (rivals - matches + _LEAST_LEAD).clip(0, _MOST_DISCOUNT))


def _content_words(table: PhraseTable, parts: Ints) -> _Words:
    """A phrase that has only function words keeps them all."""
    is_kept = (parts != ABSENT) & ~table.word.is_function[parts]
    is_kept |= (parts != ABSENT) & ~is_kept.any(axis=-1, keepdims=True)
    order = np.argsort(~is_kept, axis=-1, kind="stable")[..., : is_kept.sum(axis=-1).max(initial=1)]
    rows, is_word = (np.take_along_axis(each, order, -1) for each in (parts, is_kept))
    rows = np.where(is_word, rows, rows[..., :1])[..., None]
    halves, weights = table.word.halves[rows[..., 0]], table.word.weights[rows[..., 0]] * is_word
    # The head starts or ends the first run of content words.
    first_run = (is_word & (order - order[..., :1] == np.arange(order.shape[-1]))).sum(axis=-1)
    return _Words(
        np.concatenate([rows, np.where(halves == ABSENT, rows, halves)], axis=-1),
        weights / weights.sum(axis=-1, keepdims=True).clip(1e-9),
        (first_run - 1) * (table.tokenization.language not in NOUN_FIRST),
    )


def _beside(heads: Ints, lengths: Ints | int) -> Ints:
    return np.where(heads > 0, heads - 1, np.minimum(1, lengths - 1))


def _whole_or_halves(matches: np.ndarray) -> np.ndarray:
    return np.asarray(np.maximum(matches[0], (matches[1] + matches[2]) / 2))
