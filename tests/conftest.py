import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import needs
import pytest
import wn
import worlds

from mwealign import api


def pytest_configure(config):
    """Keep the tests, and the processes that they start, out of the user's cache."""
    folder = tempfile.TemporaryDirectory(prefix="mwealign-cache-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["MWEALIGN_CACHE"] = folder.name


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
def gensim():
    """Call a function of gensim_oracle.py by name, in the interpreter `GENSIM_PYTHON`."""
    if not (python := os.environ.get("GENSIM_PYTHON")):
        needs.skip("gensim needs its own Python: install micromamba, or set GENSIM_PYTHON")
    command = [python, "-I", Path(__file__).with_name("gensim_oracle.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def gensim(name, *arguments, **options):
            arguments = [str(each) if isinstance(each, Path) else each for each in arguments]
            pickle.dump((name, arguments, options), process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)

        yield gensim


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        needs.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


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


@pytest.fixture(scope="session")
def plain_run(run_world, tmp_path_factory):
    """One model for each language, and a rotation."""
    folder = tmp_path_factory.mktemp("plain")
    run_world(
        folder,
        baseline=True,
        method="procrustes",
        views=False,
        compose=False,
        rerank=False,
        phrases=False,
    )
    return folder


@pytest.fixture(scope="session")
def noisy(tmp_path_factory):
    """A default space of 3,000 words a side in which about half the translations are right."""
    folder = tmp_path_factory.mktemp("noisy")
    source, target = worlds.rotated_pair(3000, 24, noise=0.22)
    words = worlds.spelled_pairs(3000)
    models = {
        language: worlds.write_vectors(folder / f"{language}.vec", side, matrix)
        for language, side, matrix in zip(
            ("en", "de"), zip(*words, strict=True), (source, target), strict=True
        )
    }
    for name, pairs in (("seed.txt", words[::2]), ("test.txt", words[1::2])):
        (folder / name).write_text("".join(f"{left} {right}\n" for left, right in pairs))
    api.align(models, output=folder / "space", dictionary=folder / "seed.txt")
    return folder


@pytest.fixture
def wn_home(tmp_path):
    """An empty database for the wn library, in place of the user's."""
    wn.config.data_directory = tmp_path / "wn"


@pytest.fixture
def encoder(tmp_path):
    """The folder of a tiny BERT with random weights."""
    import transformers

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "d", "she", "took", "saw", "a", "n", "##s"]
    pieces += [f"##{digit}" for digit in range(10)]
    sizes = {"hidden_size": 32, "intermediate_size": 32, "max_position_embeddings": 32}
    config = transformers.BertConfig(num_hidden_layers=1, num_attention_heads=2, **sizes)
    config.vocab_size = len(pieces)
    transformers.set_seed(0)
    transformers.BertModel(config).save_pretrained(tmp_path / "tiny")
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(tmp_path / "tiny")
    return tmp_path / "tiny"
