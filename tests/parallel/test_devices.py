from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from mwealign import MwealignError, api
from mwealign.parallel.devices import fast_products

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


def test_the_device_in_use_is_the_one_asked_about_bfloat16(monkeypatch):
    import torch

    current = [0]

    @contextmanager
    def select(device):
        current.append(device.index)
        yield
        current.pop()

    monkeypatch.setattr(torch.cuda, "device", select)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "current_device", lambda: current[-1])
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda k: SimpleNamespace(major=8 - k))
    monkeypatch.setattr(torch, "autocast", lambda kind, dtype, enabled: enabled)
    assert [fast_products(torch.device("cuda", k)) for k in (0, 1)] == [True, False]
