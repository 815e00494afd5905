"""Context-free lemmas."""

from collections.abc import Callable

from mwealign.text.languages import RESOURCE_CODES

Lemmatize = Callable[[str], str]


def unchanged(word: str) -> str:
    return word


def lemmatizer(language: str) -> Lemmatize | None:
    """Lemmas from simplemma's word list, or None if it has none for the language.

    Its guessing rules are left out: they strip prefixes and clitics, which a merge would swallow.
    """
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
    from simplemma.utils import CANON_LANGS, canonicalize_token

    code = RESOURCE_CODES.get(language, language)
    code = "hbs" if code == "sh" else code
    if code not in SUPPORTED_LANGUAGES:
        return None
    look_up = DEFAULT_DICTIONARY_FACTORY.get_dictionary(code).get
    has_optional_marks = code in CANON_LANGS

    def lemmatize(word: str) -> str:
        if not word[:1].isalpha():
            return word
        spelling = canonicalize_token(word, code) if has_optional_marks else word
        lemma = look_up(spelling) or look_up(spelling.capitalize())
        return lemma.lower() if lemma else word

    return lemmatize
