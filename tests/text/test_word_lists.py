from itertools import islice

import pytest
from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

from mwealign.text.lemmas import lemmas_of, lemmatizer, word_list
from mwealign.text.spelling import Speller

ODD = ["", "\n", "1990s", "'s", "-", "qqqq", "ßs", "İ", "a b"]


@pytest.mark.parametrize("language", ["en", "he", "ms"])
def test_the_list_is_simplemmas(language):
    theirs, ours = DEFAULT_DICTIONARY_FACTORY.get_dictionary(language), word_list(language)
    words = [*islice(theirs, 0, None, 5), *ODD]
    words += [word + "x" for word in words]
    assert list(map(ours, words)) == list(map(theirs.get, words))


@pytest.mark.parametrize("language", ["en", "he", "fr"])
def test_many_words_get_the_lemmas_that_each_gets_alone(language):
    listed = list(islice(DEFAULT_DICTIONARY_FACTORY.get_dictionary(language), 0, None, 20))
    words, speller = [*ODD, *listed, *map(str.lower, listed)], Speller(language)
    assert lemmas_of(words, speller) == list(map(lemmatizer(speller), words))
    assert lemmas_of([], speller) == []


def test_without_a_list_words_stay():
    assert lemmas_of(["abantu"], Speller("zu")) == ["abantu"]
