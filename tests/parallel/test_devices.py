import pytest

from mwealign import MwealignError, api

pytestmark = pytest.mark.torch

PAIR = {"source": "en", "target": "de"}


def test_torch_aligns_and_scores_as_our_kernels_do(noisy, tmp_path, monkeypatch):
    expected = api.eval(noisy / "space", dictionary=noisy / "test.txt", **PAIR)
    monkeypatch.setattr("mwealign.search.dense.top_k", None)
    models = {language: noisy / f"{language}.vec" for language in ("en", "de")}
    api.align(models, output=tmp_path / "space", dictionary=noisy / "seed.txt", device="cpu:0")
    found = api.eval(tmp_path / "space", dictionary=noisy / "test.txt", device="cpu:0", **PAIR)
    assert found.precision == pytest.approx(expected.precision, abs=0.2)


def test_a_device_that_is_not_there_is_refused(noisy, cli):
    with pytest.raises(MwealignError, match=r"cannot use cuda:99: torch .* finds \d+ CUDA"):
        api.load(noisy / "space", device="cuda:99")
    result = cli("translate", noisy / "space", "--from=en", "--to=de", "a", "--device=gpu")
    assert (result.returncode, "must be cpu, cuda" in result.stderr) == (2, True)
