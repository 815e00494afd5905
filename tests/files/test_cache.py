import os
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from mwealign.files import cache

ARRAYS = {"odd": [1, 2, 3], "none": [], "wide": [2**40, -1]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MWEALIGN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "compiled"


def was_made(inputs=lambda: "key"):
    made = []

    def make():
        made.append(True)
        kinds = {"odd": np.uint8, "none": np.int32, "wide": np.int64}
        return {name: np.array(values, kinds[name]) for name, values in ARRAYS.items()}

    assert {name: each.tolist() for name, each in cache.cached(inputs, make).items()} == ARRAYS
    return bool(made)


def test_arrays_are_made_once_for_the_same_inputs_and_code(monkeypatch):
    assert [was_made(), was_made(), was_made(lambda: "other")] == [True, False, True]
    monkeypatch.setattr(cache, "_installed_code", lambda: "upgraded")
    assert was_made()


def test_any_damage_is_noticed_and_mended(folder):
    was_made()
    [path] = folder.iterdir()
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]:
            path.write_bytes(damaged)
            assert was_made()
            assert path.read_bytes() == whole


def test_a_folder_that_cannot_be_made_costs_only_time(folder):
    folder.parent.write_text("a file")
    assert [was_made(), was_made()] == [True, True]


def test_nothing_is_kept_if_an_input_changes_meanwhile(folder):
    was_made(iter(["before", "after"]).__next__)
    assert not folder.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="no modes")
def test_only_the_owner_can_read(folder):
    was_made()
    assert [path.stat().st_mode & 0o777 for path in folder.iterdir()] == [0o600]


@pytest.mark.parametrize(("limit", "value"), [("MAX_FILES", 2), ("MAX_BYTES", 200)])
def test_what_was_used_longest_ago_goes(folder, monkeypatch, limit, value):
    monkeypatch.setattr(cache, limit, value)
    was_made(lambda: "a"), was_made(lambda: "b")
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    was_made(lambda: "a"), was_made(lambda: "c")
    assert [was_made(lambda: "a"), was_made(lambda: "b")] == [False, True]


def test_simultaneous_writers_leave_one_whole_file(folder):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: was_made(), range(32)))
    assert len(list(folder.iterdir())) == 1
    assert not was_made()
