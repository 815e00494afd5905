"""The words of a vector file, as other programs leave them."""

from typing import IO

from mwealign.errors import FileError
from mwealign.settings.limits import MAX_TOKEN_BYTES
from mwealign.settings.shared import StrPath

CUT_WORD = "\0"  # stands for a word that ends within a character; no real word holds this

_LONG_WORD_BYTES = 40
_SHARP_S = 0xDF  # from here on, Latin-1 has its lowercase letters


def decoded_word(word: bytes, encoding: str) -> str | None:
    """The word, or `CUT_WORD`, or None if it is not in that encoding.

    The C word2vec cuts a long word after so many bytes, wherever that falls.
    """
    try:
        return word.decode(encoding)
    except UnicodeDecodeError as error:
        could_be_latin = word[:-1].isascii() and word[-1] >= _SHARP_S
        is_cut = error.reason == "unexpected end of data"
        return (
            CUT_WORD if is_cut and (len(word) >= _LONG_WORD_BYTES or not could_be_latin) else None
        )


def read_word(path: StrPath, stream: IO[bytes], terminator: bytes) -> bytes:
    word = bytearray()
    while (byte := stream.read(1)) != terminator:
        if not byte:
            raise cut_short(path)
        word += byte
        if len(word) > MAX_TOKEN_BYTES:
            raise FileError(path, f"the file is damaged: a word of over {MAX_TOKEN_BYTES >> 20} MB")
    return bytes(word)


def read_exactly(path: StrPath, stream: IO[bytes], size: int) -> bytes:
    data = stream.read(size)
    if len(data) < size:
        raise cut_short(path)
    return data


def cut_short(path: StrPath) -> FileError:
    return FileError(path, "the binary file is cut short")
