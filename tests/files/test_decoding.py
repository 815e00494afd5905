import io
import random

import pytest

from mwealign.errors import FileError
from mwealign.files import reading


@pytest.mark.parametrize("size", [1, 2, 3, 5, 64])
def test_utf8_reads_as_in_python_wherever_chunks_end(monkeypatch, size):
    monkeypatch.setattr(reading, "_CHUNK_CHARACTERS", size)
    choose = random.Random(size).choices
    for _ in range(200):
        data = "".join(choose("a\r\né€😀\ufeff", k=12)).encode()
        chunks = reading.decoded_chunks("text", io.BytesIO(data), "utf-8")
        expected = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
        assert "".join(chunk.decode() for chunk in chunks) == expected
    for fault in b"\xe2\x82", b"\xe2\x82a", b"\x80", b"\0":
        with pytest.raises(FileError) as error:
            list(reading.decoded_chunks("text", io.BytesIO(b"\xc3\xa9\r\n\r" + fault), "utf-8"))
        assert error.value.line == 3
