import json
import shutil
from itertools import permutations

import numpy as np
import pytest
from worlds import reference_csls, rotated_pair, unit, write_vectors

import mwealign
from mwealign import MwealignError, api
from mwealign.embed.loading import load_vectors
from mwealign.pipeline import building

ENGLISH = ["give_up", "hot_dog", "e-mail", "mother_-_in_-_law", "The", "the", "</s>", "void"]
GERMAN = ["aufgeben", "heißer_hund", "epost", "schwiegermutter", "der", "die", "</s>", "leer"]
PAIR = {"source": "en", "target": "de"}


@pytest.fixture
def models(tmp_path, write):
    source, target = rotated_pair(60, 16, noise=0.01)
    source[7] = target[7] = 0
    write("seed.txt", "".join(f"e{i} d{i}\n" for i in range(8, 40)))
    return {
        "en": write_vectors(tmp_path / "en.vec", ENGLISH + [f"e{i}" for i in range(8, 60)], source),
        "de": write_vectors(tmp_path / "de.vec", GERMAN + [f"d{i}" for i in range(8, 60)], target),
    }


@pytest.fixture
def align(models, tmp_path):
    def align(**changes):
        options = {"output": tmp_path / "space", "dictionary": tmp_path / "seed.txt"} | changes
        api.align(models, **options)
        return mwealign.load(options["output"])

    return align


def test_any_spelling_or_inflection_finds_its_entry(align):
    expected = {
        "Gave Up": "aufgeben",
        "Hot-Dogs": "heißer hund",
        "E mail": "epost",
        "mother-in-law": "schwiegermutter",
        "THE": "der",
    }
    answers = align().translate_many(expected, source="eng", target="deu")
    assert {answer.query: answer[0].text for answer in answers} == expected
    assert not any(answer.composed for answer in answers)


def test_collisions_are_counted_and_junk_is_never_offered(align, caplog):
    offered = {found.token for found in align().translate("e9", k=999, **PAIR)}
    assert len(offered) == 58
    assert not offered & {"</s>", "leer"}
    assert "dropped 1 words" in caplog.text


@pytest.mark.parametrize("preset", [None, "paper"])
def test_scores_are_csls_or_cosine(align, preset):
    space = align(preset=preset)
    english, german = space.side("en"), space.side("de")
    row = english.vocabulary.words.index("e50")
    matrices = {
        "csls": reference_csls(english.vectors, german.vectors),
        "cosine": english.vectors @ german.vectors.T,
    }
    for retrieval, matrix in matrices.items():
        answer = space.translate("e50", k=5, retrieval=retrieval, **PAIR)
        assert [found.score for found in answer] == pytest.approx(
            np.sort(matrix[row])[::-1][:5], abs=1e-5
        )


def test_unseen_phrases_are_composed_and_say_so(align):
    phrase, partial, nothing, empty = align().translate_many(
        ["e50 e51", "e50 zzz", "zzz", ""], **PAIR
    )
    assert phrase.composed
    assert {found.text for found in phrase[:2]} == {"d50", "d51"}
    assert (partial.composed, partial.unknown, partial[0].text) == (True, ["zzz"], "d50")
    assert (nothing.composed, nothing.translations, empty.translations) == (False, [], [])


def test_an_unseen_word_is_composed_from_n_grams_without_the_model(plain_run, tmp_path):
    shutil.copytree(plain_run / "space", tmp_path / "moved")
    space = mwealign.load(tmp_path / "moved")
    raw = load_vectors(plain_run / "models/de.bin").subwords.unseen(["d1109"])
    cosines = space.side("en").vectors @ unit(raw @ space.side("de").mapping.matrix)[0]
    answer = space.translate("D1109", source="de", target="en", retrieval="cosine")
    assert answer.composed
    assert answer[0].score == pytest.approx(cosines.max(), abs=2e-3)  # n-grams have 8 bits


def test_words_only(align):
    answer = align().translate("hot dog", candidates="words", k=999, **PAIR)
    assert len(answer) == 57
    assert "heißer_hund" not in {found.token for found in answer}


@pytest.mark.parametrize("method", [None, "procrustes", "vecmap"])
def test_three_languages(align, models, write, tmp_path, method):
    source, _ = rotated_pair(60, 16, noise=0)
    models["fr"] = write_vectors(tmp_path / "fr.vec", [f"f{i}" for i in range(60)], source[:, ::-1])
    french = write("fr.txt", "".join(f"e{i} f{i}\n" for i in range(8, 40)))
    space = align(dictionary=[tmp_path / "seed.txt", french], method=method)
    for source, target in permutations(["en", "de", "fr"], 2):
        answers = space.translate_many(
            [f"{source[0]}{i}" for i in range(40, 60)], source=source, target=target
        )
        assert [answer[0].text for answer in answers] == [f"{target[0]}{i}" for i in range(40, 60)]


def test_bad_input_leaves_the_earlier_space(align, models, write, tmp_path):
    align()
    before = sorted(tmp_path.glob("space/**/*")), (tmp_path / "space/manifest.json").read_bytes()
    with pytest.raises(MwealignError, match=r"no pair is in the vocabularies \(not 'x y'\)"):
        align(dictionary=write("none.txt", "x y\n"))
    with pytest.raises(MwealignError, match="columns seem swapped"):
        align(dictionary=write("swapped.txt", "d9 e9\nd10 e10\n"))
    models["de"] = write("narrow.vec", "d9 1 2 3\n")
    with pytest.raises(MwealignError, match=r"3 dimensions, but .* has 16"):
        align(preset="paper")
    assert before == (
        sorted(tmp_path.glob("space/**/*")),
        (tmp_path / "space/manifest.json").read_bytes(),
    )
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize("name", ["notes.txt", "de/notes.txt", "de/hubness_old.npy", "en/.mine"])
def test_a_space_is_replaced_but_other_files_never(align, write, name):
    align()
    assert align(refinements=0).manifest["settings"]["refinements"] == 0
    notes = write(f"space/{name}", "mine")
    with pytest.raises(MwealignError, match="no part of a space"):
        align()
    assert notes.exists()


def test_a_file_put_there_while_aligning_stays(align, write, tmp_path, monkeypatch):
    align()
    monkeypatch.setattr(
        building, "add_language_pairs", lambda *_: str(write("space/de/late.txt", "mine"))
    )
    with pytest.raises(MwealignError, match=r"holds 'de/late\.txt'"):
        align()
    assert (tmp_path / "space/de/late.txt").read_text() == "mine"


def test_newer_or_damaged_spaces(align):
    path = align().path
    (path / "de/vectors.npy").write_bytes(b"junk")
    with pytest.raises(MwealignError, match=r"vectors\.npy: the space is damaged"):
        mwealign.load(path)
    (path / "manifest.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(MwealignError, match=r"format 99, but .* format 4"):
        mwealign.load(path)
