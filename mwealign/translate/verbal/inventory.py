"""A language's verbs and verbal phrases, as candidates."""

from functools import cached_property
from typing import Any

import numpy as np

from mwealign.kernels.arrays import Floats, Ints, normalize
from mwealign.phrases.keys import MAX_WORDS
from mwealign.phrases.statistics import STATISTICS
from mwealign.phrases.verbs import Verb
from mwealign.space.phrases import trust
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import JOINT
from mwealign.translate.verbal.reading import Reader

_LEAST_COUNT, _LEAST_SHARE, _MOST_VERBS, _COMMON_VERBS = 10, 0.02, 8000, 1500
_REST_WEIGHT, _CONTEXT_WEIGHT, _TRAINED_WEIGHT = 0.7, 0.8, 2.5  # in a phrase's vector
_LONGEST, _MOSTLY = 4, 0.5
_REFLEXIVE_SHARE, _PARTICLE_SHARE, _COMMON_COUNT = 0.04, 0.01, 100  # of a verb's occurrences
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
    def _means(self) -> Floats:
        return self.reader.vectors(self.verbs)

    @cached_property
    def _common(self) -> Floats:
        return self._means[:_COMMON_VERBS]

    @cached_property
    def _centre(self) -> Floats:
        return np.asarray(self._common.mean(axis=0))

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
        entries = np.flatnonzero((table.lengths > 1) & (table.lengths <= _LONGEST))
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
        is_bound &= shares["same_word_after"] < _MOSTLY
        is_bound &= ~table.word.is_function[ends] | reader.is_in(ends, "prepositions")
        is_bound &= ~(reader.is_in(words, "reflexives") | reader.is_in(words, "pronouns")).any(
            axis=1
        )
        if reader.is_verb_last:  # "Anspruch nehmen" lacks its "in", and "zu" is the verb's own
            is_bound &= shares["same_function_word_before"] < _MOSTLY
            before = words[np.arange(len(words)), table.lengths[entries] - 2]
            is_bound &= ~reader.is_in(before, "prepositions") & (numbers[before] == ABSENT)
        kept = ((is_marked & is_pair) | is_bound) & (shares["last_capitalized"] < _MOSTLY)
        entries, verbs, counts = entries[kept], verbs[kept], counts[kept]
        # A participle with a lemma of its own makes a second entry of the same phrase.
        lemmas = np.where(is_other[kept], table.word.lemma_hashes[words[kept]], np.uint64(0))
        order = np.argsort(-counts, kind="stable")
        same = np.column_stack([verbs.astype(np.uint64), lemmas])[order]
        firsts = np.sort(order[np.unique(same, axis=0, return_index=True)[1]])
        return entries[firsts], verbs[firsts]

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
        """A phrase goes by its use as far as that is known, since many are idioms."""
        table, (entries, heads) = self.table, self._phrases
        words: Any = table.entry.words[entries]
        words = np.where(words == ABSENT, self.infinitives[heads, None], words)
        is_other = np.arange(MAX_WORDS) < table.lengths[entries, None]
        is_other[np.arange(len(words)), (table.lengths[entries] - 1) * self.reader.is_verb_last] = 0
        weights = table.word.weights[words] * (is_other & ~self.reader.is_in(words, "reflexives"))
        literal = np.einsum(
            "pw,pwd->pd",
            weights,
            table.word_vectors(words.ravel()).reshape(*words.shape, self._means.shape[1]),
        )
        vectors = self.centred(normalize(_REST_WEIGHT * literal + self._means[heads]))
        contexts = self.centred(table.contexts(entries) @ table.basis)
        vectors += contexts * trust(table.entry.counts[entries])[:, None] * _CONTEXT_WEIGHT

        rows = np.flatnonzero(np.isin(table.word.entries, entries))  # of merged inflections
        rows = rows[np.argsort(table.word.entries[rows], kind="stable")]
        merged, firsts = np.unique(table.word.entries[rows], return_index=True)
        if len(rows):
            counts = self.reader.finder.counts[rows]
            trained = self.centred(self.reader.means(rows, counts, firsts))
            trusted = trust(np.add.reduceat(counts, firsts))[:, None]
            vectors[np.searchsorted(entries, merged)] += trained * trusted * _TRAINED_WEIGHT
        return np.concatenate([self.centred(self._means), normalize(vectors)])

    @cached_property
    def analyses(self) -> Ints:
        """By item: its plain verb, as an item, and its particle's row or `ABSENT`."""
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
