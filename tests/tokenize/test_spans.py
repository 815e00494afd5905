import random
import unicodedata

import needs
import pytest
import spacy

from mwealign import Span, Tokenizer


def places(tokenizer, text):
    """Each span's text and token, and its words as the offsets give them."""
    spans = tokenizer.find(text)
    assert [span.text for span in spans] == [text[span.start : span.end] for span in spans]
    return [(s.text, s.token, [text[start:end] for start, end in s.words]) for s in spans]


def nfd(text):
    return unicodedata.normalize("NFD", text)


def test_a_span_has_offsets_in_characters():
    assert Tokenizer("en", entries=["wind farm"]).find("Two wind farms.") == [
        Span(4, 14, "wind farms", "wind_farm", ((4, 8), (9, 14)))
    ]


@pytest.mark.parametrize(
    ("language", "entry", "before", "words", "between"),
    [
        ("fr", "café crème", nfd("Été: un "), [nfd("Café"), nfd("crème")], " "),
        ("ko", "풍력 발전", nfd("한국 "), [nfd("풍력"), nfd("발전")], " "),
        ("en", "wind farm", "\ufeffa ve\u00adry big ", ["wi\u00adnd", "fa\u00adrms"], " "),
        ("en", "wind farm", "\u0301 e\u00ad\u0301,", ["wind", "farm"], "-"),
        ("en", "wind farm", "\u200e", ["wind", "farm"], " \u200f "),
        ("tr", "iyi ışık", "İSTANBUL İÇİN ", ["İYİ", "IŞIK"], " "),
        ("tr", "iyi ışık", nfd("İÇİN "), [nfd("İYİ"), nfd("IŞIK")], " "),
        ("en", "wind farm", "İİİ ", ["wind", "farm"], " "),
        ("de", "große straße", "Maß ẞ ", ["GROẞE", "Straße"], " "),
        ("el", "οδός ερμού", "ΟΔΟΣ.Α ", ["ΟΔΌΣ", "ΕΡΜΟΎ"], " "),
        ("en", "wind farm", "wind\r\nfarm\r\n\r\n", ["wind", "farm"], "\t \u00a0"),
        ("en", "wind farm", "a well-known ", ["Wind", "Farms"], "-"),
        ("en", "wind farm", "x‑ray - ", ["wind", "farm"], "‑"),
        ("en", "cat's cradle", "It’s a ‘", ["cat", "’s", "cradle"], None),
        ("fr", "coup d'état", "L’an du ", ["coup", "d’", "État"], None),
        ("en", "wind farm", "👩\u200d👩\u200d👧 🇩🇪 ❤\ufe0f😀", ["wind", "farm"], " "),
        ("en", "wind farm", "\0\ud800 \x1c\x85", ["wind", "farm"], " "),
    ],
)
def test_offsets_survive_normalising(language, entry, before, words, between):
    elided = {"en": "cat’s cradle", "fr": "coup d’État"}
    written = elided[language] if between is None else between.join(words)
    tokenizer, text = Tokenizer(language, entries=[entry]), f"{before}{written}!"
    assert places(tokenizer, text) == [(written, tokenizer.key(entry), words)]
    assert tokenizer.find(text)[0].start == len(before)


def test_nothing_is_found_where_nothing_is_merged():
    for text in ("", " \n", "wind, farm", "wind\nfarm", "wind_farm"):
        assert Tokenizer("en", entries=["wind farm"]).find(text) == []
    assert Tokenizer("en", mwe=False).find("gave up") == []


def test_a_span_holds_its_gap_and_its_words_do_not():
    tokenizer = Tokenizer("en", entries=["give up", "hot dog"], gapped=True)
    assert places(tokenizer, "She gave the hot dogs up.") == [
        ("gave the hot dogs up", "give_up", ["gave", "up"]),
        ("hot dogs", "hot_dog", ["hot", "dogs"]),
    ]
    assert places(Tokenizer("de", gapped=True), "Er gab den Plan auf.") == [
        ("gab den Plan auf", "aufgeben", ["gab", "auf"])
    ]


@pytest.mark.parametrize(
    ("options", "token"),
    [
        ({"form": "surface"}, "wind_farms"),
        ({"form": "sorted-lemmas"}, "_MWE_farm_wind"),
        ({"pretokenized": True}, "wind_farm"),
    ],
)
def test_the_token_follows_the_options(options, token):
    tokenizer = Tokenizer("en", entries=["wind farm"], **options)
    assert places(tokenizer, "É  Wind farms .") == [("Wind farms", token, ["Wind", "farms"])]


@pytest.mark.parametrize(
    ("language", "entry", "text", "written"),
    [
        ("ja", "風力発電", "ＡＢＣのｶﾞｽと風力発電です。", "風力発電"),
        ("ja", "ガス料金", "😀そのｶﾞｽ料金は高い。", "ｶﾞｽ料金"),
        ("ja", "風力発電", "\u0301ﾞ Ａ\u0301、風力発電", "風力発電"),
        ("ja", "手を貸す", "彼は\r\n手を貸した。", "手を貸し"),
        ("zh", "风力发电站", "ＡＢ，我們參觀了風力發電站。", "風力發電站"),
    ],
)
def test_offsets_in_text_without_spaces(language, entry, text, written):
    needs.segmenter_of(language)
    tokenizer = Tokenizer(language, entries=[entry])
    ((found, token, words),) = places(tokenizer, text)
    assert (found, token, "".join(words)) == (written, tokenizer.key(entry), written)


WORDS = [
    *("wind", "Farms", "wind farm", "WIND-FARM", "wind_farm", "gave", "it", "up", "gave up"),
    *(
        "café",
        nfd("Café"),
        "noir",
        "cat’s",
        "cradle",
        "fa\u00adrm",
        "İ",
        "ß",
        "Σ",
        "ΟΣ",
        "ﬁ",
        "3.5",
    ),
    *(
        "😀",
        "👩\u200d👧",
        "\u0301",
        "\u00ad",
        "U.S.",
        nfd("한"),
        "'",
        "-",
        "_",
        "\0",
        "Å",
        "\u0344",
    ),
    *("風力", "発電", "風力発電", "發電站", "ｶ", "ﾞ", "Ａ", "＿", "－", "。", "Ⅰ", "I"),
]
BETWEEN = [*"     -,.", "", "", "\r\n", "\t", "\u00a0", "\u200b", "\u2028", "\u3000", "\u2000"]


@pytest.mark.parametrize(
    ("language", "options"),
    [
        ("en", {}),
        ("en", {"gapped": True}),
        ("en", {"pretokenized": True}),
        ("en", {"pretokenized": True, "lemmas": False}),
        ("tr", {}),
        ("ja", {}),
        ("zh", {}),
        ("zh", {"pretokenized": True, "segmenter": "jieba"}),
    ],
)
def test_find_agrees_with_tokenize_on_random_text(language, options):
    needs.segmenter_of(language)
    entries = ["wind farm", "give up", "gave up", "café noir", "cat's cradle", "風力 発電"]
    tokenizer = Tokenizer(language, entries=entries, form="surface", **options)
    plain, chooser, found = tokenizer.without_merging(), random.Random(0), 0
    # Without lemmas a given `wind_farm` is kept, and would pass for a merge.
    choices = [word for word in WORDS if options.get("lemmas", True) or word != "wind_farm"]
    for _ in range(800):
        text = "".join(chooser.choice(choices) + chooser.choice(BETWEEN) for _ in range(12))
        spans, tokens = tokenizer.find(text), tokenizer.tokenize(text)
        keys = {span.token for span in spans}
        unmerged = set(plain.tokenize(text)) | {"_"}
        merged = [t for t in tokens if "_" in t and (t in keys or t not in unmerged)]
        assert sorted(span.token for span in spans) == sorted(merged), ascii(text)
        assert [span.start for span in spans] == sorted(span.start for span in spans)
        for span in spans:
            words = (tokenizer.speller.standardize(text[start:end]) for start, end in span.words)
            # A word ends with its last grapheme, even where a segmenter cuts off a stray accent.
            marks = "\u0301\u0308\u3099"
            assert "_".join(word.rstrip(marks) for word in words) == span.token, ascii(text)
        found += len(spans)
    assert found > 50


def pipeline(language="en", **options):
    nlp = spacy.blank(language)
    nlp.add_pipe("mwealign", config={"options": options})
    return nlp


def spans_in(doc):
    return [(span.text, span.id_, span.label_) for span in doc.spans["mwe"]]


def test_the_spacy_component_sets_spans():
    nlp = pipeline(entries=["wind farm", "give up"], gapped=True)
    first, second = nlp.pipe(["Two Wind-Farms gave it up.", "Nothing."])
    assert spans_in(first) == [("Wind-Farms", "wind_farm", "MWE"), ("gave it up", "give_up", "MWE")]
    assert spans_in(second) == []


def test_a_spacy_span_grows_to_whole_tokens():
    doc = pipeline(entries=["wind farm"])("a wind farm#1 here")
    assert spans_in(doc) == [("wind farm#1", "wind_farm", "MWE")]


def test_the_spacy_component_takes_the_pipelines_language_unless_told():
    assert spans_in(pipeline()("They gave up.")) == [("gave up", "give_up", "MWE")]
    assert spans_in(pipeline("xx", lang="en")("They gave up.")) == [("gave up", "give_up", "MWE")]


def test_a_saved_spacy_pipeline_keeps_its_options(tmp_path):
    pipeline(entries=["zork farm"]).to_disk(tmp_path / "nlp")
    assert spans_in(spacy.load(tmp_path / "nlp")("Zork farms")) == [
        ("Zork farms", "zork_farm", "MWE")
    ]
