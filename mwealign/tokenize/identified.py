"""The MWEs that an identifier, or a corpus's own annotation, marks in a block of text."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from mwealign.corpus.blocks import Block
from mwealign.corpus.cupt import Mention, annotation_of, lemma_multiset
from mwealign.corpus.sentence import Sentence, is_verb, written_words
from mwealign.errors import MwealignError
from mwealign.identify.identifier import Identifier
from mwealign.kernels.arrays import Ints, offsets_of
from mwealign.lexicon.usages import nonverbal_citation, nonverbal_class
from mwealign.settings.choices import Form
from mwealign.settings.shared import StrPath
from mwealign.settings.stages import TokenizeSettings
from mwealign.text.function_words import VERB_LAST, grammar_of
from mwealign.text.lemmas import lemmatizer, unchanged
from mwealign.text.sorted_lemmas import sorted_lemma_token
from mwealign.text.spelling import JOINT, Speller, as_one_token
from mwealign.text.string_table import StringTable
from mwealign.tokenize.encoding import Tokens
from mwealign.tokenize.occurrences import Occurrences

GOLD = "gold"

_SENTENCE_ENDS = frozenset("\n.!?。！？।؟")


class IdentifiedMwes:
    """Finds MWEs by a stored identifier or, if `source` is `gold`, by a corpus's annotation."""

    def __init__(self, source: StrPath, speller: Speller, settings: TokenizeSettings) -> None:
        self._identifier = None if source == GOLD else Identifier.load(source)
        self.has_tagger = bool(self._identifier and self._identifier.tagger)
        self._speller, self._settings = speller, settings
        grammar = grammar_of(speller.language)
        self._prefixes = grammar.particles.split() if grammar.separable else []

    def find(
        self, block: Block, tokens: Tokens, table: StringTable
    ) -> tuple[Occurrences, list[str]]:
        """The occurrences, which may share words, and each one's token."""
        if block.sentences:
            sentences, offsets = block.sentences, _token_offsets(block.sentences, tokens)
        elif self._identifier:
            sentences = self._cut(table.strings(tokens.ids))
            offsets = np.arange(len(tokens.ids) + 1)
        else:
            raise MwealignError(f"--identifier {GOLD} needs a corpus in the CUPT format")
        identified = self._identifier and self._identifier.find(sentences)

        found, spellings, first = [], list[str](), 0
        for sentence, mentions in zip(
            sentences, identified or map(annotation_of, sentences), strict=True
        ):
            for mention in dict.fromkeys(mentions):
                words = [first + place for place in mention.places]
                if positions := [p for w in words for p in range(offsets[w], offsets[w + 1])]:
                    found.append((len(spellings), positions))
                    spellings.append(self._token(sentence, mention))
            first += len(sentence) + bool(block.sentences)
        return Occurrences.of(found), spellings

    def _cut(self, words: list[str]) -> list[Sentence]:
        """Cut raw text's tokens into sentences, with context-free lemmas."""
        lemmatize = cache((self._settings.lemmas and lemmatizer(self._speller)) or unchanged)
        ends = [place + 1 for place, word in enumerate(words) if word in _SENTENCE_ENDS]
        stretches = (words[start:end] for start, end in pairwise([0, *ends, len(words)]))
        return [Sentence.bare(forms, list(map(lemmatize, forms))) for forms in stretches if forms]

    def _token(self, sentence: Sentence, mention: Mention) -> str:
        normalize = self._speller.normalize
        lemmas = [as_one_token(normalize(sentence.lemmas[p])) or JOINT for p in mention.places]
        if self._settings.form is Form.SORTED_LEMMAS:
            return sorted_lemma_token(lemmas, mention.category * self._settings.categories)
        if pos := nonverbal_class(mention.category):
            forms = tuple(as_one_token(normalize(sentence.forms[p])) for p in mention.places)
            tags, language = [sentence.tags[p] for p in mention.places], self._speller.language
            cited = nonverbal_citation([forms], tuple(lemmas), tags, pos, language)
            return JOINT.join(word or JOINT for word in cited)
        # The citation form: the verb where the language's dictionaries put it.
        verb = lemmas.pop(next(self._verbs(sentence, mention), 0))
        if len(lemmas) == 1 and lemmas[0] in self._prefixes:
            return verb if verb.startswith(lemmas[0]) else lemmas[0] + verb
        return JOINT.join(
            [*lemmas, verb] if self._speller.language in VERB_LAST else [verb, *lemmas]
        )

    def _verbs(self, sentence: Sentence, mention: Mention) -> Iterator[int]:
        """The indices, within the mention, of the words that may be its verb."""
        key = lemma_multiset(sentence, mention)
        known = self._identifier and self._identifier.seen.known.get(key)
        for index, place in enumerate(mention.places):
            if is_verb(sentence.tags[place]) or (
                known and known.verb == sentence.lemmas[place].lower()
            ):
                yield index


def _token_offsets(sentences: Sequence[Sentence], tokens: Tokens) -> Ints:
    """Where each word's tokens start, a sentence's end counting as a word."""
    strings = []
    for sentence in sentences:
        written = map(written_words, sentence.forms, sentence.column("LEMMA"), strict=True)
        strings += [*(len(forms) for forms, _ in written), 1]
    return offsets_of(tokens.lengths[tokens.strings])[offsets_of(np.array(strings))]
