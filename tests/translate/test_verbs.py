"""Real words and grammar, with made-up vectors in which translations nearly coincide."""

import numpy as np
import pytest
import worlds

import mwealign
from mwealign import api
from mwealign.translate.verbal import ranker

# Each concept's forms in English and in German.
VERBS = {
    "remember remembered remembering": "erinnern erinnert erinnerte",
    "ask asked asking": "fragen fragt fragte",
    "learn learned learning": "lernen lernt lernte",
    "give gave giving": "geben gibt gab",
    "abandon abandoned abandoning": "aufgeben aufgibt aufgegeben",
    "put puts putting": "stellen stellt stellte",
    "provide provided providing": "liefern liefert lieferte",
    "train trained training": "trainieren trainiert trainierte",
}
OTHERS = {"plan": "plan", "house": "haus", "disposal": "verfügung", "memory": "erinnerung"}
OTHERS |= {"up": "auf", "the": "den", "they": "sie", "it": "sich", "to": "zur", "again": "gern"}
ENGLISH = [
    *("They gave the plan up.", "They give it up.", "They gave up again.", "They give the house."),
    *("They asked in 1990.", "They learned in which house they train.", "They put the memory."),
    *(f"They keep in {word} house." for word in ("the", "a", "this")),
]
GERMAN = [
    *("Sie erinnerte sich gern.", "Sie will sich gern erinnern.", "Sie fragte den Plan."),
    *("Sie stellte den Plan zur Verfügung.", "Sie will den Plan zur Verfügung stellen."),
    *("Sie hat den Plan aufgegeben.", "Die Erinnerung ist gern im Haus."),
]


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("verbs"), np.random.default_rng(0)
    fillers = dict(worlds.spelled_pairs(200))
    concepts = VERBS | OTHERS | fillers | {"in": "im"}
    meanings = random.normal(size=(len(concepts), 48))
    models, corpora = {}, {}
    for side, (language, sentences) in enumerate((("en", ENGLISH), ("de", GERMAN))):
        forms = [(w, n) for n, pair in enumerate(concepts.items()) for w in pair[side].split()]
        words, numbers = zip(*forms, strict=True)
        vectors = meanings[list(numbers)] + random.normal(0, 0.2, (len(words), 48))
        models[language] = worlds.write_vectors(folder / f"{language}.vec", words, vectors)
        verbs = [f"{word}." for pair in VERBS.items() for word in pair[side].split()]
        corpora[language] = mwealign.Texts((sentences + verbs) * 12)
    (folder / "seed.txt").write_text("".join(f"{a} {b}\n" for a, b in fillers.items()))
    api.align(models, output=folder / "general", dictionary=folder / "seed.txt")
    api.adapt(folder / "general", corpora, output=folder / "space")
    return mwealign.load(folder / "space")


@pytest.fixture(autouse=True)
def few_verbs_suffice(monkeypatch):
    monkeypatch.setattr(ranker, "_LEAST_VERBS", 3)


def translate(space, text, source, **options):
    return space.translate(text, source=source, target={"en": "de", "de": "en"}[source], **options)


@pytest.mark.parametrize(
    ("language", "text", "count", "spans"),
    [
        ("en", "give up", 36, {"gave the plan up", "give it up", "gave up"}),
        ("de", "sich erinnern", 24, {"erinnerte sich", "sich gern erinnern"}),
        (
            "de",
            "zur Verfügung stellen",
            24,
            {"stellte den Plan zur Verfügung", "zur Verfügung stellen"},
        ),
    ],
)
def test_separated_occurrences_count_and_are_examples(space, language, text, count, spans):
    answer = translate(space, text, language, examples=2)
    assert answer.count == count
    assert len(answer.examples) == 2
    assert {each.text[each.start : each.end] for each in answer.examples} <= spans


@pytest.mark.parametrize("text", ["ask in", "learn in"])
def test_a_preposition_with_an_object_is_no_particle(space, text):
    assert translate(space, text, "en").count == 0


def test_verbs_are_answered_by_dictionary_forms_each_once(space):
    texts = [each.text for each in translate(space, "sich erinnern", "de", k=30)]
    assert texts[0] == "remember"
    assert "give up" in texts
    assert {text.split()[0] for text in texts} == {forms.split()[0] for forms in VERBS}
    texts = [each.text for each in translate(space, "give up", "en", k=30)]
    assert len(set(texts)) == len(texts)
    assert {"aufgeben", "sich erinnern", "zur Verfügung stellen"} <= set(texts)
    assert not {"aufgegeben", "erinnerte", "Erinnerung"} & set(texts)


def test_only_words_are_given_if_asked_for(space):
    answer = translate(space, "give up", "en", k=30, candidates="words")
    assert len(answer) > 3
    assert all(" " not in each.text for each in answer)


def test_a_mixed_batch_keeps_its_order_and_leaves_nouns_alone(space, monkeypatch):
    queries = ["house", "gave up", "xqzzy", "memory", "give up"]
    answers = space.translate_many(queries, source="en", target="de")
    for answer in answers:
        alone = translate(space, answer.query, "en")
        assert [each.text for each in answer] == [each.text for each in alone]
    assert answers[1][0].text == answers[4][0].text
    monkeypatch.setattr(ranker, "_LEAST_VERBS", 10**6)
    without = space.translate_many(queries, source="en", target="de")
    assert [a == b for a, b in zip(answers, without, strict=True)] == [
        True,
        False,
        True,
        True,
        False,
    ]
