"""The light model of unseen MWEs, on made-up parsed text."""

import random
from pathlib import Path

import numpy as np
import pytest
from samples import PARSED, coincidence, cupt, light_verb
from worlds import write_vectors

from mwealign import MwealignError, Texts, api
from mwealign.corpus.cupt import read_annotated
from mwealign.identify.identifier import Identifier

NOUNS = ["".join(random.Random(n).choices("bcdfghklm", k=7)) for n in range(120)]


def literal(noun, verb="take"):
    return light_verb(noun).replace("1:LVC.full", "*").replace("/1/2", "/*/2").replace("take", verb)


@pytest.fixture
def found(write):
    def found(model, *lines, use="both"):
        tagged = write("tagged.cupt", "")
        api.identify_tag(model, Texts([cupt(*lines, columns=PARSED)]), output=tagged, use=use)
        return [mentions for _, mentions in read_annotated([tagged], "utf-8")]

    return found


def train(lines, folder, **options):
    return api.identify_train(Texts([cupt(*lines, columns=PARSED)]), output=folder, **options)


def test_a_light_verb_is_found_with_a_new_noun(found, tmp_path):
    lines = [line for noun in NOUNS[:40] for line in (light_verb(noun), literal(noun, "see"))]
    report = train(lines, tmp_path / "model")
    assert (report.f1, report.f1_with_unseen) == (0, 100)
    new = light_verb("nap"), literal("nap", "see"), coincidence("nap")
    assert found(tmp_path / "model", *new) == [[((1, 3), "LVC.full")], [], []]
    assert found(tmp_path / "model", *new, use="seen") == [[], [], []]
    assert train(lines, tmp_path / "model", unseen=False).f1_with_unseen is None


@pytest.mark.parametrize("given", ["lexicon", "vectors"])
def test_where_only_a_lexicon_or_vectors_tell(found, tmp_path, given):
    """One noun in twenty makes an MWE, and nothing in the text shows which."""
    nouns = ["".join(random.Random(n).choices("bcdfghklm", k=7)) for n in range(2000)]
    lines = [(literal if n % 20 else light_verb)(noun) for n, noun in enumerate(nouns)]
    vectors = np.random.default_rng(0).normal(size=(2000, 16))
    vectors[::20] = 1 + vectors[::20] / 100
    options = {
        "lexicon": Texts(f"take {noun}" for noun in nouns[::20]),
        "vectors": write_vectors(tmp_path / "en.vec", nouns, vectors),
    }
    plain = train(lines[:-20], tmp_path / "model").f1_with_unseen
    helped = train(lines[:-20], tmp_path / "model", lang="en", **{given: options[given]})
    assert (plain or 0) < 25 and helped.f1_with_unseen > 85
    assert list(map(len, found(tmp_path / "model", *lines[-20:-17]))) == [1, 0, 0]
    with pytest.raises(MwealignError, match="need --lang"):
        train(lines, tmp_path / "model", **{given: options[given]})


def test_it_stays_off_where_it_does_not_pay(tmp_path):
    lines = [light_verb(noun) for noun in NOUNS[:3]] * 20 + list(map(literal, NOUNS[3:]))
    random.Random(0).shuffle(lines)
    assert train(lines, tmp_path / "model").f1_with_unseen is None
    assert Identifier.load(tmp_path / "model").unseen is None


def test_a_stored_model_of_format_2_opens(found):
    model = Path(__file__).parent / "stored/format-2"
    assert found(model, light_verb("nap"), literal("nap", "see")) == [[((1, 3), "LVC.full")], []]
