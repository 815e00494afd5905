import errno
import os
from pathlib import Path

import pytest

from mwealign import MwealignError
from mwealign.runtime.writing import check_output, open_output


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
