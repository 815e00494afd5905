"""Reading an expression as a verb with other words, and the evidence that it is one."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mwealign.kernels.arrays import Flags, Floats, Ints, normalize, offsets_of
from mwealign.phrases.statistics import STATISTICS
from mwealign.phrases.verbs import CONJUGATIONS, Verb, VerbFinder
from mwealign.space.phrases import PhraseTable
from mwealign.space.vocabulary import ABSENT
from mwealign.text.function_words import VERB_LAST, grammar_of
from mwealign.text.languages import CONTRACTIONS
from mwealign.text.spelling import JOINT
from mwealign.translate.features import Features

_CLASSES = "particles", "prepositions", "determiners", "reflexives", "pronouns", "placeholders"
_MOSTLY_VERB = 0.3  # as a `Verb.share`
_INFINITIVE_MARKERS = {"en": "to"}


class Reading(NamedTuple):
    verb: Verb
    words: list[str]
    head: int  # the verb's place among them

    def inflected(self, form: str) -> str:
        """Its key, with that form of its verb."""
        return JOINT.join([*self.words[: self.head], form, *self.words[self.head + 1 :]])


class Reader:
    """For one language, whose conjugation must be known."""

    def __init__(self, table: PhraseTable) -> None:
        language, grammar = table.tokenization.language, grammar_of(table.tokenization.language)
        self.table, self.is_verb_last = table, language in VERB_LAST
        self.classes = {n: set(getattr(grammar, n).split()) for n in (*_CLASSES, "light_verbs")}
        self.classes["prepositions"] |= set(CONTRACTIONS.get(language, ()))
        self.conjugation, self._marker = CONJUGATIONS[language], _INFINITIVE_MARKERS.get(language)
        self.reflexive = grammar.reflexives.partition(" ")[0]  # as it is cited
        self._prefixes = sorted(grammar.particles.split() * grammar.separable, key=len)[::-1]
        self._verbs: dict[int, Verb | None] = {}

    @cached_property
    def finder(self) -> VerbFinder:
        """By the vocabulary's counts too, since a small corpus shows few of a verb's forms."""
        table, general = self.table, self.table.side.vocabulary.estimated_counts.astype(np.int64)
        counts = table.word.counts + np.pad(general, (0, len(table.new_words)))
        return VerbFinder(
            self.conjugation, table.keys, table.word.lemma_hashes, counts, table.row_of
        )

    def read(self, key: str) -> Reading | None:
        """None unless it has a verb where a dictionary would put that.

        The verb may be inflected only beside a particle or reflexive: `given name` has none.
        """
        words = key.split(JOINT)
        words = words[1:] if words[0] == self._marker and len(words) > 1 else words
        head = len(words) - 1 if self.is_verb_last else 0
        if self.is_verb_last and head and words[head] in self.classes["prepositions"]:
            head -= 1
        if (row := self.table.row_of(words[head])) == ABSENT:
            return None
        if len(words) == 1 and self._is_capitalized(row):
            return None
        markers = self.classes["particles"] | self.classes["reflexives"]
        is_marked, verb = len(words) == 2 and words[1 - head] in markers, self.verb_of(row)
        if verb is None:  # the corpus may have too few of its forms
            is_possible = is_marked and self.conjugation.infinitive.search(words[head])
            return Reading(Verb(row, [], 0, 0), words, head) if is_possible else None
        is_gerund = words[head] in self.conjugation.gerunds(self.table.keys[verb.infinitive])
        is_cited = row == verb.infinitive or (is_marked and not is_gerund)
        return Reading(verb, words, head) if is_cited else None

    def verb_of(self, row: int) -> Verb | None:
        if row not in self._verbs:
            self._verbs[row] = self.finder.verb_of(row)
        return self._verbs[row]

    def split(self, verb: int) -> tuple[int, int]:
        """The rows of `geben` and `auf` for `aufgeben`; its own and `ABSENT` for a plain verb."""
        word, row_of = self.table.keys[verb], self.table.row_of
        for prefix in filter(word.startswith, self._prefixes):
            if len(plain := word.removeprefix(prefix)) > 2 and row_of(plain) != ABSENT:
                return row_of(plain), row_of(prefix)
        return verb, ABSENT

    def is_in(self, rows: Ints, name: str) -> Flags:
        """Which words are of a closed class."""
        members = [row for row in map(self.table.row_of, self.classes[name]) if row != ABSENT]
        return np.isin(rows, members)

    def is_mostly_verb(self, word: str) -> bool:
        """Whether this very form is. A participle with a lemma of its own goes by its ending."""
        if (row := self.table.row_of(word)) == ABSENT or self._is_capitalized(row):
            return False
        if not (verb := self.verb_of(row)):
            return self.conjugation.telltale.search(word) is not None
        is_auxiliary = self.table.keys[verb.infinitive] in self.conjugation.auxiliaries.split()
        return not is_auxiliary and (row in verb.forms or verb.share >= _MOSTLY_VERB)

    def _is_capitalized(self, row: int) -> bool:
        return self.table.spelling(row, ABSENT)[:1].isupper()

    def vectors(self, verbs: Sequence[Verb]) -> Floats:
        """The mean of each one's forms. An infinitive counts for little if it is mostly a noun."""
        rows = np.array([row for v in verbs for row in (v.infinitive, *v.forms)], np.int64)
        firsts = offsets_of(np.array([len(verb.forms) + 1 for verb in verbs]))[:-1]
        counts = self.finder.counts[rows].astype(np.float32)
        uses, shares = np.array([(verb.uses, verb.share) for verb in verbs]).T
        counts[firsts] = np.minimum(counts[firsts], uses) * (2 * shares).clip(max=1) + 1
        return self.means(rows, counts, firsts)

    def means(self, rows: Ints, counts: np.ndarray, firsts: Ints) -> Floats:
        """Of each run of rows, the commoner weighing more."""
        weights = np.sqrt(counts, dtype=np.float32)[:, None]
        return normalize(np.add.reduceat(weights * self.table.word_vectors(rows), firsts))

    def evidence(self, readings: list[Reading], entries: Ints) -> Features:
        """What tells `take place` from `set theory`. `entries` are the whole expressions'."""
        table = self.table
        facts = [self._facts(reading) for reading in readings]
        evidence = {name: np.array([each[name] for each in facts], np.float32) for name in facts[0]}
        of_verbs = table.word.entries[[reading.verb.infinitive for reading in readings]]
        for prefix, own in (("verb", of_verbs), ("whole", entries)):
            shares = table.entry.statistics[own] * (own != ABSENT)[:, None] / np.float32(255)
            evidence |= {f"{prefix}_{n}": s for n, s in zip(STATISTICS, shares.T, strict=True)}
        return evidence | {"seen": (entries != ABSENT).astype(np.float32)}

    def _facts(self, reading: Reading) -> dict[str, float]:
        """`beside` is the word next to the verb, and `far` the one at the other end."""
        verb, words, head = reading
        others = words[:head][::-1] + words[head + 1 :]
        facts: dict[str, float] = {
            "share": verb.share,
            "log_share": np.log(verb.share + 0.01),
            "verb_last": self.is_verb_last,
            "light": self.table.keys[verb.infinitive] in self.classes["light_verbs"],
            "words": min(len(others), 3),
        }
        for name, word in (("beside", others[0]), ("far", others[-1])):
            row = self.table.row_of(word)
            facts |= {f"{name}_{each}": word in self.classes[each] for each in _CLASSES}
            facts[f"{name}_function"] = row != ABSENT and self.table.word.is_function[row]
            facts[f"{name}_inflected"] = row != ABSENT and self.table.word.inflected[row]
        return facts
