import bz2
import gzip
import lzma

import pytest

from mwealign import MwealignError
from mwealign.files.reading import utf8_chunks

TEXT = "größe\nzwei\n"


def read(path, encoding="utf-8"):
    return b"".join(utf8_chunks(path, encoding)).decode()


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("bom.txt", TEXT.encode("utf-8-sig"), "utf-8"),
        ("crlf.txt", TEXT.replace("\n", "\r\n").encode(), "utf-8"),
        ("cr.txt", TEXT.replace("\n", "\r").encode(), "utf-8"),
        ("latin.txt", TEXT.encode("cp1252"), "cp1252"),
        ("wide.txt", TEXT.encode("utf-16"), "utf-16"),
        ("a.gz", gzip.compress(TEXT.encode()), "utf-8"),
        ("a.bz2", bz2.compress(TEXT.encode()), "utf-8"),
        ("a.xz", lzma.compress(TEXT.encode()), "utf-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_read_alike_however_saved(write, name, content, encoding):
    assert read(write(name, content), encoding) == TEXT


def test_undecodable_byte_is_located_even_far_into_the_file(write):
    path = write("a.txt", b"word\n" * 500_000 + "größe".encode("cp1252"))
    with pytest.raises(MwealignError, match=r"a\.txt:500001: .*--encoding"):
        read(path)


@pytest.mark.parametrize(
    ("name", "compress"),
    [("a.gz", gzip.compress), ("a.xz", lzma.compress), ("a.bz2", bz2.compress)],
)
@pytest.mark.parametrize("damage", [lambda data: data[:-30], lambda data: data[:20] + bytes(99)])
def test_damaged_archive_is_an_error(write, name, compress, damage):
    numbers = " ".join(map(str, range(5000))).encode()
    with pytest.raises(MwealignError, match=name):
        read(write(name, damage(compress(numbers))))
