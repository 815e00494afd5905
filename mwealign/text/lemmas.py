"""Context-free lemmas."""

from collections.abc import Callable

from mwealign.settings.choices import Segmenter
from mwealign.text.languages import COMPOUNDING, RESOURCE_CODES
from mwealign.text.spelling import Speller

Lemmatize = Callable[[str], str]
ListedLemma = Callable[[str], str | None]  # None for a word that is not listed

_MIN_FIRST_LETTERS, _MIN_LAST_LETTERS, _MAX_COMPOUND_LETTERS = 3, 5, 60


def unchanged(word: str) -> str:
    return word


def lemmatizer(speller: Speller, capitalized: bool = False) -> Lemmatize | None:
    """How to lemmatise the speller's words, or None if there is no way.

    With `capitalized`, a word is first read as if it had a capital, as German nouns do.
    """
    if speller.segmenter in (Segmenter.RULES, Segmenter.JIEBA):
        return _from_word_list(speller, capitalized)

    def lemmatize(word: str) -> str:
        _, lemmas = speller.analyze(word)
        return lemmas[0] if len(lemmas) == 1 else word

    return lemmatize


def compound_lemmatizer(speller: Speller) -> Lemmatize:
    """For words that no list has: `windprofils` as `windprofil`, by its longest listed end."""
    look_up = word_list(speller.language) if speller.language in COMPOUNDING else None
    if look_up is None:
        return unchanged

    def lemmatize(word: str) -> str:
        if not (word.isalpha() and len(word) <= _MAX_COMPOUND_LETTERS):
            return word
        for cut in (0, *range(_MIN_FIRST_LETTERS, len(word) - _MIN_LAST_LETTERS + 1)):
            if lemma := look_up(word[cut:].capitalize()) or look_up(word[cut:]):
                return word[:cut] + speller.normalize(lemma) if cut else word
        return word

    return lemmatize


def word_list(language: str) -> ListedLemma | None:
    """simplemma's list without its rules: they strip clitics, which a merge would swallow."""
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _list_code(language)
    return (
        DEFAULT_DICTIONARY_FACTORY.get_dictionary(code).get if code in SUPPORTED_LANGUAGES else None
    )


def _list_code(language: str) -> str:
    code = RESOURCE_CODES.get(language, language)
    return "hbs" if code == "sh" else code


def _from_word_list(speller: Speller, capitalized: bool) -> Lemmatize | None:
    from simplemma.utils import CANON_LANGS, canonicalize_token

    code, look_up = _list_code(speller.language), word_list(speller.language)
    if look_up is None:
        return None
    has_canonical_form = code in CANON_LANGS

    def lemmatize(word: str) -> str:
        if not word[:1].isalpha():
            return word
        word = speller.unmarked(word)
        spelling = canonicalize_token(word, code) if has_canonical_form else word
        lemma = (capitalized and look_up(spelling.capitalize())) or look_up(spelling)
        lemma = lemma or look_up(spelling.capitalize())
        return speller.normalize(lemma) if lemma else word

    return lemmatize
