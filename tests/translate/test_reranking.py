import numpy as np
import pytest
from scipy.special import softmax
from worlds import rotated_pair, spelled_pairs, write_vectors

import mwealign
from mwealign import api
from mwealign.translate.loglinear import fit_choices

PAIR = {"source": "en", "target": "de"}


def test_a_fit_recovers_the_weights_that_made_the_choices():
    random = np.random.default_rng(0)
    features = {name: random.normal(size=(5000, 6)).astype(np.float32) for name in "ab"}
    shares = softmax(2 * features["a"].astype(float) - features["b"], axis=1)
    chosen = random.multinomial(1, shares) == 1
    assert fit_choices(features, chosen, {"a": 0, "b": 0}) == pytest.approx(
        {"a": 2, "b": -1}, abs=0.1
    )


def test_reranking_beats_csls_where_spelling_helps(noisy):
    reranked, plain = (
        api.eval(noisy / "space", dictionary=noisy / "test.txt", retrieval=retrieval, **PAIR)
        for retrieval in ("best", "csls")
    )
    assert reranked.precision["1"] > plain.precision["1"] + 8
    assert plain.confident == {}


@pytest.mark.parametrize(
    ("query", "candidates", "first"),
    [
        ("ayuda_humanitaria", ["humanitarian", "benevolence"], "benevolence"),
        ("ayuda_humanitaria", ["humanitarian", "ayudahumanitar"], "ayudahumanitar"),
        ("humanitaria", ["humanitarian", "benevolence"], "humanitarian"),
    ],
)
def test_a_cognate_of_one_word_does_not_translate_a_whole_mwe(tmp_path, query, candidates, first):
    """Both candidates lie near the query, the second nearer."""
    source, target = rotated_pair(300, 24, noise=0)
    target[-2] = target[-1] + 0.7 * target[-2]
    lefts, rights = zip(*spelled_pairs(298), strict=True)
    models = {
        "es": write_vectors(tmp_path / "es.vec", [*lefts, "otro", query], source),
        "en": write_vectors(tmp_path / "en.vec", [*rights, *candidates], target),
    }
    seed = list(zip(lefts, rights, strict=True))[:100]
    api.align(models, output=tmp_path / "space", dictionary=seed, method="procrustes")
    answer = mwealign.load(tmp_path / "space").translate(query, source="es", target="en")
    assert answer[0].text == first


def test_a_confidence_is_the_chance_of_being_right(noisy):
    gold = dict(spelled_pairs(3000)[1::2])
    answers = mwealign.load(noisy / "space").translate_many(gold, k=3, **PAIR)
    confidences = np.array([[found.confidence for found in answer] for answer in answers])
    right = np.array([[found.text == gold[answer.query] for found in answer] for answer in answers])
    assert (np.diff(confidences) <= 0).all()
    for low, high in ((0, 0.2), (0.2, 0.8), (0.8, 1)):
        band = (low < confidences) & (confidences <= high)
        assert band.sum() > 50
        assert right[band].mean() == pytest.approx(confidences[band].mean(), abs=0.1)


def test_an_answer_depends_neither_on_k_nor_on_other_queries(noisy):
    space, words = mwealign.load(noisy / "space"), [left for left, _ in spelled_pairs(3000)[:90]]
    alone, among = space.translate(words[-1], k=2, **PAIR), space.translate_many(words, **PAIR)[-1]
    assert [found.text for found in alone] == [found.text for found in among[:2]]
    assert alone[0].confidence == pytest.approx(among[0].confidence, abs=1e-3)


def test_held_out_seed_words_are_still_no_test(noisy):
    assert mwealign.load(noisy / "space").manifest["rerankers"]["en-de"]["queries"] == 500
    with pytest.raises(mwealign.MwealignError, match="in the seed"):
        api.eval(noisy / "space", dictionary=noisy / "seed.txt", **PAIR)
