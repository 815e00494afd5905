import json

import numpy as np
import pytest
from matplotlib.image import imread
from worlds import MWE_CONCEPTS, english, write_vectors

from mwealign import MwealignError, api


@pytest.fixture(scope="module")
def model(world, tmp_path_factory):
    folder = tmp_path_factory.mktemp("esteve")
    options = {"preset": "esteve", "threads": 1}
    api.tokenize(
        world / "en.txt", lang="en", lexicon=world / "mwes.txt", output=folder / "c", **options
    )
    api.train(folder / "c", output=folder / "m.vec", sample=1, **options)
    return folder / "m.vec"


def test_neighbours_and_analogies_are_gensims(model, gensim):
    assert len(gensim("vectors", model)["e1"]) == 100
    ours = api.neighbors(model, ["E43 e3"])[0], api.analogy(model, "e1", "e3 e43", "e2")
    expected = (
        gensim("most_similar", model, ["_MWE_e3_e43"], topn=11),
        gensim("most_similar", model, ["_MWE_e3_e43", "e2"], ["e1"], topn=11),
    )
    for found, pairs in zip(ours, expected, strict=True):
        words, scores = zip(*[pair for pair in pairs if pair[0] != "</s>"][:10], strict=True)
        assert [each.token for each in found.neighbors] == list(map(str.lower, words))
        assert [each.score for each in found.neighbors] == pytest.approx(scores, abs=1e-5)


def test_only_mwes_or_only_words(model, finished_run, cli):
    (mwes,) = api.neighbors(model, "e30", candidates="mwes", k=99)
    assert {each.text for each in mwes.neighbors} == {
        " ".join(sorted(english(concept).split())) for concept in MWE_CONCEPTS
    }
    options = ("--lang", "en", "--candidates", "words", "-k", 999, "--json")
    (words,) = json.loads(cli("neighbors", finished_run / "space", "e30", *options).stdout)
    assert len(words["neighbors"]) == 99
    with pytest.raises(MwealignError, match="'zzz' is not in the vocabulary"):
        api.analogy(model, "e1", "e2", "zzz")


def test_compositionality(tmp_path, noisy):
    words = ["red", "car", "tape", "red_car", "red_tape", "red_zzz"]
    matrix = np.vstack([np.eye(4)[:3], [1, 1, 0, 0], [1, 0, 0, 1], [1, 0, 0, 0]])
    found = api.compositionality(write_vectors(tmp_path / "m.vec", words, matrix))
    assert [(mwe.text, mwe.score) for mwe in found] == [
        ("red tape", 0.5),
        ("red car", 1),
        ("red zzz", None),
    ]
    assert found[0].words == pytest.approx({"red": 0.5**0.5, "tape": 0}, abs=1e-6)
    with pytest.raises(MwealignError, match="name the model"):
        api.compositionality(noisy / "space", lang="en")


def test_by_its_context_an_idiom_is_less_compositional_than_words_that_go_together(finished_run):
    space = finished_run / "space"
    idioms = api.compositionality(space, lang="en")
    assert {mwe.text for mwe in idioms} == set(map(english, MWE_CONCEPTS))
    pairs = [f"e{left} e{right}" for left in range(20, 40) for right in range(60, 100)]
    found = api.compositionality(space, [*pairs, "e30", "no such"], lang="en")
    literal = [mwe.score for mwe in found if mwe.count >= 15]
    assert len(literal) > 5 and min(literal) > np.median([mwe.score for mwe in idioms]) + 0.3
    assert [(mwe.token, mwe.score) for mwe in found[-2:]] == [(None, None)] * 2


def test_a_plot(model, write, tmp_path, gensim):
    labels = write("labels.csv", "term,category\ne3 e43,$a^\ne4 e44,$a^\n")
    report = api.plot(model, output=tmp_path / "p.png", expressions=["e3 e43"], labels=labels)
    assert report.points == {"words": 60, "constituents": 40, "MWEs": 20}
    assert report.categories == {"other": 18, "$a^": 2}
    expected = gensim("mean_distance", model, "_MWE")
    assert report.mean_distances["MWEs to MWEs"] == pytest.approx(expected, abs=0.01)
    assert imread(tmp_path / "p.png").std() > 0.05
