import pytest
from samples import PARSED, cupt, light_verb

from mwealign import MwealignError, Tokenizer, api

LEXICONS = {
    "en": "give up\nmake an adjustment\nlose one's head\ntake into account\nenjoy oneself\n"
    "take up\nhigh school\nlook at\nput on",
    "de": "eine Rolle spielen\nsich freuen\nzur Verfügung stellen",
    "es": "tomar una decisión\ntener en cuenta",
}


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "She gave it up.", "she give_up it ."),
        ("en", "He gave the high school up", "he the give_up high_school"),
        ("en", "They made a big adjustment", "they a make_an_adjustment big"),
        ("en", "We make adjustments", "we make_an_adjustment"),
        ("en", "I lost my head", "i lose_one_'s_head my"),
        ("en", "It takes the cost into account", "it the cost take_into_account"),
        ("en", "They enjoyed themselves", "they enjoy_oneself"),
        ("en", "Put the hat on!", "the put_on hat !"),
        ("en", "put the hat on Tom", None),
        ("en", "took the road up the hill", None),
        ("en", "gave it , up", None),
        ("en", "gave it and up", None),
        ("en", "look it at", None),
        ("en", "the make of adjustment", None),
        ("de", "Er gab den Plan auf.", "er den aufgeben plan ."),
        ("de", "Die Stelle tritt er an", "die stelle antreten er"),
        ("de", "Es spielt dabei eine große Rolle", "es dabei eine_rolle_spielen eine große"),
        ("de", "weil es keine Rolle spielte", "weil es keine eine_rolle_spielen"),
        ("de", "Sie freut sich", "sie sich_freuen"),
        ("de", "er stellte es zur Verfügung", "er es zur_verfügung_stellen"),
        ("de", "er gab es auf dem markt", None),
        ("es", "Tomó varias decisiones", "tomar_una_decisión varias"),
        ("es", "tuvo muy en cuenta", "muy tener_en_cuenta"),
    ],
)
def test_verbal_entries_across_gaps(write, lang, text, expected):
    tokenizer = Tokenizer(lang, write("mwes.txt", LEXICONS[lang]), gapped=True)
    assert " ".join(tokenizer.tokenize(text)) == (expected or text.lower())


def test_no_gap_spans_a_line_and_the_paper_has_none(write):
    lexicon = write("mwes.txt", "give up")
    assert Tokenizer("en", lexicon, gapped=True).tokenize("gave it\nup") == ["gave", "it", "up"]
    assert Tokenizer("en", lexicon, preset="paper").tokenize("gave it up") == ["gave", "it", "up"]
    assert "gave_up" in Tokenizer("en", lexicon, form="surface", gapped=True).tokenize("gave it up")


SEA = "Il/il/PRON/* prend/prendre/VERB/1:VID la/le/DET/1 belle/beau/ADJ/* Mer/Mer/NOUN/1 ././X/*"
SHARED = "takes/take/VERB/1:LVC;2:LVC walks/walk/NOUN/1 and/and/X/* long/long/X/* naps/nap/NOUN/2"


@pytest.mark.parametrize(
    ("sentence", "options", "expected"),
    [
        (SEA, {"form": "sorted-lemmas"}, "il _MWE_le_mer_prendre belle ."),
        (SEA, {"preset": "esteve", "categories": True}, "il _MWE-VID_le_mer_prendre belle ."),
        (SEA, {"form": "surface"}, "il prend_la_mer belle ."),
        (SEA, {}, "il prendre_le_mer belle ."),
        (SHARED, {"form": "sorted-lemmas"}, "_MWE_take_walk _MWE_nap_take and long"),
    ],
)
def test_gold_annotation_is_merged_at_the_mean_position(
    write, tmp_path, sentence, options, expected
):
    # A form with a space, and a formless row, shift the tokens against the words.
    opening = cupt("a+b/a/X/* _/c/X/* d/_/X/*", sentence).replace("a+b", "a b")
    api.tokenize(
        write("c.cupt", opening), lang="fr", identifier="gold", output=tmp_path / "out", **options
    )
    assert (tmp_path / "out").read_text() == f"a b d\n{expected}\n"


def test_an_mwe_of_one_word_is_no_rejoined_verb(write, tmp_path):
    corpus = cupt("aufgeben/aufgeben/VERB/1:VPC", "gab/geben/VERB/1:VPC auf/auf/ADP/1")
    output = tmp_path / "out"
    report = api.tokenize(write("c.cupt", corpus), lang="de", identifier="gold", output=output)
    assert (output.read_text(), report.rejoined) == ("aufgeben\naufgeben\n", 1)


def test_an_identifier_on_raw_text_before_a_lexicon(write, tmp_path):
    api.identify_train(write("t.cupt", cupt(light_verb(), columns=PARSED)), output=tmp_path / "m")
    text = "He takes a walk to high school. Take. Walk."
    alone = Tokenizer("en", identifier=tmp_path / "m")
    assert " ".join(alone.tokenize(text)) == "he take_walk a to high school . take . walk ."
    both = Tokenizer("en", "bundled", identifier=tmp_path / "m", form="sorted-lemmas")
    assert both.tokenize(text)[1:5] == ["_MWE_take_walk", "a", "to", "_MWE_high_school"]
    assert both.key("high schools") == "_MWE_high_school"
    with pytest.raises(MwealignError, match="needs a corpus in the CUPT format"):
        Tokenizer("en", identifier="gold").tokenize(text)
