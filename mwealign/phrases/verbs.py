"""Which words are verbs, as their inflections show without a tagger."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mwealign.kernels.arrays import Ints
from mwealign.phrases.counting import run_starts
from mwealign.phrases.keys import lemma_hash
from mwealign.text.function_words import grammar_of

_GERMAN_PARTICLES = sorted(grammar_of("de").particles.split(), key=len, reverse=True)
_GERMAN_PARTS = re.compile(f"({'|'.join(_GERMAN_PARTICLES)}|)(.{{2,}}?)(e?n)")
_GERMAN_WITHOUT_GE = re.compile("(be|emp|ent|er|ge|miss|über|ver|zer)...|.*ier$")


def _english_gerunds(verb: str) -> list[str]:
    stems = {verb, verb + verb[-1], verb.removesuffix("e") if len(verb) > 2 else verb}
    return [f"{stem}ing" for stem in sorted(stems)]


def _german_participles(verb: str) -> list[str]:
    """And the infinitive with `zu` inside."""
    if not (parts := _GERMAN_PARTS.fullmatch(verb)):
        return []
    particle, stem, ending = parts.groups()
    start = particle + ("" if _GERMAN_WITHOUT_GE.match(stem) else "ge") + stem
    forms = [f"{start}t", f"{start}et", start + ending, f"{verb}den"]
    return forms + [f"{particle}zu{stem}{ending}"] * bool(particle)


class Conjugation(NamedTuple):
    """The first three are patterns of a word's end."""

    infinitive: re.Pattern[str]
    telltale: re.Pattern[str]  # of inflections that only a verb has
    nominal: re.Pattern[str]  # of inflections that a noun or an adjective may have too
    auxiliaries: str
    # Forms that are often nouns or adjectives, and so have lemmas of their own:
    participles: Callable[[str], list[str]] = lambda _: []
    gerunds: Callable[[str], list[str]] = lambda _: []  # these show a verb, but not its meaning


def _endings(*patterns: str) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    infinitive, telltale, nominal = (re.compile(f"(?:{each})$") for each in patterns)
    return infinitive, telltale, nominal


CONJUGATIONS = {
    "en": Conjugation(
        *_endings("", "ed|ing", "[^a]s|er|est"), "be have do will can may", gerunds=_english_gerunds
    ),
    "de": Conjugation(
        *_endings("[elr]n|tun|sein", "te?", "ns|ne[mnrs]"),
        "sein haben werden können müssen sollen wollen",
        participles=_german_participles,
    ),
    "es": Conjugation(*_endings("[aeií]r", "ndo|[ai]do|ó", "res"), "ser estar haber poder deber"),
}


class Verb(NamedTuple):
    """Its words are given by their numbers."""

    infinitive: int
    forms: list[int]  # the inflections that are not also a noun's
    uses: int  # the occurrences of those
    share: float  # that they have of the lemma's occurrences; low for `water`


@dataclass(frozen=True)
class VerbFinder:
    """The sequences are by word."""

    conjugation: Conjugation
    words: Sequence[str] | np.ndarray
    lemma_hashes: np.ndarray
    counts: Ints
    number_of: Callable[[str], int]  # negative for no word

    def with_lemma_of(self, word: int) -> list[int]:
        return list(np.flatnonzero(self.lemma_hashes == self.lemma_hashes[word]).tolist())

    def verb_of(self, word: int) -> Verb | None:
        """The verb of which it is some form."""
        return self._verb(self.with_lemma_of(word))

    def verbs(self, least: int) -> Iterator[Verb]:
        """All whose lemmas occur that often."""
        order = np.argsort(self.lemma_hashes, kind="stable")
        starts = run_starts(self.lemma_hashes[order])
        bounds = np.column_stack([starts, np.append(starts[1:], len(order))])
        numbers = order.tolist()
        for start, end in bounds[np.add.reduceat(self.counts[order], starts) >= least].tolist():
            if verb := self._verb(numbers[start:end]):
                yield verb

    def _verb(self, numbers: list[int]) -> Verb | None:
        words, counts, grammar = self.words, self.counts, self.conjugation
        possible = [n for n in numbers if grammar.infinitive.search(words[n][-4:])]
        if not possible:
            return None
        # A lemma that no word spells is mostly the lemmatiser's mistake.
        own = int(self.lemma_hashes[numbers[0]])
        spelled = [n for n in numbers if lemma_hash(words[n]) == own]
        lemma = min(spelled or possible, key=lambda n: len(words[n]))
        if lemma not in possible:
            return None
        participles, gerunds = (
            [n for n in map(self.number_of, spell(words[lemma])) if n >= 0 and n not in numbers]
            for spell in (grammar.participles, grammar.gerunds)
        )
        forms = [n for n in numbers if n != lemma and not grammar.nominal.search(words[n])]
        is_told = spelled and any(grammar.telltale.search(words[n]) for n in forms)
        if not (participles or gerunds or is_told):
            return None
        uses = int(counts[forms + participles + gerunds].sum())
        total = int(counts[numbers + participles + gerunds].sum())
        return Verb(lemma, forms + participles, uses, uses / max(total, 1))
