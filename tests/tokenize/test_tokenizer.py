import random

import pytest
from nltk.tokenize import MWETokenizer

from mwealign import MwealignError, Tokenizer


@pytest.fixture(scope="module")
def english():
    return Tokenizer("en")


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("They gave up hot dogs.", "they give_up hot_dog ."),
        ("good-looking and Good Looking", "good_looking and good_looking"),
        ("United States, united states", "united_states , united_states"),
        ("two mothers-in-law", "two mother_in_law"),
        ("a baker’s dozen", "a baker_'s_dozen"),
        ("Aim high. School is out", "aim high . school is out"),
        ("high\nschool", "high school"),
        ("snake_case high_school", "snake_case high _ school"),
        ("good men unite states in times", "good men unite states in times"),
        ("", ""),
    ],
)
def test_citation_form(english, text, tokens):
    assert english.tokenize(text) == tokens.split()


def test_surface_form_keeps_each_inflection():
    tokens = Tokenizer("en", preset="paper").tokenize("Gave up hot dogs, a hot dog")
    assert tokens == ["gave_up", "hot_dogs", ",", "a", "hot_dog"]


@pytest.mark.parametrize(
    ("language", "text", "token"),
    [("de", "des Roten Kreuzes", "rotes_kreuz"), ("ru", "у железной дороги", "железная_дорога")],
)
def test_agreeing_adjectives_meet_their_entry(language, text, token):
    tokenizer = Tokenizer(language)
    assert tokenizer.tokenize(text)[1:] == [token]
    assert tokenizer.key(text.split(" ", 1)[1]) == token


def test_leftmost_longest(write):
    lexicon = write("l.txt", "high school\nschool bus\nschool bus driver\n")
    found = Tokenizer("en", lexicon).tokenize_many(["high school bus", "school bus driver", ""])
    assert found == [["high_school", "bus"], ["school_bus_driver"], []]


def test_the_entry_spelled_as_the_text_wins(write):
    tokenizer = Tokenizer("en", write("l.txt", "human right\nhuman rights\n"))
    assert tokenizer.tokenize("human rights, human right") == ["human_rights", ",", "human_right"]


def test_given_tokens_are_kept_and_other_tools_spellings_match():
    text = "U.S.-made good-looking good - looking high-school xyz-abc,"
    tokens = Tokenizer("en", pretokenized=True).tokenize(text)
    assert tokens == ["u.s.-made", "good_looking", "good_looking", "high_school", "xyz-abc,"]


@pytest.mark.parametrize("seed", range(10))
def test_same_as_nltk_without_lemmas(write, seed):
    rng = random.Random(seed)
    words = ["a", "b", "cat", "cats", "é", "dog"]
    entries = [rng.choices(words, k=rng.randint(2, 5)) for _ in range(25)]
    lexicon = write("l.txt", "\n".join(map(" ".join, entries)))
    lines = [rng.choices([*words, "x-y", "."], k=rng.randint(0, 40)) for _ in range(200)]
    ours = Tokenizer("en", lexicon, pretokenized=True, lemmas=False)
    assert ours.tokenize_many(map(" ".join, lines)) == MWETokenizer(entries).tokenize_sents(lines)


@pytest.mark.parametrize("seed", range(10))
def test_same_as_a_naive_lemma_matcher(write, seed):
    lemmas = {"saws": "saw", "saw": "see", "see": "see", "seen": "see", "dogs": "dog", "dog": "dog"}
    rng = random.Random(seed)
    entries = [rng.choices(list(lemmas), k=rng.randint(2, 4)) for _ in range(4)]
    text = rng.choices(list(lemmas), k=2000)

    def fits(token, word):
        return token == word or lemmas[token] in (word, lemmas[word])

    expected, at = [], 0
    while at < len(text):
        matching = (
            e
            for e in entries
            if at + len(e) <= len(text) and all(map(fits, text[at:], e, strict=False))
        )
        length = max(map(len, matching), default=1)
        expected.append("_".join(text[at : at + length]))
        at += length
    lexicon = write("l.txt", "\n".join(map(" ".join, entries)))
    assert Tokenizer("en", lexicon, form="surface").tokenize(" ".join(text)) == expected


def test_a_language_without_a_lemmatiser_says_so(caplog):
    assert Tokenizer("vi").tokenize("Học sinh") == ["học_sinh"]
    assert "no lemmatiser" in caplog.text


def test_refusals(write):
    with pytest.raises(MwealignError, match="--pretokenized"):
        Tokenizer("th").tokenize("ภาษาไทย")
    with pytest.raises(MwealignError, match="--lexicon is needed"):
        Tokenizer("gsw")
    with pytest.raises(MwealignError, match="no en multiword expression"):
        Tokenizer("en", write("l.txt", "dog\n"))
