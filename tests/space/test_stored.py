"""Spaces that released versions wrote. These files are never regenerated."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from worlds import unit

import mwealign
from mwealign.search.index import Index

STORED = Path(__file__).parent / "stored"


def test_format_1_opens_whole():
    space = mwealign.load(STORED / "format-1")
    inflected, unseen = space.translate_many(["Gives Up", "bridges"], source="en", target="de")
    assert (inflected.token, inflected[0].text) == ("give_up", "aufgeben")
    assert (unseen.composed, unseen[0].text) == (True, "brücke")
    assert [inflected[0].score, unseen[0].score] == pytest.approx([1.121531, 1.414876], abs=1e-5)
    assert "senf" in space.side("de").seed_words


def test_format_2_opens_whole():
    space = mwealign.load(STORED / "format-2")
    mwe = space.translate("E3 E43", source="en", target="de")[0]
    unseen = space.translate("d1109", source="de", target="en")[0]
    assert (mwe.text, unseen.text) == ("d103", "e10 e50")
    assert [mwe.score, unseen.score] == pytest.approx([15.5139, 16.0022], abs=1e-3)
    assert [mwe.confidence, unseen.confidence] == pytest.approx([0.9041, 0.8847], abs=1e-3)


def test_format_3_opens_whole():
    space, pair = mwealign.load(STORED / "format-3"), {"source": "en", "target": "de"}
    phrase, word = space.translate_many(["wind farms", "e30"], retrieval="csls", examples=1, **pair)
    assert (phrase.count, phrase.examples[0].text) == (4, "e1 Wind-Farm e2")
    assert (word[0].text, word[0].count) == ("d30", 12)
    assert [phrase[0].score, word[0].score] == pytest.approx([0.336476, 0.525817], abs=1e-3)
    assert space.translate("wind farms", **pair)[0].text == "Windpark"


def test_format_4_opens_whole():
    space, pair = mwealign.load(STORED / "format-4"), {"source": "en", "target": "de"}
    own, word = space.translate_many(["e31", "e30"], retrieval="csls", **pair)
    unseen = space.translate("d1109", source="de", target="en", retrieval="csls")
    assert (own[0].text, own[0].approved) == ("Mein Wort", True)
    assert (word[0].text, unseen.composed) == ("d30", True)
    assert [word[0].score, unseen[0].score] == pytest.approx([0.444763, 0.154625], abs=1e-3)
    assert space.phrase_table("de").shifts.vectors[:].any()


def test_a_stored_index_opens():
    vectors = unit(np.sin(np.arange(1, 1001)[:, None] * np.sqrt(np.arange(2, 9))))
    index = Index("", np.load(STORED / "index.npy"), vectors, np.zeros(1000, np.float32))
    assert index.nearest(vectors[:5], 1, False, None)[1].ravel().tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("name", ["vectors", "counts", "hubness_en", "parts", "subword_rows"])
def test_without_checksums_an_array_must_still_fit(tmp_path, name):
    space = shutil.copytree(STORED / "format-2", tmp_path / "space")
    shutil.copy(STORED / "format-1/de/counts.npy", space / f"de/{name}.npy")
    with pytest.raises(mwealign.MwealignError, match=rf"{name}\.npy: the space is damaged"):
        mwealign.load(space)
