import hashlib
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from samples import lmf

from mwealign import MwealignError, api
from mwealign.dictionary import downloads


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The address of `tmp_path/site`, served on loopback."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("MWEALIGN_CACHE", str(tmp_path / "cache"))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def test_muse_is_fetched_once_and_its_licence_printed(server, write, cli, tmp_path):
    served = [write(f"site/en-de.{part}.txt", "cat katze\n") for part in ("0-5000", "5000-6500")]
    first = cli("download", "muse:eng-deu", "--mirror", server)
    assert (first.returncode, first.stdout.count("CC BY-NC 4.0")) == (0, 2)
    for path in served:
        path.unlink()
    again = api.download("muse:en-de", mirror=server)
    assert [(Path(d.location).read_text(), d.cached) for d in again] == [("cat katze\n", True)] * 2


@pytest.mark.parametrize(
    ("content", "message"), [(None, "answered 404"), ("<html> login\n", "not a dictionary")]
)
def test_a_failed_download_leaves_nothing(server, write, tmp_path, content, message):
    if content:
        write("site/en-de.0-5000.txt", content)
    with pytest.raises(MwealignError, match=message):
        api.download("muse:en-de", mirror=server)
    assert not (tmp_path / "cache").exists()


def test_the_papers_archives_are_checked_and_unpacked(server, write, tmp_path, monkeypatch):
    name, _ = downloads.PAPER_FILES["lists"]
    with tarfile.open(write(f"site/{name}", ""), "w:gz") as archive:
        archive.add(write("list.json", "{}"), name.replace(".tar.gz", "/json/en.json"))
    with pytest.raises(MwealignError, match="checksum"):
        api.download("paper:lists", output=tmp_path / "here", mirror=server)
    assert not (tmp_path / "here").exists()

    checksum = hashlib.sha256((tmp_path / "site" / name).read_bytes()).hexdigest()
    monkeypatch.setitem(downloads.PAPER_FILES, "lists", (name, checksum))
    [found] = api.download("paper:lists", output=tmp_path / "here", mirror=server)
    assert Path(found.location, "json/en.json").read_text() == "{}"
    assert "none stated" in found.licence


def test_a_wordnet_is_installed_for_use(server, write, wn_home):
    write("site/w.xml", lmf("w", "en", [("hot dog", "n", "i1")]))
    for cached in (False, True):
        [found] = api.download(f"wn:{server}/w.xml")
        assert (found.location, found.licence, found.cached) == ("wn:w:1", "CC0", cached)
    assert api.lexicon(found.location, lang="en").entries[0].expression == "hot dog"
    with pytest.raises(MwealignError, match="404"):
        api.download(f"wn:{server}/missing.xml")


@pytest.mark.parametrize("name", ["muse", "muse:../x", "paper:all", "wn:"])
def test_an_unknown_resource_is_refused_before_any_download(server, tmp_path, name):
    with pytest.raises(MwealignError, match="unknown resource"):
        api.download(["muse:en-de", name], mirror=server)
