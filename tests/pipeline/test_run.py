import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from worlds import reference_csls, unit

import mwealign
from mwealign import MwealignError, api
from mwealign.embed.loading import load_vectors
from mwealign.pipeline import run

PAIR = {"source": "en", "target": "de"}


def test_merging_translates_idioms_that_averaging_cannot(finished_run, world):
    result = api.eval(
        finished_run / "space",
        dictionary=world / "test.txt",
        baseline=finished_run / "baseline",
        **PAIR,
    )
    assert result.comparison.queries == 20
    assert result.comparison.precision["1"] >= 90
    assert result.comparison.baseline["1"] <= 70
    assert result.comparison.p_value["1"] < 0.05
    words = api.eval(
        finished_run / "space", dictionary=world / "words.txt", candidates="words", **PAIR
    )
    assert words.precision["1"] >= 90


def test_the_baseline_is_the_plain_mean_over_the_merged_candidates(plain_run):
    merged, baseline = (mwealign.load(plain_run / name) for name in ("space", "baseline"))
    english, german = baseline.side("en"), baseline.side("de")
    assert english.vocabulary.words == merged.side("en").vocabulary.words

    model = load_vectors(plain_run / "models/en.unmerged.bin")
    vector_of = dict(zip(model.words, unit(model.matrix), strict=True))
    means = [
        np.mean([vector_of[w] for w in word.split("_")], axis=0)
        for word in english.vocabulary.words
    ]
    np.testing.assert_allclose(english.vectors, unit(np.array(means)), atol=4e-5)  # of 16 bits
    best = reference_csls(english.vectors, german.vectors)[
        english.vocabulary.words.index("e0_e40")
    ].max()
    assert baseline.translate("e0 e40", **PAIR)[0].score == pytest.approx(best, abs=1e-5)


def test_the_default_baseline_is_a_plain_mean_too(finished_run):
    english = mwealign.load(finished_run / "baseline").side("en")
    whole, *words = english.vectors[english.vocabulary.rows_of(["e0_e40", "e0", "e40"])]
    mean = unit(np.mean(words, axis=0, keepdims=True))[0]
    np.testing.assert_allclose(whole, mean, atol=4e-5)  # of 16 bits


def test_a_run_in_sorted_lemmas_finds_its_mwes(run_world, world, tmp_path):
    made = run_world(tmp_path, form="sorted-lemmas", baseline=True)
    both = api.eval(
        made.space, dictionary=world / "test.txt", baseline=made.baseline, **PAIR
    ).comparison
    assert both.queries == 20
    assert both.precision["1"] >= 90 > both.baseline["1"]
    (back,) = api.translate(made.space, "d103", source="de", target="en")
    assert back[0].text == "e3 e43"


def test_only_what_depends_on_a_change_is_redone(run_world, world, write, tmp_path):
    out, corpus = tmp_path / "out", shutil.copy(world / "en.txt", tmp_path)
    assert len(run_world(out, corpus).made) == 5
    assert run_world(out, corpus).made == []
    assert run_world(out, corpus, dictionary=world / "words.txt").made == ["space"]
    assert run_world(out, corpus, epochs=2).made == ["models/en.bin", "models/de.bin", "space"]
    write("en.txt", (world / "en.txt").read_text() + "e1 e2\n")
    assert run_world(out, corpus, epochs=2).made == ["tokenized/en.txt", "models/en.bin", "space"]
    (out / "space/de/vectors.npy").unlink()
    assert run_world(out, corpus, epochs=2).made == ["space"]
    (out / "models/de.bin.mwealign.npy").unlink()
    assert "models/de.bin" in run_world(out, corpus, epochs=2).made


def test_a_killed_run_resumes(world, cli, tmp_path):
    out = tmp_path / "out"
    arguments = ["run", f"en={world}/en.txt", f"de={world}/de.txt", "-o", str(out), "--dim", "12"]
    arguments += ["--dictionary", str(world / "seed.txt"), "--epochs", "200", "--sample", "1"]
    with subprocess.Popen(
        [sys.executable, "-m", "mwealign", *arguments], stderr=subprocess.PIPE, text=True
    ) as process:
        for line in process.stderr:
            if "train de" in line:
                time.sleep(0.1)
                process.kill()
    assert not (out / "space").exists()
    (out / "models/.mwealign-partial-x").mkdir()

    resumed = cli(*arguments)
    assert "train en: up to date" in resumed.stderr
    assert not list(out.rglob(".*"))
    assert mwealign.load(out / "space").languages == ["en", "de"]


def test_bad_input_is_found_before_any_work(run_world, write, tmp_path):
    out = tmp_path / "out"
    with pytest.raises(MwealignError, match="No such file"):
        run_world(out, tmp_path / "missing.txt")
    with pytest.raises(MwealignError, match="ambiguous"):
        run_world(out, dictionary=write("seed.txt", "a b c\n"))
    with pytest.raises(MwealignError, match="empty"):
        run_world(out, write("empty.txt", ""))
    assert not out.exists()
    with pytest.raises(MwealignError, match="would replace the input"):
        run_world(out, write("out/tokenized/en.txt", "my corpus"))


def test_a_users_own_file_is_never_replaced(run_world, write, tmp_path):
    model = write("models/en.bin", "a week of training")
    with pytest.raises(MwealignError, match="no run made this file"):
        run_world(tmp_path)
    assert model.read_text() == "a week of training"


def test_a_failed_run_deletes_nothing_of_the_users(run_world, write, tmp_path, monkeypatch):
    def interrupt(*arguments, **options):
        write("new/out/notes.txt", "mine")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(run, "tokenize_corpus", interrupt)
        run_world(tmp_path / "new/out")
    assert [path.name for path in (tmp_path / "new/out").iterdir()] == ["notes.txt"]
    write("new/out/models/de.bin", "put here since")
    with pytest.raises(MwealignError, match="no run made this file"):
        run_world(tmp_path / "new/out")


def test_a_second_run_in_a_folder_is_refused(run_world, world, cli, tmp_path, monkeypatch):
    def train(*arguments, **options):
        refusals.append(cli("run", f"en={world}/en.txt", f"de={world}/de.txt", "-o", "out"))
        monkeypatch.undo()
        run.train_model(*arguments, **options)

    refusals = []
    monkeypatch.setattr(run, "train_model", train)
    assert len(run_world(tmp_path / "out").made) == 5
    assert "out: another run is working in this folder" in refusals[0].stderr
    assert run_world(tmp_path / "out").made == []


def test_a_late_change_of_the_same_size_is_noticed(run_world, world, write, tmp_path):
    corpus, out = write("en.txt", (world / "en.txt").read_text() * 6), tmp_path / "out"
    options = {"epochs": 1, "buckets": 50_000}
    run_world(out, corpus, **options)
    for name in ("../en.txt", "tokenized/en.txt", "models/de.bin"):
        status, data = (out / name).stat(), (out / name).read_bytes()
        assert len(data) > 1 << 20
        (out / name).write_bytes(data[:-2] + bytes([data[-2] ^ 1]) + data[-1:])
        os.utime(out / name, ns=(status.st_atime_ns, status.st_mtime_ns))
        assert run_world(out, corpus, **options).made[0].endswith(name.removeprefix("../"))


@pytest.mark.parametrize("output", ["corpus/out", "corpus"])
def test_a_run_inside_its_corpus_folder_resumes(run_world, world, write, tmp_path, output):
    corpus = write("corpus/a.txt", (world / "en.txt").read_text()).parent
    run_world(tmp_path / output, corpus)
    api.report(tmp_path / output, dictionary=world / "test.txt")
    assert run_world(tmp_path / output, corpus).made == []


def test_a_stored_run_of_format_1_opens(run_world, world, tmp_path):
    """Its journal, its sidecars and its model's views were written by a released version."""
    out = shutil.copytree(Path(__file__).parent / "stored/format-1", tmp_path / "out")
    models = {language: out / f"models/{language}.bin" for language in ("en", "de")}
    aligned = api.align(models, output=tmp_path / "space", dictionary=world / "seed.txt")
    side = mwealign.load(aligned.space).side("en")
    assert len(side.vocabulary.tokenization.lexicon) == 20
    assert side.vectors.shape == mwealign.load(out / "space").side("en").vectors.shape
    assert api.train(out / "tokenized/en.txt", output=tmp_path / "en.vec", epochs=1).mwes > 0
    assert len(run_world(out).made) == 5
