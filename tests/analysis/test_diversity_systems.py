import json

import numpy as np
import pytest
from samples import cupt
from worlds import write_vectors

from mwealign import MwealignError, api

SENTENCES = [
    "Took/take/VERB/{} walks/walk/NOUN/{}",
    "walk/walk/NOUN/{} taken/take/VERB/{}",
    "gave/give/VERB/{} up/up/ADP/{}",
    "kicked/kick/VERB/{} buckets/bucket/NOUN/{}",
    "ate/eat/VERB/{} up/up/ADP/{}",
]


@pytest.fixture
def annotation(write):
    def annotation(name, marked):
        codes = [("1:X", "1") if n in marked else "**" for n in range(len(SENTENCES))]
        return write(name, cupt(*(s.format(*c) for s, c in zip(SENTENCES, codes, strict=True))))

    return annotation


@pytest.mark.parametrize(
    "tokens", [["_MWE-LVC.full_take_walk", "_MWE_give_up"], ["take_walks", "give_up"]]
)
def test_true_positives_side_by_side(annotation, tmp_path, tokens):
    vectors = write_vectors(tmp_path / "m.vec", [*tokens, "up"], np.eye(3))
    gold, first = annotation("gold.cupt", {0, 1, 2, 3}), annotation("a.cupt", {0, 1, 2, 3})
    second = annotation("b.cupt", {0, 1, 4})
    report = api.diversity([first, second], gold=gold, vectors=vectors, lang="en")
    full, poor = report.systems
    assert (full.active_sentences, full.mwes, full.types, full.dropped_types) == (4, 4, 2, 1)
    assert full.measures["rao"] == pytest.approx(4 / 9)
    assert (poor.mwes, poor.measures["richness"]) == (2, 1)
    # They agree on 2 verbs of 5, where chance would give 4/5 · 3/5 + 1/5 · 2/5.
    assert report.agreement[0].kappa == pytest.approx((0.4 - 0.56) / 0.44)
    assert api.diversity([first, second]).agreement == report.agreement


def test_the_command_without_vectors(annotation, cli):
    files = annotation("a.cupt", {0, 2}), annotation("b.cupt", set())
    assert "shannon  " in cli("diversity", *files).stdout
    (pooled,) = json.loads(cli("diversity", *files, "--pooled", "--order", 3, "--json").stdout)[
        "systems"
    ]
    assert (pooled["sentences"], pooled["measures"]["hill"]) == (10, {"3": pytest.approx(2)})


def test_vectors_of_unmerged_text_are_refused(annotation, tmp_path):
    vectors = write_vectors(tmp_path / "m.vec", ["give", "up"], np.eye(2))
    with pytest.raises(MwealignError, match="none of its MWEs has a vector"):
        api.diversity(annotation("a.cupt", {2}), vectors=vectors)
