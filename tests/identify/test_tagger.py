import pickle
import shutil
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from samples import PARSED, cupt, light_verb

from mwealign import MwealignError, api
from mwealign.corpus.cupt import Mention, read_annotated
from mwealign.identify.identifier import Identifier
from mwealign.identify.neural.roles import mentions_from, roles_of
from mwealign.identify.seen.selection import train_seen
from mwealign.identify.unseen.features import Knowledge
from mwealign.identify.unseen.model import UnseenIdentifier
from mwealign.parallel.devices import computing_on

NOUNS = [f"n{number}" for number in range(40)]


@pytest.mark.parametrize(
    "mentions",
    [
        [((0, 4), "A"), ((6,), "B")],
        [((0, 2), "A"), ((0, 5), "A")],
        [((0, 3), "A"), ((2, 3), "A")],
        [((0, 5), "A"), ((2, 3), "B")],
        [((0, 1), "A"), ((1, 2, 6), "A")],
    ],
    ids=["gapped", "one verb", "one noun", "in a gap", "chained"],
)
def test_roles_hold_gaps_and_overlaps(mentions):
    categories = np.zeros((7, 2))
    for places, category in mentions:
        categories[places, "AB".index(category)] = 1
    roles = roles_of(7, [Mention(*mention) for mention in mentions])
    assert mentions_from(np.hstack([roles, categories]), "AB", 0.5) == mentions


@pytest.mark.parametrize(
    ("margin", "chance", "is_found"),
    [(2, 0, True), (1, 0, False), (1, 0.2, True), (-2, 0.6, False), (-2, 0.8, True)],
)
def test_the_light_model_and_the_tagger_vote(write, margin, chance, is_found):
    """`margin` is by how much the light model's log odds pass its threshold."""
    training = cupt(*map(light_verb, NOUNS[:9]), columns=PARSED)
    annotated = list(read_annotated([write("train.cupt", training)], "utf-8"))
    [(sentence, gold)], seen = annotated[:1], train_seen(annotated[1:], [])[0]
    light = UnseenIdentifier.learn(annotated[1:], Knowledge())
    [(logit, _)] = light.scored(sentence, [], seen.known)
    chances = np.column_stack([chance * roles_of(len(sentence), gold), np.ones(len(sentence))])
    tagger = SimpleNamespace(chances=lambda _: [chances], mentions=lambda _: [])
    identifier = Identifier(seen, replace(light, threshold=logit - margin), tagger)
    assert identifier.find([sentence]) == [gold if is_found else []]


def literal(noun):
    return (
        light_verb(noun)
        .replace("took/take", "saw/see")
        .replace("1:LVC.full", "*")
        .replace("/1/", "/*/")
    )


@pytest.mark.torch
@pytest.mark.parametrize("parse", [False, True])
def test_the_tagger_adds_unseen_mwes(encoder, write, tmp_path, parse):
    def corpus(name, nouns):
        return write(name, cupt(*map(light_verb, nouns), *map(literal, nouns), columns=PARSED))

    training, test = corpus("train.cupt", NOUNS[:30]), corpus("test.cupt", NOUNS[20:])
    model, output = tmp_path / "model", tmp_path / "out.cupt"
    api.identify_train(
        training, output=model, encoder=encoder, parse=parse, epochs=150, lr=5e-3, threads=1
    )
    shutil.rmtree(encoder)
    for use, recall in {"seen": 50, "tagger": 100, "both": 100}.items():
        api.identify_tag(model, test, output=output, use=use)
        scores = api.identify_score(test, output).mwe
        assert (scores.precision, scores.recall) == (100, recall)

    sent = pickle.loads(pickle.dumps(Identifier.load(model)))
    sentences, gold = zip(*read_annotated([test], "utf-8"), strict=True)
    with computing_on("cpu:0"):
        assert sent.find(sentences) == list(gold)

    long = write("long.cupt", cupt(" ".join([light_verb("n39")] * 40), columns=PARSED))
    api.identify_tag(model, long, output=output)
    ((sentence, mentions),) = read_annotated([output], "utf-8")
    assert mentions[-1].places[-1] > len(sentence) - 32 == 128  # past the first window


@pytest.mark.torch
def test_a_folder_that_is_no_transformer(write, tmp_path):
    corpus = write("train.cupt", cupt(light_verb()))
    (tmp_path / "empty").mkdir()
    with pytest.raises(MwealignError, match="empty: cannot load this transformer"):
        api.identify_train(corpus, output=tmp_path / "model", encoder=tmp_path / "empty")
    assert not (tmp_path / "model").exists()


@pytest.mark.torch
def test_an_identifier_lends_its_tagger(encoder, write, tmp_path):
    def corpus(name, nouns):
        return write(name, cupt(*map(light_verb, nouns), *map(literal, nouns), columns=PARSED))

    own, other = corpus("own.cupt", NOUNS[:5]), corpus("other.cupt", NOUNS[5:30])
    lender, model = tmp_path / "lender", tmp_path / "model"
    api.identify_train([own, other], output=lender, encoder=encoder, epochs=2, threads=1)
    sentences = [sentence for sentence, _ in read_annotated([other], "utf-8")]
    chances = Identifier.load(lender).tagger.chances(sentences)
    with pytest.raises(MwealignError, match="would replace the input"):
        api.identify_train(own, output=lender, tagger=lender)

    report = api.identify_train(own, output=model, tagger=lender)
    shutil.rmtree(lender)
    assert (report.types, report.tagger) == (5, True)
    np.testing.assert_array_equal(Identifier.load(model).tagger.chances(sentences), chances)


def test_a_tagger_that_cannot_be_lent(write, tmp_path):
    corpus, plain = write("train.cupt", cupt(light_verb())), tmp_path / "plain"
    api.identify_train(corpus, output=plain)
    for options, cause in [
        ({"tagger": plain}, "plain: the model has no tagger"),
        ({"tagger": tmp_path / "missing"}, "missing: not an identifier"),
        ({"tagger": plain, "neural": True}, "already trained"),
        ({"tagger": plain, "epochs": 3}, "already trained"),
    ]:
        with pytest.raises(MwealignError, match=cause):
            api.identify_train(corpus, output=tmp_path / "model", **options)
    assert not (tmp_path / "model").exists()
