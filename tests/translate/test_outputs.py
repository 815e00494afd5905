"""`induce` and `export`, read back by other people's readers."""

import csv
import shutil

import numpy as np
import pytest
from translate.storage.tbx import tbxfile
from worlds import MWE_CONCEPTS, english, rotated_pair, spelled_pairs, write_vectors

import mwealign
from mwealign import MwealignError, api

PAIR = {"source": "en", "target": "de"}


def read_table(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="," if path.suffix == ".csv" else "\t"))


@pytest.mark.parametrize("name", ["out.tsv", "out.csv"])
def test_a_lexicon_holds_just_the_sure_translations(noisy, tmp_path, name):
    report = api.induce(noisy / "space", output=tmp_path / name, confidence=0.8, **PAIR)
    answers = api.translate(noisy / "space", dict(spelled_pairs(3000)), k=3, **PAIR)
    expected = [(a.query, found.text) for a in answers for found in a if found.confidence >= 0.8]
    assert 500 < len(expected) < 2900
    assert [(row["source"], row["target"]) for row in read_table(tmp_path / name)] == expected
    assert (report.sources, report.pairs) == (3000, len(expected))


def test_mwes_only_or_a_term_list(finished_run, write, tmp_path):
    def induced(**options):
        output = tmp_path / "out.tsv"
        api.induce(finished_run / "space", output=output, confidence=0, k=1, **PAIR, **options)
        return {row["source"]: row["target"] for row in read_table(output)}

    mwes = induced(sources="mwes").keys()
    assert mwes > set(map(english, MWE_CONCEPTS))
    assert all(" " in source for source in mwes)
    assert len(induced(sources="words")) == 100
    terms = write("terms.csv", "\ufeffterm;note\r\nE3 E43;an idiom\r\ne30;a word\r\n")
    assert induced(terms=terms) == {"E3 E43": "d103", "e30": "d30"}


def test_text_stays_text(tmp_path, write):
    source, target = rotated_pair(40, 8, noise=0)
    models = {
        "en": write_vectors(tmp_path / "en.vec", ["r&d", *(f"e{i}" for i in range(1, 40))], source),
        "de": write_vectors(
            tmp_path / "de.vec", ["=a<b", *(f"d{i}" for i in range(1, 40))], target
        ),
    }
    seed = write("seed.txt", "".join(f"e{i} d{i}\n" for i in range(1, 40)))
    api.align(models, output=tmp_path / "space", dictionary=seed)
    for name in ("out.csv", "out.tbx"):
        api.induce(tmp_path / "space", output=tmp_path / name, confidence=0, k=1, **PAIR)
    assert read_table(tmp_path / "out.csv")[0]["target"] == "'=a<b"
    units = tbxfile.parsestring((tmp_path / "out.tbx").read_bytes()).units
    assert (len(units), units[0].source, units[0].target) == (40, "r&d", "=a<b")


def test_a_threshold_needs_confidences(plain_run, tmp_path):
    with pytest.raises(MwealignError, match="no confidences"):
        api.induce(plain_run / "space", output=tmp_path / "out.tsv", **PAIR)
    assert api.induce(plain_run / "space", output=tmp_path / "out.tsv", confidence=0, **PAIR).pairs


def test_gensim_translates_with_the_exported_vectors(finished_run, tmp_path, gensim):
    space = mwealign.load(finished_run / "space")
    api.export(space, output=tmp_path / "vectors")
    source, target = (gensim("vectors", tmp_path / f"vectors/{name}.vec") for name in ("en", "de"))
    nearest = gensim("most_similar", tmp_path / "vectors/de.vec", [source["e3_e43"]])
    words, cosines = zip(*nearest, strict=True)
    ours = space.translate("e3 e43", retrieval="cosine", phrases=False, **PAIR)
    assert [found.token for found in ours] == list(words)
    assert [found.score for found in ours] == pytest.approx(cosines, abs=1e-4)

    api.export(space, output=tmp_path / "both.vec")
    both = gensim("vectors", tmp_path / "both.vec")
    np.testing.assert_array_equal([both["en/e1"], both["de/d1"]], [source["e1"], target["d1"]])


def test_nothing_is_written_into_the_space(finished_run, tmp_path):
    space = shutil.copytree(finished_run / "space", tmp_path / "space")
    with pytest.raises(MwealignError, match="inside the space"):
        api.export(space, output=space)
    with pytest.raises(MwealignError, match="inside the space"):
        api.induce(space, output=space / "manifest.json", **PAIR)


def test_a_name_that_the_user_did_not_give_replaces_only_our_own(noisy, write, tmp_path):
    run = tmp_path / "run"
    shutil.copytree(noisy / "space", run / "space")
    for _ in range(2):
        api.export(run / "space", output=run)
        api.report(run, dictionary=noisy / "test.txt")
    shutil.copy(noisy / "de.vec", run)
    with pytest.raises(MwealignError, match=r"de\.vec: this file is not as export wrote it"):
        api.export(run / "space", output=run)
    write("run/report.html", "<title>mine</title>")
    with pytest.raises(MwealignError, match=r"report\.html: this file is not as report"):
        api.report(run, dictionary=noisy / "test.txt")
