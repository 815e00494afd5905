"""Verbal MWEs that counting runs of words misses, since their words stand apart.

These are a verb with its particle ("gave it up"), with its reflexive ("erinnerte sich gern") or,
where verbs come last, with a preposition and a noun ("stellte es in Frage"). Each is counted with
all its inflections and orders, and cited as a dictionary would.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mwealign.kernels.arrays import Bytes, Flags, Ints, offsets_of
from mwealign.kernels.compiling import kernel
from mwealign.phrases.keys import FUNCTION_FIRST, phrase_key
from mwealign.phrases.ngrams import Counted
from mwealign.phrases.statistics import STATISTICS
from mwealign.phrases.stream import SENTENCE_ENDS, TokenStream
from mwealign.phrases.verbs import CONJUGATIONS, VerbFinder
from mwealign.phrases.word_classes import BREAK, CONTENT, FUNCTION, RARE, WordClasses
from mwealign.text.function_words import VERB_LAST, grammar_of
from mwealign.text.languages import CONTRACTIONS

_BOUNDARY, _DETERMINER, _PRONOUN, _PREPOSITION, _PARTICLE, _REFLEXIVE, _NOUN, _VERB = (
    1 << bit for bit in range(8)
)
_NONE = -1
_LEAST_COUNT, _MAX_CLAUSE_WORDS, _MAX_OBJECT_WORDS = 4, 25, 3
_SAMPLES = 150  # more than of other phrases, since a verb's contexts vary more
_MOSTLY_VERB = 0.25  # the `Verb.share` from which its infinitive is taken for no noun
# The least shares: of a verb's occurrences with the reflexive; of a noun's with the verb; and of
# those of a particle that is also a preposition, without an object.
_REFLEXIVE_SHARE, _NOUN_SHARE, _STRANDED_SHARE = 0.04, 0.04, 0.15


class _Occurrences(NamedTuple):
    verbs: Ints  # the word that is its infinitive
    markers: Ints  # the word that is its particle, reflexive or preposition
    nouns: Ints  # a word, or `_NONE`
    starts: Ints
    ends: Ints


@dataclass(frozen=True)
class VerbalMwes:
    """Those among some counted phrases."""

    phrases: Ints  # ascending
    words: list[list[int]]  # as each is cited
    texts: list[str]
    end_of: dict[tuple[int, int], int]  # by a phrase and the start of a sampled occurrence

    def citations(self, of_runs: Iterable[str]) -> Iterator[str]:
        """How every phrase is cited."""
        own = dict(zip(self.phrases.tolist(), self.texts, strict=True))
        return (own.get(phrase, text) for phrase, text in enumerate(of_runs))

    def clear_fragment_signs(self, statistics: Bytes) -> None:
        """These are whole, and what was measured beside them took their words to be adjacent."""
        signs = [not name.startswith(("punctuation", "function_word")) for name in STATISTICS]
        statistics[np.ix_(self.phrases, np.flatnonzero(signs))] = 0

    def ends(self, phrases: Ints, starts: Ints, lengths: Ints) -> Ints:
        """Where sampled occurrences of any phrases end."""
        ends, own = starts + lengths[phrases], np.isin(phrases, self.phrases)
        pairs = zip(phrases[own].tolist(), starts[own].tolist(), strict=True)
        ends[own] = [self.end_of[pair] for pair in pairs]
        return np.asarray(ends)


def with_verbal_mwes(
    counted: Counted, stream: TokenStream, words: WordClasses, language: str, least: int
) -> tuple[Counted, VerbalMwes]:
    """One replaces the run of the same words only if it is commoner: `take-off` is a noun too."""
    if language not in CONJUGATIONS:
        return counted, VerbalMwes(np.empty(0, np.int64), [], [], {})
    found = _frequent(stream, words, language, max(least, _LEAST_COUNT))
    by_key = {_key(cited, words): (cited, spans) for cited, spans in found}
    keys = np.array(sorted(by_key), np.uint64)
    counts = np.array([len(by_key[key][1]) for key in keys.tolist()], np.int64)
    places = np.searchsorted(counted.keys, keys).clip(max=len(counted.keys) - 1)
    is_run = counted.keys[places] == keys
    is_kept = ~is_run | (counts > counted.counts[places])
    keys, counts = keys[is_kept], counts[is_kept]
    cited = [by_key[key][0] for key in keys.tolist()]
    samples = [_spread(by_key[key][1]) for key in keys.tolist()]

    sizes = np.append(np.diff(counted.offsets), np.minimum(counts, _SAMPLES))
    both = Counted(
        np.append(counted.keys, keys),
        np.append(counted.counts, counts),
        np.concatenate([counted.positions, *(spans[:, 0] for spans in samples)]),
        offsets_of(sizes),
    )
    kept = np.delete(np.arange(len(both.keys)), places[is_run & is_kept])
    both = both.only(kept[np.argsort(both.keys[kept], kind="stable")])
    phrases = np.searchsorted(both.keys, keys)
    end_of = {
        (phrase, start): end
        for phrase, spans in zip(phrases.tolist(), samples, strict=True)
        for start, end in spans.tolist()
    }
    texts = [_text(each, words) for each in cited]
    return both, VerbalMwes(phrases, cited, texts, end_of)


def _key(cited: list[int], words: WordClasses) -> int:
    lead = FUNCTION_FIRST * int(words.classes[cited[0]] == FUNCTION)
    return phrase_key(words.lemma_hashes[cited].tolist()) | lead | len(cited)


def _text(cited: list[int], words: WordClasses) -> str:
    """Only the noun, which is the second of three words, keeps any capital."""
    spelled = [words.words[word] for word in cited]
    if len(cited) == 3:
        spelled[1] = words.spellings[cited[1]]
    return " ".join(spelled)


def _spread(spans: Ints) -> Ints:
    size = min(len(spans), _SAMPLES)
    return np.asarray(spans[np.arange(size) * len(spans) // size])


def _frequent(
    stream: TokenStream, words: WordClasses, language: str, least: int
) -> Iterator[tuple[list[int], Ints]]:
    """Each MWE's words as it is cited, and its occurrences' starts and ends. The rarest first."""
    found, flags, is_stranded = _occurrences(stream, words, language, least)
    size = len(words.words)
    _, with_markers = np.unique(found.verbs * size + found.markers, return_inverse=True)
    codes = with_markers * (size + 1) + found.nouns
    order = np.argsort(codes, kind="stable")
    _, firsts, counts = np.unique(codes[order], return_index=True, return_counts=True)
    totals = np.bincount(words.lemma_numbers, words.counts)[words.lemma_numbers]
    spans = np.column_stack([found.starts, found.ends])
    groups = np.flatnonzero(counts >= least)
    for group in groups[np.argsort(counts[groups], kind="stable")].tolist():
        own = order[firsts[group] : firsts[group] + counts[group]]
        verb, marker, noun = (int(column[own[0]]) for column in found[:3])
        if noun != _NONE:
            is_bound = len(own) >= _NOUN_SHARE * totals[noun]
        elif flags[marker] & _REFLEXIVE:
            is_bound = len(own) >= _REFLEXIVE_SHARE * totals[verb]
        else:
            is_bound = not flags[marker] & _PREPOSITION
            is_bound |= is_stranded[own].mean() >= _STRANDED_SHARE
        rest = [marker] if noun == _NONE else [marker, noun]
        if is_bound and RARE not in words.classes[[verb, *rest]]:
            yield [*rest, verb] if language in VERB_LAST else [verb, *rest], spans[own]


def _occurrences(
    stream: TokenStream, words: WordClasses, language: str, least: int
) -> tuple[_Occurrences, Bytes, Flags]:
    """With the words' flags, and whether no object follows each occurrence."""
    number_of = dict(zip(words.words, range(len(words.words)), strict=True))
    flags, infinitives = _word_flags(words, number_of, language, least)
    of_tokens = flags[words.of_token]
    # A German word with a capital is a noun. One after a hyphen is part of another word.
    special = np.flatnonzero(of_tokens & (_VERB | _PARTICLE | _NOUN * (language in VERB_LAST)))
    written = [stream.written[token] for token in special.tolist()]
    is_capitalized = np.array([text[1:2].isupper() for text in written], bool)
    of_tokens[special[is_capitalized]] &= ~np.uint8(_VERB | _PARTICLE)
    if language in VERB_LAST:
        of_tokens[special[~is_capitalized]] &= ~np.uint8(_NOUN)
    of_tokens[special[np.array([text[0] != " " for text in written], bool)]] = 0

    find = _in_clauses if language in VERB_LAST else _after_verbs
    places = np.array(find(stream.ids, of_tokens), np.int64).reshape(-1, 4)
    verbs, markers, nouns, particles = np.where(
        places == _NONE, _NONE, words.of_token[stream.ids[places]]
    ).T.astype(np.int64)
    verbs = infinitives[verbs]
    for at in np.flatnonzero(particles != _NONE).tolist():  # "stellte sich heraus"
        joined = number_of.get(words.words[particles[at]] + words.words[verbs[at]])
        verbs[at] = _NONE if joined is None else infinitives[joined]
    if reflexives := grammar_of(language).reflexives.split():
        markers[flags[markers] & _REFLEXIVE > 0] = number_of.get(reflexives[0], _NONE)
    starts = np.where(places == _NONE, len(stream.ids), places).min(axis=1)
    ends, is_kept = places.max(axis=1) + 1, (verbs != _NONE) & (markers != _NONE)
    found = _Occurrences(*(each[is_kept] for each in (verbs, markers, nouns, starts, ends)))
    following = words.of_token[stream.ids[found.ends]]
    is_punctuation = (flags[following] & _BOUNDARY > 0) & (words.classes[following] == BREAK)
    return found, flags, is_punctuation | (flags[following] & _PREPOSITION > 0)


def _word_flags(
    words: WordClasses, number_of: dict[str, int], language: str, least: int
) -> tuple[Bytes, Ints]:
    """And each verb form's infinitive."""
    grammar, conjugation = grammar_of(language), CONJUGATIONS[language]
    flags = np.where(words.classes == CONTENT, _NOUN, 0).astype(np.uint8)
    infinitives = np.full(len(flags), _NONE)
    finder = VerbFinder(
        conjugation, words.words, words.lemma_hashes, words.counts, lambda w: number_of.get(w, -1)
    )
    for verb in finder.verbs(least):
        if words.words[verb.infinitive] not in conjugation.auxiliaries.split():
            infinitives[[verb.infinitive, *verb.forms]] = verb.infinitive
            is_plain = verb.share >= _MOSTLY_VERB or language in VERB_LAST
            flags[verb.forms + [verb.infinitive] * is_plain] |= _VERB
    # Where verbs come last, only the third person's reflexive is no plain pronoun too.
    reflexives = grammar.reflexives.split()[: 1 if language in VERB_LAST else None]
    classes = {
        _BOUNDARY: [*SENTENCE_ENDS, *",;:)", *grammar.clause_openers.split()],
        _DETERMINER: grammar.determiners.split(),
        _PRONOUN: grammar.pronouns.split(),
        _PREPOSITION: [*grammar.prepositions.split(), *CONTRACTIONS.get(language, ())],
        _PARTICLE: grammar.particles.split(),
        _REFLEXIVE: reflexives,
    }
    for flag, members in classes.items():
        numbers = [number_of[word] for word in members if word in number_of]
        flags[numbers] = flags[numbers] & ~np.uint8(_NOUN | _VERB) | flag
    return flags, infinitives


@kernel
def _after_verbs(ids: Ints, flags: Bytes) -> list[int]:
    """Four positions for each occurrence: of its verb, its marker, and two that are `_NONE`."""
    found = [0][:0]
    for verb in range(1, len(ids) - _MAX_OBJECT_WORDS - 2):
        if not flags[ids[verb]] & _VERB or flags[ids[verb - 1]] & _DETERMINER:
            continue
        for place in range(verb + 1, verb + _MAX_OBJECT_WORDS + 2):
            own, gap = flags[ids[place]], place - verb - 1
            if own & _PARTICLE or (own & _REFLEXIVE and not gap):
                is_near = not gap or (gap == 1 and flags[ids[verb + 1]] & _PRONOUN > 0)
                is_last = flags[ids[place + 1]] & (_BOUNDARY | _PREPOSITION) > 0
                if is_near or is_last:
                    found.extend([verb, place, _NONE, _NONE])
                break
            if own & _VERB or not own & (_NOUN if gap else _NOUN | _DETERMINER | _PRONOUN):
                break
    return found


@kernel
def _in_clauses(ids: Ints, flags: Bytes) -> list[int]:
    """Four positions for each: of its verb, its marker, its noun and the verb's own particle.

    Only clauses with one full verb are read, so that it is plain whose the reflexive is.
    """
    found = [0][:0]
    start, verbs, verb, reflexive = 0, 0, _NONE, _NONE
    for place in range(len(ids)):
        own = flags[ids[place]]
        if own & _VERB:
            verbs, verb = verbs + 1, place
        elif own & _REFLEXIVE:
            reflexive = place
        elif own & _BOUNDARY:
            if verbs == 1 and place - start <= _MAX_CLAUSE_WORDS:
                last = place - 1
                particle = last if flags[ids[last]] & _PARTICLE else _NONE
                if reflexive != _NONE:
                    found.extend([verb, reflexive, _NONE, particle])
                # The noun ends the clause, or stands before its verb and any "zu".
                noun = last if flags[ids[last]] & _NOUN else verb - 1
                noun -= flags[ids[noun]] & _PARTICLE > 0
                is_noun = particle == _NONE and noun > start and flags[ids[noun]] & _NOUN > 0
                if is_noun and flags[ids[noun - 1]] & _PREPOSITION:
                    found.extend([verb, noun - 1, noun, _NONE])
            start, verbs, reflexive = place + 1, 0, _NONE
    return found
