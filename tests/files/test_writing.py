import errno
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from mwealign import MwealignError
from mwealign.files.guards import check_output
from mwealign.files.writing import open_output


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
