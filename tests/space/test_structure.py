import numpy as np
import pytest
from worlds import unit, write_vectors

from mwealign.space.importing import import_side
from mwealign.space.structure import draw_to_parts, structure_of
from mwealign.space.vocabulary import ABSENT

WORDS = ["arbeit", "zimmer", "wach", "stube", "mann", "schaft", "kalt", "männer"]
WHOLES = {"arbeitszimmer": (0, 1), "kalt_stube": (3, 6), "mannschaft": (2, 6)}


@pytest.fixture
def side(tmp_path):
    words = np.eye(12)[: len(WORDS)]
    wholes = [words[list(near)].sum(axis=0) + 3 * np.eye(12)[-1] for near in WHOLES.values()]
    path = write_vectors(tmp_path / "de.vec", [*WORDS, *WHOLES], unit(np.vstack([words, *wholes])))
    return import_side("de", path, "utf-8")


def test_only_parts_that_fit_the_meaning_count(side):
    structure, words = structure_of(side.vocabulary, side.vectors), side.vocabulary.words
    parts = {
        word: {words[row] for row in rows if row != ABSENT}
        for word, rows in zip(words, structure.parts, strict=True)
    }
    assert {word: found for word, found in parts.items() if found} == {
        "arbeitszimmer": {"arbeit", "zimmer"},
        "kalt_stube": {"kalt", "stube"},
    }
    assert structure.inflected[words.index("männer")]
    assert not structure.inflected[words.index("kalt")]


def test_only_entries_with_parts_move_toward_them(side):
    before = side.vectors.copy()
    draw_to_parts(side.vocabulary, side.vectors, structure_of(side.vocabulary, side.vectors))
    assert np.flatnonzero((side.vectors != before).any(axis=1)).tolist() == [8, 9]
    assert side.vectors[8] @ before[0] > before[8] @ before[0]
    np.testing.assert_allclose(np.linalg.norm(side.vectors, axis=1), 1, atol=1e-6)
