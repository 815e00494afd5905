import subprocess
import sys

import pytest
import wn
import worlds

from mwealign import api


@pytest.fixture
def write(tmp_path):
    """Make a file of text or bytes."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def cli(tmp_path):
    def cli(*arguments, stdin=""):
        command = [sys.executable, "-m", "mwealign", *map(str, arguments)]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path, timeout=300
        )

    return cli


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    """Corpora, a lexicon and dictionaries of the made-up languages."""
    folder = tmp_path_factory.mktemp("world")

    def pairs(concepts):
        return "".join(f"{worlds.english(c)}\t{worlds.german(c)}\n" for c in concepts)

    files = {
        "en.txt": worlds.corpus(worlds.english, seed=1),
        "de.txt": worlds.corpus(worlds.german, seed=2),
        "mwes.txt": "\n".join(map(worlds.english, worlds.MWE_CONCEPTS)),
        "seed.txt": pairs(range(60, 100)),
        "words.txt": pairs(range(20, 40)),
        "test.txt": pairs(worlds.MWE_CONCEPTS),
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="session")
def run_world(world):
    def run_world(output, en=world / "en.txt", **changes):
        options = {
            "dictionary": world / "seed.txt",
            "lexicon": {"en": world / "mwes.txt"},
            "dim": 12,
            "epochs": 5,
            "sample": 1,
            "threads": 1,
        }
        return api.run({"en": en, "de": world / "de.txt"}, output=output, **options | changes)

    return run_world


@pytest.fixture(scope="session")
def finished_run(run_world, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    run_world(folder, baseline=True)
    return folder


@pytest.fixture
def wn_home(tmp_path):
    """An empty database for the wn library, in place of the user's."""
    wn.config.data_directory = tmp_path / "wn"
