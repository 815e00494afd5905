import os
import pickle

import pytest

from mwealign import Texts, Tokenizer, api
from mwealign.tokenize import compiled

TEXT = "They gave the hot dogs up at wind farms."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MWEALIGN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize("options", [{}, {"gapped": True}, {"form": "sorted-lemmas"}])
def test_a_lexicon_is_read_once_and_gives_the_same_files(write, monkeypatch, options):
    text, lexicon = write("text.txt", TEXT), write("mwes.txt", "hot dog\ngive up")

    def outputs(name):
        api.tokenize(text, lang="en", lexicon=lexicon, output=text.with_name(name), **options)
        return [path.read_bytes() for path in sorted(text.parent.glob(f"{name}*"))]

    first = outputs("first")
    monkeypatch.setattr(compiled, "read_sources", None)
    assert outputs("second") == first
    assert len(first) == 2


def test_a_change_is_noticed_though_size_and_time_stay(write):
    for entry in "hot dog  ", "wind farm":
        os.utime(lexicon := write("mwes.txt", entry), (0, 0))
        merged = [token for token in Tokenizer("en", lexicon).tokenize(TEXT) if "_" in token]
        assert merged == ["_".join(entry.split())]


def test_other_settings_have_their_own_copy(write):
    lexicon = write("mwes.txt", "hot dog")
    assert "hot_dog" in Tokenizer("en", lexicon).tokenize(TEXT)
    assert "dogs" in Tokenizer("en", lexicon, lemmas=False).tokenize(TEXT)


def test_warnings_are_given_once_each_time(write, caplog):
    lexicon = write("mwes.tsv", "expression\tcount\nhot dog\tmany\n")
    for times in 1, 2:
        Tokenizer("en", lexicon)
        assert caplog.text.count("mwes.tsv:2: this count is no whole number") == times


def test_entries_from_memory_stay_off_the_disk(folder):
    Tokenizer("en", entries=["hot dog"], lemmas=False)
    Tokenizer("en", Texts(["hot dog"]), lemmas=False)
    assert not folder.exists()


def test_a_pickled_tokenizer_needs_neither_lexicon_nor_cache(write, monkeypatch):
    Tokenizer("en", lexicon := write("mwes.txt", "hot dog"))
    sent = pickle.dumps(Tokenizer("en", lexicon))
    monkeypatch.setattr(compiled, "cached", None)
    lexicon.unlink()
    assert "hot_dog" in pickle.loads(sent).tokenize(TEXT)
