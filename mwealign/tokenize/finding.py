"""All the ways to find a lexicon's entries, in order of precedence."""

from collections.abc import Iterator

from mwealign.corpus.sidecar import Tokenization
from mwealign.text.function_words import grammar_of
from mwealign.text.lemmas import word_list
from mwealign.text.string_table import StringTable
from mwealign.tokenize.encoding import Tokens
from mwealign.tokenize.gapped.classes import Classifier, closed_classes
from mwealign.tokenize.gapped.patterns import patterns_of
from mwealign.tokenize.gapped.search import GappedMatcher
from mwealign.tokenize.gapped.separable import separated_verbs
from mwealign.tokenize.matcher import Matcher
from mwealign.tokenize.occurrences import Occurrences
from mwealign.tokenize.prefilter import Prefilter


def gap_words(tokenization: Tokenization) -> list[str]:
    """The further words that a matcher must know if entries are to be found across gaps."""
    words = [word for words in closed_classes(tokenization.language).values() for word in words]
    return words + [step.word for pattern in patterns_of(tokenization) for step in pattern.steps]


class EntryFinder:
    """Runs the contiguous matcher and, for a `gapped` lexicon, the matchers that cross gaps."""

    def __init__(self, matcher: Matcher, prefilter: Prefilter, gapped: Tokenization | None) -> None:
        self.matcher, self.prefilter, language = matcher, prefilter, matcher.speller.language
        patterns = patterns_of(gapped) if gapped else []
        self._classifier = Classifier(language, matcher) if gapped else None
        self._gapped = GappedMatcher(patterns, matcher) if patterns else None
        self._listed = word_list(language) if gapped and grammar_of(language).separable else None

    def find(
        self, tokens: Tokens, table: StringTable, own_lemmas: bool
    ) -> Iterator[tuple[Occurrences, list[str] | None]]:
        """Contiguous entries, separated verbs, then gapped entries, each among the words left.

        Separated verbs are not in the lexicon, so they come with their spellings; entries come with
        None.
        """
        if self.matcher.entries:
            symbols = tokens.forms, tokens.lemmas
            places = self.prefilter.places(*symbols, own_lemmas)
            yield tokens.take(self.matcher.find(*symbols, places, own_lemmas)), None
        if not self._classifier:
            return
        if self._listed:
            found, verbs = separated_verbs(
                tokens, self._classifier.flags(tokens), table, self._listed
            )
            yield tokens.take(found), verbs
        if self._gapped:
            yield tokens.take(self._gapped.find(tokens, self._classifier.flags(tokens))), None
