import errno
import os
import shlex
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pytest

from mwealign import MwealignError, api
from mwealign.files.guards import check_output
from mwealign.files.writing import open_output, staged


def test_full_disk_leaves_the_earlier_output_and_nothing_else(write, tmp_path):
    path = write("out.txt", "earlier")
    with pytest.raises(MwealignError, match=r"out\.txt.*No space"), open_output(path) as stream:
        stream.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert path.read_text() == "earlier"
    assert list(tmp_path.iterdir()) == [path]


def test_interruption_leaves_no_new_folder(tmp_path):
    with pytest.raises(KeyboardInterrupt), open_output(tmp_path / "new" / "out.txt"):
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


def test_a_pipe_is_written_to_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    with open_output(pipe) as stream:
        stream.write(b"text")
    assert os.read(reader, 9) == b"text"
    assert pipe.is_fifo()


def test_an_input_is_never_an_output(write, tmp_path):
    corpus = write("data/corpus.txt", "text")
    Path(tmp_path / "link").symlink_to(corpus)
    with pytest.raises(MwealignError, match="would replace the input"):
        check_output(tmp_path / "link", [corpus])
    with pytest.raises(MwealignError, match="would replace the input"):
        check_output(tmp_path / "data", [corpus], folder=True)


@pytest.mark.parametrize(
    "arguments", ["- -o c.txt < c.txt", "/dev/stdin -o c.txt < c.txt", "c.txt >> c.txt"]
)
def test_nor_is_it_through_a_standard_stream(write, tmp_path, arguments):
    corpus = write("c.txt", "He gave up.\n")
    command = f"{shlex.quote(sys.executable)} -m mwealign tokenize --lang en {arguments}"
    result = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert "would replace the input" in result.stderr
    assert corpus.read_text() == "He gave up.\n"


def mapped_under(path):
    return f"{path}/" in Path("/proc/self/maps").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_spaces_under_the_rules_of_windows(finished_run, world, tmp_path, monkeypatch):
    """There, a folder cannot be renamed while a file in it is memory-mapped."""

    def replace(source, target):
        if mapped_under(source):
            raise PermissionError(errno.EACCES, "Access is denied")
        os.rename(source, target)  # noqa: PTH104

    monkeypatch.setattr(Path, "replace", replace)
    models = {lang: finished_run / f"models/{lang}.bin" for lang in ("en", "de")}
    options = {"output": tmp_path / "space", "dictionary": world / "seed.txt", "threads": 1}
    api.align(models, **options)
    corpora = {lang: world / f"{lang}.txt" for lang in models}
    api.adapt(tmp_path / "space", corpora, output=tmp_path / "adapted", threads=1)
    space = api.load(tmp_path / "space")
    with pytest.raises(
        MwealignError, match=r"space: cannot replace it .*close whatever has it open"
    ):
        api.align(models, method="procrustes", **options)
    assert api.load(tmp_path / "space").digest == space.digest
    digest, space = space.digest, None
    api.align(models, method="procrustes", **options)
    assert api.load(tmp_path / "space").digest != digest


def test_a_folder_that_cannot_be_replaced_stays(write, monkeypatch):
    def replace(source, target):
        if source.name == "out" and source.parent != folder.parent:
            raise PermissionError(errno.EACCES, "Access is denied")
        source.rename(target)

    folder = write("out/earlier", "kept").parent
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(MwealignError, match="cannot replace"), staged(folder) as draft:
        draft.mkdir()
    assert (folder / "earlier").read_text() == "kept"


def test_a_full_temporary_folder_is_named(write, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", partial(open, "/dev/full", "wb", 0))
    with pytest.raises(MwealignError, match=f"{tempfile.gettempdir()}: .*No space.*TMPDIR"):
        api.train(write("c.txt", "a b\n" * 9), output=tmp_path / "a.vec")


@pytest.mark.parametrize(
    ("redirection", "message"),
    [
        ("l.txt >&-", "standard output: it is closed"),
        ("l.txt > /dev/full", "standard output: cannot write: No space left on device"),
        ("l.txt --json > /dev/full", "standard output: cannot write: No space left on device"),
        ("- <&-", "standard input: it is closed"),
    ],
)
def test_a_closed_or_full_stream_gives_one_error(write, tmp_path, redirection, message):
    write("l.txt", "wind farm\n")
    command = f"{shlex.quote(sys.executable)} -m mwealign lexicon --lang en {redirection}"
    result = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, f"error: {message}\n")
