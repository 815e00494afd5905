"""A language's verbs and verbal phrases, as candidates."""

from functools import cached_property

import numpy as np

from mwealign.kernels.arrays import Floats, Ints, normalize
from mwealign.phrases.statistics import STATISTICS
from mwealign.phrases.verbs import Verb
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import JOINT
from mwealign.translate.verbal.reading import Reader

_LEAST_COUNT, _LEAST_SHARE, _MOST_VERBS, _COMMON_VERBS = 10, 0.02, 8000, 1500
_MAX_WORDS, _MOSTLY = 4, 0.5
_REFLEXIVE_SHARE, _PARTICLE_SHARE, _COMMON_COUNT = 0.1, 0.01, 100  # of a verb's occurrences
_ATTACHMENTS = 0.03, 0.1  # a phrase's least share of its rarest word: with a light verb, or not


class Inventory:
    """Its items are the `verbs`, the commonest first, and then phrases that have one of them."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.table = reader, reader.table

    @cached_property
    def verbs(self) -> list[Verb]:
        found = [v for v in self.reader.finder.verbs(_LEAST_COUNT) if v.share >= _LEAST_SHARE]
        inflections = {form for verb in found for form in verb.forms}
        found = [v for v in found if v.infinitive not in inflections and v.uses >= _LEAST_COUNT]
        return sorted(found, key=lambda verb: -verb.uses)[:_MOST_VERBS]

    @cached_property
    def infinitives(self) -> Ints:
        return np.array([verb.infinitive for verb in self.verbs], np.int64)

    @cached_property
    def shares(self) -> Floats:
        return np.array([verb.share for verb in self.verbs], np.float32)

    @cached_property
    def _common(self) -> Floats:
        return self._means(self.verbs[:_COMMON_VERBS])

    def _means(self, verbs: list[Verb]) -> Floats:
        vectors = np.array([self.reader.vector(verb) for verb in verbs], np.float32)
        return vectors.reshape(len(verbs), self.table.basis.shape[1])

    @cached_property
    def _centre(self) -> Floats:
        return np.asarray(self._common.sum(axis=0) / np.float32(max(len(self._common), 1)))

    def centred(self, vectors: Floats) -> Floats:
        """Without what all verbs share, which says nothing of their meaning. Zeros stay."""
        return normalize(vectors - self._centre * vectors.any(axis=1, keepdims=True))

    @cached_property
    def common_vectors(self) -> Floats:
        return self.centred(self._common)

    @cached_property
    def _phrases(self) -> tuple[Ints, Ints]:
        """Their entries, and their verbs' numbers."""
        table, reader = self.table, self.reader
        numbers = np.full(len(table.keys), ABSENT)
        for number, verb in enumerate(self.verbs):
            if table.keys[verb.infinitive] not in reader.conjugation.auxiliaries.split():
                numbers[[verb.infinitive, *verb.forms]] = number
        entries = np.flatnonzero((table.lengths > 1) & (table.lengths <= _MAX_WORDS))
        words = table.entry.words[:][entries]
        heads, ends = words[:, 0], words[np.arange(len(words)), table.lengths[entries] - 1]
        heads, ends = (ends, heads) if reader.is_verb_last else (heads, ends)
        kept = numbers[heads] != ABSENT
        entries, words, heads, ends = entries[kept], words[kept], heads[kept], ends[kept]
        verbs, is_pair = numbers[heads], table.lengths[entries] == 2

        counts, is_other = (
            table.entry.counts[entries],
            (words != ABSENT) & (words != heads[:, None]),
        )
        of_verbs = counts / table.entry.counts[table.word.entries[self.infinitives[verbs]]]
        shares = dict(zip(STATISTICS, table.entry.statistics[entries].T / 255, strict=True))

        is_marked = (ends == table.row_of(reader.reflexive)) & (of_verbs >= _REFLEXIVE_SHARE)
        if not reader.is_verb_last:
            is_common = (of_verbs >= _PARTICLE_SHARE) | (counts >= _COMMON_COUNT)
            is_marked |= reader.is_in(ends, "particles") & is_common

        is_content = is_other & ~table.word.is_function[words]
        rarest = np.where(is_content, table.word.counts[words], table.tokens).min(axis=1)
        is_light = reader.is_in(self.infinitives[verbs], "light_verbs")
        is_bound = counts >= np.where(is_light, *_ATTACHMENTS) * rarest
        # Elsewhere the verb may be a participle or a noun: `advanced level`, `water supply`.
        is_bound &= is_light | (heads == self.infinitives[verbs]) & (self.shares[verbs] >= _MOSTLY)
        is_bound &= (counts >= _LEAST_COUNT / 2) & (shares["same_word_before"] < _MOSTLY)
        is_bound &= ~table.word.is_function[ends] | reader.is_in(ends, "prepositions")
        is_bound &= ~(reader.is_in(words, "reflexives") | reader.is_in(words, "pronouns")).any(
            axis=1
        )
        if reader.is_verb_last:  # "Anspruch nehmen" lacks its "in", and "zu" is the verb's own
            is_bound &= shares["same_function_word_before"] < _MOSTLY
            before = words[np.arange(len(words)), table.lengths[entries] - 2]
            is_bound &= ~reader.is_in(before, "prepositions") & (numbers[before] == ABSENT)
        kept = ((is_marked & is_pair) | is_bound) & (shares["last_capitalized"] < _MOSTLY)
        return entries[kept], verbs[kept]

    @cached_property
    def rows(self) -> Ints:
        return np.append(self.infinitives, np.full(len(self._phrases[0]), ABSENT))

    @cached_property
    def entries(self) -> Ints:
        return np.append(self.table.word.entries[self.infinitives], self._phrases[0])

    @cached_property
    def heads(self) -> Ints:
        """Each item's verb, which is an item too."""
        return np.append(np.arange(len(self.verbs)), self._phrases[1])

    @cached_property
    def vectors(self) -> Floats:
        """A phrase has its verb's vector in place of that of the form that it is stored with."""
        table, (entries, heads) = self.table, self._phrases
        verbs = np.concatenate([self._common, self._means(self.verbs[_COMMON_VERBS:])])
        words = table.entry.words[entries]
        stored = words[
            np.arange(len(words)), (table.lengths[entries] - 1) * self.reader.is_verb_last
        ]
        change = (verbs[heads] - table.word_vectors(stored)) / np.float32(2)
        return self.centred(np.concatenate([verbs, normalize(table.vectors[entries] + change)]))

    @cached_property
    def analyses(self) -> Ints:
        """By item: its plain verb, which is an item too, and the row of its particle or `ABSENT`."""
        table, (entries, heads) = self.table, self._phrases
        numbers = dict(zip(self.infinitives.tolist(), range(len(self.verbs)), strict=True))
        split = map(self.reader.split, self.infinitives.tolist())
        own = [(numbers.get(verb, n), particle) for n, (verb, particle) in enumerate(split)]
        seconds = table.entry.words[entries][:, 1]
        particles = np.where(self.reader.is_in(seconds, "particles"), seconds, ABSENT)
        return np.vstack([np.reshape(own, (-1, 2)), np.column_stack([heads, particles])]).astype(
            int
        )

    def citation(self, item: int) -> tuple[str, str]:
        """Its key and its text, with the verb as an infinitive."""
        table, verb = self.table, self.table.keys[self.infinitives[self.heads[item]]]
        if item < len(self.verbs):
            return verb, verb
        entry, head = int(self.entries[item]), -self.reader.is_verb_last
        words = list(filter(None, table.keys[table.entry.words[np.array([entry])][0]]))
        written = table.spelling(ABSENT, entry).replace("-", " ").split()
        # A capital at the start of a title is not the phrase's own, but that of a German noun is.
        written = written if self.reader.is_verb_last else [each.lower() for each in written]
        if words[0] in self.reader.classes["prepositions"] | self.reader.classes["reflexives"]:
            written[0] = words[0]
        words[head] = written[head] = verb
        return JOINT.join(words), " ".join(written)
