"""What a phrase's occurrences show: how it is cited, whether it is whole, and good examples."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mwealign.kernels.arrays import Bytes, Flags, Floats, Ints
from mwealign.kernels.compiling import kernel
from mwealign.parallel.threads import ordered_map
from mwealign.phrases.citation import BARE_VOTE, inflection_costs, vote_after
from mwealign.phrases.ngrams import Counted
from mwealign.phrases.statistics import STATISTICS
from mwealign.phrases.stream import TokenStream, prefetch_around, without_lead
from mwealign.phrases.word_classes import BREAK, CONTENT, FUNCTION, WordClasses
from mwealign.text.string_table import NEWLINE

EXAMPLES = 2

_MAX_EXAMPLE_REACH, _LEAST_SENTENCE_TOKENS, _MOST_SENTENCE_TOKENS = 40, 8, 36
_PHRASES_AT_ONCE = 1 << 14
_INITIAL_VOTE = 0.02  # of a spelling at the start of a sentence, whose capital says nothing


class _TokenFacts(NamedTuple):
    """By token id."""

    classes: Bytes
    lemmas: Ints
    spellings: Ints
    costs: Floats  # `inflection_costs`
    votes: Floats  # `vote_after`
    is_attached: Flags
    is_capitalized: Flags
    ends_sentence: Flags


@dataclass(frozen=True)
class PhraseUsage:
    """By phrase."""

    citations: Ints  # the position of an occurrence that is spelled as a dictionary would
    statistics: Bytes  # `STATISTICS`, as shares of 255
    examples: Ints  # for each of `EXAMPLES`: the phrase's position, and its sentence's bounds; or 0


def usage_of(
    stream: TokenStream, words: WordClasses, counted: Counted, language: str, threads: int | None
) -> PhraseUsage:
    tokens, size = _tokens(stream, words, language), len(counted.keys)
    usage = PhraseUsage(
        np.zeros(size, np.int64),
        np.zeros((size, len(STATISTICS)), np.uint8),
        np.zeros((size, EXAMPLES, 3), np.int64),
    )
    lengths = counted.lengths

    def study(first: int) -> None:
        part = slice(first, first + _PHRASES_AT_ONCE)
        offsets = counted.offsets[first : part.stop + 1]
        found = usage.citations[part], usage.statistics[part], usage.examples[part]
        _study(stream.ids, tokens, counted.positions, offsets, lengths[part], *found)

    list(ordered_map(study, range(0, size, _PHRASES_AT_ONCE), threads))
    return usage


def _tokens(stream: TokenStream, words: WordClasses, language: str) -> _TokenFacts:
    costs = np.zeros((len(words.words), 2), np.float32)
    for number, (word, lemma) in enumerate(zip(words.words, words.lemmas, strict=True)):
        if word != lemma:
            costs[number] = inflection_costs(word, lemma, language)
    votes = np.full(len(costs), BARE_VOTE, np.float32)
    for number in np.flatnonzero(words.classes == FUNCTION).tolist():
        votes[number] = vote_after(words.words[number], language)
    of_token = words.of_token
    return _TokenFacts(
        words.classes[of_token],
        words.lemma_numbers[of_token],
        words.spelling_of_token,
        costs[of_token],
        np.where(words.ends_sentence, _INITIAL_VOTE, votes)[of_token],
        np.array([not text.startswith(" ") for text in stream.written]),
        np.array([without_lead(text)[:1].isupper() for text in stream.written]),
        words.ends_sentence[of_token],
    )


@kernel
def _study(
    ids: Ints,
    tokens: _TokenFacts,
    positions: Ints,
    offsets: Ints,
    lengths: Ints,
    citations: Ints,
    statistics: Bytes,
    examples: Ints,
) -> None:
    for phrase, length in enumerate(lengths):
        for sample in range(offsets[phrase], offsets[phrase + 1]):
            prefetch_around(ids, positions, sample)
        starts = positions[offsets[phrase] : offsets[phrase + 1]]
        spellings, votes = _spellings(ids, tokens, starts, length)
        citation = _heaviest(spellings, votes)[0]
        citations[phrase] = starts[citation]
        shares = np.zeros(statistics.shape[1])
        _neighbours(ids, tokens, starts - 1, starts, shares[:5])
        _neighbours(ids, tokens, starts + length, starts + length, shares[5:10])
        inner = starts[~tokens.ends_sentence[ids[starts - 1]]]
        if len(inner):
            shares[10] = tokens.is_capitalized[ids[inner]].mean()
        shares[11] = tokens.is_capitalized[ids[starts + length - 1]].mean()
        shares[12] = tokens.is_attached[ids[starts + length - 1]].mean() * (length > 1)
        statistics[phrase] = np.rint(255 * shares).astype(np.uint8)
        _choose_examples(
            ids, tokens, starts, length, spellings == spellings[citation], examples[phrase]
        )


@kernel
def _spellings(
    ids: Ints, tokens: _TokenFacts, starts: Ints, length: int
) -> tuple[Ints, np.ndarray]:
    """A hash of each occurrence's spelling, and the weight of its vote for that as the citation."""
    spellings, votes = np.empty(len(starts), np.int64), np.empty(len(starts))
    for number, start in enumerate(starts):
        spelling, cost = np.int64(tokens.spellings[ids[start]]), 0.0
        for place in range(length):
            token = ids[start + place]
            spelling = spelling * 1_000_003_019 + token * (place > 0)
            cost += tokens.costs[token, int(place == length - 1)]
        spellings[number], votes[number] = spelling, tokens.votes[ids[start - 1]] * np.exp(-cost)
    return spellings, votes


@kernel
def _heaviest(values: Ints, weights: np.ndarray) -> tuple[int, float]:
    """The first place of the value with the greatest total weight, and that weight."""
    best, most = np.uint64(0), 0.0
    for place in range(np.uint64(len(values))):
        total = 0.0
        for other in range(place, np.uint64(len(values))):
            total += weights[other] * (values[other] == values[place])
        if total > most:
            best, most = place, total
    return np.int64(best), most


@kernel
def _neighbours(
    ids: Ints, tokens: _TokenFacts, beside: Ints, later: Ints, shares: np.ndarray
) -> None:
    """One side's `STATISTICS`. Of a neighbour and the phrase's edge, `later` is the second."""
    classes, lemmas = tokens.classes[ids[beside]], tokens.lemmas[ids[beside]].astype(np.int64)
    is_function, is_content = classes == FUNCTION, classes >= CONTENT
    shares[0], shares[1] = (classes == BREAK).mean(), is_function.mean()
    shares[2] = _heaviest(lemmas, is_content / len(beside))[1]
    shares[3] = _heaviest(lemmas, is_function / len(beside))[1]
    is_bound = tokens.is_attached[ids[later]] | tokens.is_capitalized[ids[beside]]
    shares[4] = (is_content & is_bound).mean()


@kernel
def _choose_examples(
    ids: Ints, tokens: _TokenFacts, starts: Ints, length: int, is_cited: Flags, examples: Ints
) -> None:
    """Sentences of a readable length, with the cited spelling if they can.

    Ties go by a hash of the sentence, so that phrases agree on few sentences to store.
    """
    bounds, faults = np.empty((len(starts), 2), np.int64), np.empty(len(starts))
    for number, start in enumerate(starts):
        first, end = start, start + length
        while start - first < _MAX_EXAMPLE_REACH and not tokens.ends_sentence[ids[first - 1]]:
            first -= 1
        while end - start < _MAX_EXAMPLE_REACH and not tokens.ends_sentence[ids[end]]:
            end += 1
        end += ids[end] != NEWLINE
        bounds[number, 0], bounds[number, 1] = first, end
        is_awkward = (end - first < _LEAST_SENTENCE_TOKENS) | (end - first > _MOST_SENTENCE_TOKENS)
        faults[number] = 2.0 * is_awkward - is_cited[number] + first * 0.618033988749895 % 1
    for example in examples:
        best = faults.argmin()
        if faults[best] < np.inf:
            example[0], example[1], example[2] = starts[best], bounds[best, 0], bounds[best, 1]
            faults[bounds[:, 0] == bounds[best, 0]] = np.inf
