import unicodedata

import pytest

from mwealign import MwealignError
from mwealign.text.languages import language_code
from mwealign.text.spelling import Speller


@pytest.mark.parametrize(
    ("language", "key", "spellings"),
    [
        ("en", "hot_dog", ["Hot Dog", "hot_dog", "hot-dog", " hot\u00a0 dog ", "hot‑dog!"]),
        ("en", "mother_of_pearl", ["mother_-_of_-pearl", "mother-of-pearl"]),
        ("en", "baker_'s_dozen", ["baker_'s_dozen", "baker’s dozen", "Baker's Dozen"]),
        ("es", "parís", ["París", unicodedata.normalize("NFD", "París"), "\u200fparís"]),
        ("fr", "chef_d'_état", ["chef d’État", "chef_d'_état"]),
        ("tr", "ılık_iş", ["ILIK İŞ", "ılık iş"]),
        ("en", "1,000,000th", ["1,000,000th"]),
    ],
)
def test_spellings_meet_in_one_key(language, key, spellings):
    assert {Speller(language).key(spelling) for spelling in spellings} == {key}


@pytest.mark.parametrize(
    ("language", "word"),
    [
        ("hi", "हिन्दी"),
        ("ar", "كِتَابٌ"),
        ("he", "שָׁלוֹם"),
        ("he", 'צה"ל'),
        ("fa", "می\u200cروم"),
        ("en", "don't"),
    ],
)
def test_words_stay_whole(language, word):
    assert Speller(language).segment(f"({word}).") == ["(", word, ")", "."]


@pytest.mark.parametrize(
    ("given", "code"),
    [("de", "de"), ("deu", "de"), ("DE", "de"), ("cmn", "zh"), ("arb", "ar"), ("gsw", "gsw")],
)
def test_language_codes(given, code):
    assert language_code(given) == code


@pytest.mark.parametrize("code", ["xx", "German", "", "../en"])
def test_unknown_language(code):
    with pytest.raises(MwealignError, match="unknown language"):
        language_code(code)
