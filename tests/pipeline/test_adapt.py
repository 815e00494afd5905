"""Phrases in a space: their spellings, counts and examples, and `adapt`."""

import json
from pathlib import Path

import numpy as np
import pytest
from worlds import spelled_pairs, unit

import mwealign
from mwealign import MwealignError, api

PAIR = {"source": "en", "target": "de"}
ENGLISH = [
    "The Member States agree, since one Member State may not.",
    "Each Member State sells a T-shirt at room temperature.",
    "We need a C++ compiler for the baker’s dozen.",
    "Naïve  wind farms (all wind farms) need one wind farm.",
]
GERMAN = [
    "Die Mitgliedstaaten kaufen ein T-Shirt bei Raumtemperatur.",
    "Raumtemperatur und örtliche Zuständigkeit sind der örtlichen Zuständigkeit gleich.",
    "Er fragt nach der örtlichen Zuständigkeit.",
]


@pytest.fixture(scope="module")
def corpora(world):
    return {
        language: [world / f"{language}.txt", mwealign.Texts(lines * 30)]
        for language, lines in (("en", ENGLISH), ("de", GERMAN))
    }


@pytest.fixture(scope="module")
def adapted(finished_run, corpora, tmp_path_factory):
    output = tmp_path_factory.mktemp("adapted") / "space"
    api.adapt(finished_run / "space", corpora, output=output, threads=1)
    return mwealign.load(output)


@pytest.mark.parametrize(
    ("language", "query", "spelling", "count"),
    [
        ("en", "member states", "Member State", 90),
        ("en", "T SHIRT", "T-shirt", 30),
        ("en", "c++ compiler", "C++ compiler", 30),
        ("en", "Baker's dozen", "baker’s dozen", 30),
        ("en", "wind-farms", "wind farm", 90),
        ("de", "raumtemperatur", "Raumtemperatur", 60),
        ("de", "Örtlichen Zuständigkeit", "örtliche Zuständigkeit", 90),
    ],
)
def test_any_form_finds_the_corpus_own_spelling(adapted, language, query, spelling, count):
    other = "de" if language == "en" else "en"
    answer = adapted.translate(query, source=language, target=other, examples=2)
    assert (answer.count, answer.composed) == (count, False)
    sentences = {" ".join(line.split()) for line in ENGLISH + GERMAN}
    assert answer.examples
    for example in answer.examples:
        assert example.text in sentences
        marked = example.text[example.start : example.end]
        assert adapted.translate(marked, source=language, target=other).count == count
        assert marked[0].isalpha() and marked[-1].isalpha()
    offered = adapted.translate("e1 d1", source=other, target=language, k=100_000)
    assert spelling in [found.text for found in offered]


def test_no_two_answers_are_forms_of_one(adapted):
    answer = adapted.translate("Mitgliedstaaten", source="de", target="en", k=100_000)
    texts = [found.text.lower() for found in answer]
    assert len(set(texts)) == len(texts) > 1000
    assert (
        len({"state", "states"} & set(texts)) == len({"wind farm", "wind farms"} & set(texts)) == 1
    )
    assert all(np.diff([found.confidence for found in answer]) <= 0)


def test_examples_in_json_and_on_the_terminal(adapted, cli):
    arguments = ["translate", adapted.path, "--from", "en", "--to", "de", "e30", "--examples", 1]
    (answer,) = json.loads(cli(*arguments, "--json").stdout)
    best = answer["translations"][0]
    assert (best["text"], best["count"] > 100, answer["count"] > 100) == ("d30", True, True)
    ((text, start, end),) = (example.values() for example in best["examples"])
    assert text[start:end] == "d30"
    assert "[d30]" in cli(*arguments).stdout


def test_an_unseen_query_is_composed_and_nonsense_is_unlikely(adapted):
    unseen, empty = adapted.translate_many(["e30 compiler e31 shirt", ""], **PAIR)
    assert (unseen.composed, unseen.count, len(unseen)) == (True, 0, 10)
    assert "no likely translation" in str(unseen)
    assert (empty.translations, adapted.translate_many([], **PAIR)) == ([], [])


def test_an_answer_depends_neither_on_k_nor_on_other_queries(adapted):
    alone = adapted.translate("e3 e43", k=2, **PAIR)
    among = adapted.translate_many([*(f"e{n} e7" for n in range(60)), "e3 e43"], **PAIR)[-1]
    assert [found.text for found in alone] == [found.text for found in among[:2]]
    assert alone[0].confidence == pytest.approx(among[0].confidence, abs=1e-3)


def test_words_only(adapted):
    answer = adapted.translate("wind farm", candidates="words", k=50, **PAIR)
    assert not any(" " in found.text for found in answer)


def test_without_examples_no_sentence_is_stored(finished_run, corpora, tmp_path):
    before = {p: p.read_bytes() for p in (finished_run / "space").rglob("*.*")}
    api.adapt(finished_run / "space", corpora, output=tmp_path / "space", examples=False)
    space = mwealign.load(tmp_path / "space")
    assert space.translate("wind farm", examples=2, **PAIR).examples == []
    assert not np.load(tmp_path / "space/en/phrases.sentences_data.npy").any()
    assert before == {p: p.read_bytes() for p in (finished_run / "space").rglob("*.*")}


@pytest.mark.parametrize("stored", ["format-1", "format-2"])
def test_an_earlier_space_is_adapted_and_points_there(stored, corpora, tmp_path, caplog):
    general = Path(__file__).parents[1] / "space/stored" / stored
    with caplog.at_level("INFO", "mwealign"):
        api.translate(general, "member state", **PAIR)
    assert "mwealign adapt" in caplog.text
    report = api.adapt(general, corpora, output=tmp_path / "space")
    assert report.new_words["en"] > 10
    assert api.translate(report.space, "member state", **PAIR)[0].count == 90


def test_a_new_word_is_placed_by_its_context(noisy, tmp_path):
    """Every tenth pair of the general space is renamed in both corpora, so that it is new."""
    space, rng = mwealign.load(noisy / "space"), np.random.default_rng(0)
    pairs, vectors = spelled_pairs(3000)[:300], space.side("en").vectors[:300]
    pairs = [
        (f"new{n}x", f"neu{999 - n}y") if n % 10 == 0 else pair for n, pair in enumerate(pairs)
    ]

    def corpus(side):
        topics = vectors[rng.integers(300, size=6000)]
        lines = np.argsort(12 * topics @ vectors.T + rng.gumbel(size=(6000, 300)))[:, -17:]
        return mwealign.Texts(
            " ".join(pairs[n][side] for n in rng.permutation(line)) for line in lines
        )

    api.adapt(space, {"en": corpus(0), "de": corpus(1)}, output=tmp_path / "space", max_phrases=0)
    scores = api.eval(tmp_path / "space", dictionary=pairs[::10], retrieval="csls", **PAIR)
    assert (scores.covered, scores.precision["10"] > 80) == (30, True)


def test_a_word_takes_the_sense_that_it_has_in_the_corpora(noisy, tmp_path):
    """The corpora have topics of their own, and twenty German words have swapped senses."""
    rng, pairs = np.random.default_rng(0), spelled_pairs(3000)[:600]
    places, swapped = unit(rng.normal(size=(600, 10))), np.arange(1, 600, 30)
    senses = np.array(pairs)
    senses[swapped, 1] = senses[swapped[::-1], 1]

    def corpus(side):
        topics = unit(rng.normal(size=(12_000, 10)))
        lines = np.argsort(9 * topics @ places.T + rng.gumbel(size=(12_000, 600)))[:, -12:]
        return mwealign.Texts(" ".join(senses[rng.permutation(line), side]) for line in lines)

    corpora, output = {"en": corpus(0), "de": corpus(1)}, tmp_path / "space"
    api.adapt(noisy / "space", corpora, output=output, max_phrases=0)
    test = {"dictionary": senses[swapped].tolist(), "retrieval": "csls", **PAIR}
    general, adapted = (
        api.eval(space, **test).precision_all for space in (noisy / "space", output)
    )
    assert general["10"] == 0 and adapted["10"] > 33  # of 600 words, so 2 by chance
    (output / "de/phrases.shift_places.npy").unlink()
    with pytest.raises(MwealignError, match=r"shift_places\.npy: the space is damaged"):
        mwealign.load(output)


def test_sentences_of_the_other_language_are_left_out(noisy, tmp_path):
    english, german = zip(*spelled_pairs(3000)[:8], strict=True)
    loan = " ".join([*german, english[0]])
    corpora = {"en": [" ".join(english)] * 5, "de": [f"{loan}. {' '.join(english)}.", loan] * 5}
    texts = {language: mwealign.Texts(lines) for language, lines in corpora.items()}
    api.adapt(noisy / "space", texts, output=tmp_path / "space")
    answers = api.translate(tmp_path / "space", english[:2], source="de", target="en")
    assert [answer.count for answer in answers] == [10, 0]


def test_an_unlisted_compound_counts_with_its_inflections(finished_run, corpora, tmp_path):
    german = mwealign.Texts(["Das Windprofil, des Windprofils, die Windprofile."] * 4)
    api.adapt(finished_run / "space", corpora | {"de": german}, output=tmp_path / "space")
    answers = api.translate(tmp_path / "space", ["Windprofilen"], source="de", target="en")
    assert answers[0].count == 12


@pytest.mark.torch
def test_an_encoder_is_stored_and_asked(finished_run, corpora, encoder, tmp_path):
    import torch
    import transformers

    api.adapt(finished_run / "space", corpora, output=tmp_path / "space", encoder=str(encoder))
    space = mwealign.load(tmp_path / "space")
    table = space.direction("en", "de").phrases.tables[1]
    entry = table.locate(["d30"])[1][0]
    stored = table.encoded.vectors[[table.encoded.entries.tolist().index(entry)]][0]
    with torch.no_grad():
        tokens = transformers.AutoTokenizer.from_pretrained(encoder)("d30", return_tensors="pt")
        states = transformers.AutoModel.from_pretrained(encoder)(**tokens).last_hidden_state
    assert stored @ unit(states.mean(dim=1).numpy())[0] > 0.99

    word, mwe, empty = space.translate_many(["e30", "e3 e43", ""], **PAIR)
    assert (word[0].text, mwe[0].text, len(empty)) == ("d30", "d103", 0)
    assert all(np.diff([found.confidence for found in word]) <= 0)


@pytest.mark.torch
def test_a_missing_encoder_fails_before_the_work(finished_run, corpora, tmp_path):
    with pytest.raises(MwealignError, match="cannot load this transformer"):
        api.adapt(finished_run / "space", corpora, output=tmp_path / "new", encoder=str(tmp_path))
    assert not list(tmp_path.iterdir())


def test_refusals(finished_run, corpora, tmp_path):
    space = finished_run / "space"
    with pytest.raises(MwealignError, match="would replace the input"):
        api.adapt(space, corpora, output=space)
    with pytest.raises(MwealignError, match="has no fr"):
        api.adapt(space, corpora | {"fr": corpora["de"]}, output=tmp_path / "new")
    for text, message in (
        ("\n", "the corpus is empty"),
        ("all different", "no word occurs 2 times"),
    ):
        with pytest.raises(MwealignError, match=f"<texts>: {message}"):
            api.adapt(space, corpora | {"de": mwealign.Texts([text])}, output=tmp_path / "new")
    assert not list(tmp_path.iterdir())
