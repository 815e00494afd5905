"""Which closed word classes each token of a text is in."""

import numpy as np

from mwealign.kernels.arrays import Bytes
from mwealign.text.function_words import grammar_of
from mwealign.text.string_table import NEWLINE
from mwealign.tokenize.encoding import Tokens
from mwealign.tokenize.matcher import Matcher

BOUNDARY, DETERMINER, PRONOUN, PREPOSITION, PARTICLE = (1 << bit for bit in range(5))

_PUNCTUATION = ". , ; : ! ? ( ) [ ] { } - – — … / | ¿ ¡ । ، ؟ 。 、 ，"


def closed_classes(language: str) -> dict[int, list[str]]:
    """The words of each closed class, by the class's flag."""
    grammar = grammar_of(language)
    classes = {
        BOUNDARY: f"{_PUNCTUATION} {grammar.clause_openers}",
        DETERMINER: grammar.determiners,
        PRONOUN: f"{grammar.pronouns} {grammar.reflexives}",
        PREPOSITION: grammar.prepositions,
        PARTICLE: grammar.particles,
    }
    return {flag: words.split() for flag, words in classes.items()}


class Classifier:
    """Gives tokens the flags of their classes. The matcher must know `closed_classes`' words."""

    def __init__(self, language: str, matcher: Matcher) -> None:
        self._by_symbol = np.zeros(len(matcher.classes), np.uint8)
        for flag, words in closed_classes(language).items():
            self._by_symbol[matcher.symbols(words)[0]] |= flag

    def flags(self, tokens: Tokens) -> Bytes:
        """Each token's flags, and a last `BOUNDARY`, which index -1 also reads before the text."""
        flags = np.append(self._by_symbol.take(tokens.forms), np.uint8(BOUNDARY))
        flags[:-1][tokens.ids == NEWLINE] = BOUNDARY
        return flags
