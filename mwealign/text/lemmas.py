"""Context-free lemmas."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from typing import TYPE_CHECKING

from mwealign.settings.choices import Segmenter
from mwealign.text.languages import COMPOUNDING, OPTIONAL_MARKS, RESOURCE_CODES
from mwealign.text.spelling import Speller

if TYPE_CHECKING:
    from mwealign.text.word_lists import WordList

Lemmatize = Callable[[str], str]
ListedLemma = Callable[[str], str | None]  # None for a word that is not listed

_WITHOUT_LEMMAS = Segmenter.RULES, Segmenter.JIEBA
_MIN_FIRST_LETTERS, _MIN_LAST_LETTERS, _MAX_COMPOUND_LETTERS = 3, 5, 60


def unchanged(word: str) -> str:
    return word


def lemmatizer(speller: Speller, capitalized: bool = False) -> Lemmatize | None:
    """How to lemmatise the speller's words, or None if there is no way.

    With `capitalized`, a word is first read as if it had a capital, as German nouns do.
    """
    if speller.segmenter in _WITHOUT_LEMMAS:
        return _from_word_list(speller, capitalized)

    def lemmatize(word: str) -> str:
        _, lemmas = speller.analyze(word)
        return lemmas[0] if len(lemmas) == 1 else word

    return lemmatize


def lemmas_of(words: Sequence[str], speller: Speller) -> list[str]:
    """What `lemmatizer(speller)` makes of each word, several times faster for many words."""
    listed = _word_list(speller.language) if speller.segmenter in _WITHOUT_LEMMAS else None
    if listed is None or speller.language in OPTIONAL_MARKS or _canonical_form(speller.language):
        return list(map(lemmatizer(speller) or unchanged, words))
    numbers = listed.numbers(words)
    unlisted = numbers < 0
    numbers[unlisted] = listed.numbers([*map(str.capitalize, compress(words, unlisted.tolist()))])
    places = (numbers >= 0).nonzero()[0]
    found = speller.normalize(listed.lemmas.lines(numbers[places]).decode()).split("\n")
    lemmas = list(words)
    for place, lemma in zip(places.tolist(), found, strict=False):
        if lemmas[place][:1].isalpha():
            lemmas[place] = lemma
    return lemmas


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
    listed = _word_list(language)
    return listed.lemma_of if listed else None


def _word_list(language: str) -> WordList | None:
    from mwealign.text.word_lists import open_word_list

    return open_word_list(_list_code(language))


def _canonical_form(language: str) -> Lemmatize | None:
    """How the language's list spells a word, if not as it is."""
    from simplemma.utils import CANON_LANGS, canonicalize_token

    code = _list_code(language)
    return partial(canonicalize_token, lang=code) if code in CANON_LANGS else None


def _list_code(language: str) -> str:
    code = RESOURCE_CODES.get(language, language)
    return "hbs" if code == "sh" else code


def _from_word_list(speller: Speller, capitalized: bool) -> Lemmatize | None:
    if (listed := _word_list(speller.language)) is None:
        return None
    look_up, canonical = listed.look_up(speller.normalize), _canonical_form(speller.language)
    has_marks = speller.language in OPTIONAL_MARKS

    def lemmatize(word: str) -> str:
        if not word[:1].isalpha():
            return word
        word = speller.unmarked(word) if has_marks else word
        spelling = canonical(word) if canonical else word
        lemma = (capitalized and look_up(spelling.capitalize())) or look_up(spelling)
        return lemma or look_up(spelling.capitalize()) or word

    return lemmatize
