import unicodedata

import numpy as np
import pytest

from mwealign import MwealignError, Tokenizer
from mwealign.corpus.sidecar import Tokenization
from mwealign.space.vocabulary import Vocabulary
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


@pytest.mark.parametrize(
    ("language", "spellings"),
    [
        ("ro", ["știință", "ştiinţă", "ŞTIINŢĂ", "s\u0326tiint\u0327a\u0306"]),
        ("tr", ["şeker", "șeker"]),
        ("fa", ["کتاب فارسی", "كتاب فارسي", "ﻛﺘﺎﺏ ﻓﺎﺭﺳﻲ"]),
        ("ar", ["كتاب عربي", "کتاب عربی"]),
        ("he", ["בית ספר", "בית־ספר", "בית-ספר"]),
        ("he", ['צה"ל', "צה״ל"]),
        ("ml", ["അവൻ", "അവന്\u200d"]),
        ("nl", ["ijs", "ĳs", "Ĳs"]),
        ("en", ["cost benefit", "cost–benefit", "cost-benefit"]),
        ("en", ["office", "ofﬁce", "oﬃce"]),
        ("en", ["baker's R&D", "baker&apos;s R&amp;D", "baker&#8217;s R&#38;D"]),
    ],
)
def test_two_encodings_of_one_spelling_have_one_key(language, spellings):
    speller = Speller(language)
    assert len({speller.key(spelling) for spelling in spellings}) == 1
    assert all(speller.normalize(n := speller.normalize(text)) == n for text in spellings)
    first = Speller(language, revision=1)
    assert len({first.key(spelling) for spelling in spellings}) > 1


def test_spans_cover_the_text_as_it_was_typed():
    tokenizer = Tokenizer("en", entries=["cost-benefit", "baker's dozen", "office block"])
    text = "A ﬁne cost–benefit &amp; a baker&apos;s dozen oﬃce blocks, 1990–95 – so"
    expected = ["cost–benefit", "baker&apos;s dozen", "oﬃce blocks"]
    assert [span.text for span in tokenizer.find(text)] == expected
    assert tokenizer.tokenize(text)[-5:] == ["1990", "–", "95", "–", "so"]


def test_a_heap_of_marks_on_one_letter_is_cut_down():
    assert len(Speller("en").normalize("x" + "\u0301\u0316" * 50_000 + " y")) == 1 + 256 + 2


@pytest.mark.parametrize(
    ("tag", "code"),
    [("pt-BR", "pt"), ("en_US.UTF-8", "en"), ("zh-Hant-TW", "zh"), ("deu-CH", "de")],
)
def test_a_tag_with_a_region_is_its_language(tag, code):
    assert language_code(tag) == code


def test_a_stored_vocabulary_is_asked_in_its_own_spelling():
    words = ["ştiinţă", "știință"]
    for name, rows in (("rules-1", [0, 1]), ("rules-2", [1, 1])):
        record = {"language": "ro", "form": "citation", "lemmas": True, "lexicon": {}}
        stored = Tokenization.from_record(record | {"segmenter": name})
        vocabulary = Vocabulary(stored, words, np.zeros(2, bool), np.ones(2, int))
        assert vocabulary.find(words).tolist() == rows
