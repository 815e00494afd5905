"""From a lexicon's verbal entries to the ways that they may be spread over a clause."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from mwealign.corpus.sidecar import Tokenization
from mwealign.text.function_words import GRAMMARS, VERB_LAST, grammar_of
from mwealign.text.spelling import JOINT

_SHORTEST_CONTENT_WORD = 4  # the only cue to one, in a language without lists of function words


class Gap(Enum):
    """What may stand before a word. None crosses punctuation or the start of a clause."""

    NONE = auto()
    ONE = auto()
    MODIFIERS = auto()  # made [a big] adjustment
    OBJECT = auto()  # gave [the plan] up
    PHRASE = auto()  # lost [her] head; took [it] into account
    CLAUSE = auto()  # spielt [dabei eine große] Rolle


LENGTHS = {
    Gap.NONE: range(1),
    Gap.ONE: range(2),
    Gap.MODIFIERS: range(4),
    Gap.OBJECT: range(1, 5),
    Gap.PHRASE: range(5),
    Gap.CLAUSE: range(13),
}


class PatternWord(NamedTuple):
    """A word of a pattern, the gap that may precede it, and whether its lemma may match."""

    word: str
    gap: Gap = Gap.NONE
    inflects: bool = False
    is_verb: bool = False


class Pattern(NamedTuple):
    """One order in which an entry's words may occur."""

    entry: str
    steps: tuple[PatternWord, ...]


def patterns_of(tokenization: Tokenization) -> list[Pattern]:
    """The gapped patterns of all entries that are verbal, or may be."""
    speller, builder = tokenization.speller(), _Builder(tokenization.language)
    patterns: dict[Pattern, None] = {}
    for spelling, pos in tokenization.lexicon.items():
        if "v" in pos or not pos:
            words = speller.words(spelling)
            for steps in builder.ways(words, known_verbal=bool(pos)):
                if len(steps) > 1:
                    patterns[Pattern(JOINT.join(words), tuple(steps))] = None
    return list(patterns)


class _Builder:
    def __init__(self, language: str) -> None:
        grammar = grammar_of(language)
        self._has_grammar, self._verb_last = language in GRAMMARS, language in VERB_LAST
        self._separable, self._reflexives = grammar.separable, grammar.reflexives.split()
        self._indefinite = set(grammar.indefinite.split())
        self._placeholders = set(grammar.placeholders.split())
        self._particles = set(grammar.particles.split())
        self._prepositions = set(grammar.prepositions.split())
        self._light = set(grammar.light_verbs.split())
        self._closed = self._particles | self._prepositions | {*grammar.determiners.split()}

    def ways(self, words: Sequence[str], known_verbal: bool) -> Iterator[list[PatternWord]]:
        """The patterns of one entry; none unless it is `known_verbal` or looks verbal."""
        words = JOINT.join(words).replace(f"{JOINT}'s", "'s").split(JOINT)
        verb, rest = (words[-1], words[:-1]) if self._verb_last else (words[0], words[1:])
        reflexive = self._reflexives[0] if self._reflexives else None
        if not rest or verb in self._closed | self._placeholders:
            return
        if not (
            known_verbal
            or verb in self._light
            or reflexive in rest
            or self._placeholders.intersection(rest)
            or (len(rest) == 1 and rest[0] in self._particles)
        ):
            return
        for pronoun in self._reflexives if reflexive in rest else [""]:
            spelled = [pronoun if word == reflexive else word for word in rest]
            if tail := self._steps(spelled, verb in self._light):
                head = PatternWord(verb, inflects=True, is_verb=True)
                yield from (self._last if self._verb_last else self._first)(head, tail)

    def _steps(self, words: list[str], light: bool) -> list[PatternWord]:
        """The words beside the verb. Placeholders and a light verb's article become gaps."""
        steps, gap = [], Gap.NONE
        for word in words:
            if word in self._placeholders:
                gap = Gap.PHRASE
            elif light and word in self._indefinite:
                gap = Gap.MODIFIERS if gap is Gap.NONE else gap
            else:
                first, *clitic = word.replace("'s", " 's").split()
                steps += [PatternWord(first, gap, gap is not Gap.NONE), *map(PatternWord, clitic)]
                gap = Gap.NONE
        return steps

    def _first(self, verb: PatternWord, tail: list[PatternWord]) -> Iterator[list[PatternWord]]:
        """The patterns of an entry that is cited with its verb first."""
        word, gap = tail[0].word, tail[0].gap
        if gap is not Gap.NONE or word in self._reflexives:
            opening = tail[0]
        elif word in self._particles and len(tail) == 1:
            opening = PatternWord(word, Gap.OBJECT)
        elif word in self._prepositions and tail[-1].word not in self._closed:
            opening = PatternWord(word, Gap.PHRASE)
        elif verb.word in self._light and word not in self._closed:
            opening = PatternWord(word, Gap.MODIFIERS, inflects=True)
        elif not self._has_grammar and len(word) >= _SHORTEST_CONTENT_WORD:
            opening = PatternWord(word, Gap.ONE)
        else:
            opening = tail[0]
        if any(step.gap is not Gap.NONE for step in (opening, *tail)) or word in self._reflexives:
            yield [verb, opening, *tail[1:]]

    def _last(self, verb: PatternWord, tail: list[PatternWord]) -> Iterator[list[PatternWord]]:
        """The patterns of an entry that is cited with its verb last, as in German."""
        only_reflexive = len(tail) == 1 and tail[0].word in self._reflexives
        if tail[0].word in self._reflexives and not only_reflexive:
            tail = [tail[0], tail[1]._replace(gap=Gap.CLAUSE), *tail[2:]]
        yield [*tail, verb._replace(gap=Gap.CLAUSE if only_reflexive else Gap.ONE)]
        if self._separable:
            near = tail[0].word in self._reflexives
            yield [verb, tail[0]._replace(gap=Gap.MODIFIERS if near else Gap.CLAUSE), *tail[1:]]
