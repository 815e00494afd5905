"""JSON and JSON Lines, as a stream of values."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from mwealign.errors import FileError
from mwealign.files.formats import Format
from mwealign.files.writing import write_lines
from mwealign.settings.limits import MAX_JSON_CHARACTERS
from mwealign.settings.shared import StrPath

_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]+|#[^\n]*\n)*+")


def json_values(path: StrPath, chunks: Iterable[bytes]) -> Iterator[tuple[int, Any]]:
    """Each value with its line: the items of an array, or else one value after another."""
    decode, unread = json.JSONDecoder().raw_decode, iter(chunks)
    text, at, line, in_array = "", 0, 1, False

    def read_more() -> bool:
        """Double what is left, so that a long value is parsed only a few times."""
        nonlocal text, at
        if (left := len(text) - at) > MAX_JSON_CHARACTERS:
            raise FileError(path, f"the value is longer than {MAX_JSON_CHARACTERS >> 20} MB", line)
        text, at = text[at:], 0
        while len(text) <= 2 * left and (chunk := next(unread, None)) is not None:
            text += chunk.decode()
        return len(text) > left

    while at < len(text) or read_more():
        between = _BETWEEN_VALUES.match(text, at)
        assert between
        if (end := between.end()) > at:
            pass
        elif text[at] == "[]"[in_array]:
            in_array, end = not in_array, at + 1
        else:
            try:
                value, end = decode(text, at)
            except json.JSONDecodeError as error:
                fault_line = line + text[at : error.pos].rstrip().count("\n")
                if text.find("\n", error.pos) < 0 and read_more():
                    continue
                raise FileError(path, f"not valid JSON: {error.msg}", fault_line) from None
            except RecursionError, ValueError:
                raise FileError(path, "the JSON is too deep or too long", line) from None
            yield line, value
        line, at = line + text.count("\n", at, end), end
    if in_array:
        raise FileError(path, "not valid JSON: the array does not end", line)


def whole_characters(text: str) -> str:
    """JSON can spell half a character, which no file could hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def write_json(path: StrPath, values: Iterable[Any], kind: Format) -> None:
    """Write a value on each line, within an array unless the `kind` is JSON Lines."""
    texts = (json.dumps(value, ensure_ascii=False, default=lambda n: n.item()) for value in values)

    def array() -> Iterator[str]:
        yield "["
        yield from (f"{',' * bool(number)}\n{text}" for number, text in enumerate(texts))
        yield "\n]\n"

    write_lines(path, (f"{text}\n" for text in texts) if kind is Format.JSON_LINES else array())
