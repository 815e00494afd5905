"""The .vec text format: a word and its numbers on each line, with or without a header."""

from itertools import chain
from typing import IO

import numpy as np

from mwealign.embed.stored_words import decoded_word
from mwealign.embed.vectors import Vectors
from mwealign.errors import FileError
from mwealign.files.formats import VECTOR_HEADER
from mwealign.files.inputs import Input
from mwealign.files.reading import count_lines, decoded_chunks, line_blocks, wrong_encoding
from mwealign.kernels.arrays import Bytes, Floats, Ints
from mwealign.kernels.compiling import inner_kernel, kernel
from mwealign.parallel.threads import ordered_map
from mwealign.settings.limits import MAX_DIMENSIONS

_TAB, _NEWLINE, _SPACE, _PLUS, _MINUS, _POINT, _ZERO, _E = b"\t\n +-.0e"
_SIGNIFICANT_DIGITS = 6  # of a row's largest number; the others get as many decimals
_MAX_NUMBER_BYTES = 56
_VALUES_PER_JOB = 1 << 18
_POWERS_OF_TEN = 10.0 ** np.arange(-308, 309)
_FLOAT32_MAX = float(np.finfo(np.float32).max)


def write_vec(vectors: Vectors, stream: IO[bytes], threads: int | None = None) -> None:
    size, dim = vectors.matrix.shape
    step = _VALUES_PER_JOB // dim

    def lines(first: int) -> bytes:
        numbers = _format(vectors.matrix[first : first + step]).tobytes().splitlines(keepends=True)
        words = (word.encode() for word in vectors.words[first : first + step])
        return b"".join(chain.from_iterable(zip(words, numbers, strict=True)))

    stream.write(f"{size} {dim}\n".encode())
    stream.writelines(ordered_map(lines, range(0, size, step), threads))


def read_vec(source: Input, max_words: int | None, threads: int | None) -> Vectors:
    path = source.path
    blocks = line_blocks(path, decoded_chunks(path, source.stream, source.encoding, strict=False))
    opening = next(blocks, b"")
    if not opening.strip():
        raise FileError(path, "the vector file is empty")
    if header := VECTOR_HEADER.match(opening):
        promised, dim = int(header[1]), int(header[2])
        line, opening = header[0].count(b"\n"), opening[header.end() :]
    else:
        promised, dim, line = None, len(opening.lstrip().partition(b"\n")[0].split()) - 1, 0
    if not 0 < dim <= MAX_DIMENSIONS:
        raise FileError(path, f"vectors must have 1 to {MAX_DIMENSIONS} dimensions, not {dim}", 1)

    def parse(block: bytes) -> tuple[bytes, Floats, Ints, int]:
        return block, *_parse(np.frombuffer(block, np.uint8), count_lines(block), dim)

    words: list[str] = []
    values = bytearray()  # grows in place, so the matrix is never held twice
    for block, rows, word_spans, fault in ordered_map(parse, chain([opening], blocks), threads):
        if fault >= 0:
            cause = _explain(block[fault : block.index(b"\n", fault)], dim)
            raise FileError(path, cause, line + block.count(b"\n", 0, fault) + 1)
        for start, end in word_spans.tolist():
            if (word := decoded_word(block[start:end], "utf-8")) is None:
                cause = wrong_encoding(source.encoding)
                raise FileError(path, cause, line + block.count(b"\n", 0, start) + 1)
            words.append(word)
        values += rows.tobytes()
        line += count_lines(block)
        if max_words and len(words) > max_words:
            break
    else:
        if promised not in (None, len(words)):
            raise FileError(path, f"the header says {promised} rows, but the file has {len(words)}")
    return Vectors(
        words[:max_words], np.frombuffer(values, np.float32).reshape(-1, dim)[:max_words]
    )


def _explain(line: bytes, dim: int) -> str:
    """Why a line is not a word and `dim` numbers."""
    fields = line.split()[1:]
    if len(fields) != dim:
        return f"expected a word and {dim} numbers, but {len(fields)} fields follow the word"
    faulty = (f for f in fields if np.isnan(_number(np.frombuffer(f + b"\n", np.uint8), 0)[0]))
    return f"{next(faulty, line)[:40].decode(errors='replace')!r} is not a finite number"


@kernel
def _parse(data: Bytes, lines: int, dim: int) -> tuple[Floats, Ints, int]:
    """The rows, where each one's word starts and ends, and where a faulty line starts or -1."""
    most = min(lines, len(data) // (2 * dim) + 1)
    rows, spans = np.empty((most, dim), np.float32), np.empty((most, 2), np.int64)
    row, at = 0, 0
    while at < len(data):
        start = at = _skip_blanks(data, at)
        if data[at] != _NEWLINE:
            while not _ends_field(data[at]):
                at += 1
            spans[row, 0], spans[row, 1] = start, at
            for column in range(dim):
                value, at = _number(data, _skip_blanks(data, at))
                if np.isnan(value):
                    return rows[:row], spans[:row], start
                rows[row, column] = value
            at = _skip_blanks(data, at)
            if data[at] != _NEWLINE:
                return rows[:row], spans[:row], start
            row += 1
        at += 1
    return rows[:row], spans[:row], -1


@inner_kernel
def _number(data: Bytes, at: int) -> tuple[float, int]:
    """The decimal number at `at`, or NaN if there is none that fits a float32, and its end."""
    sign = -1.0 if data[at] == _MINUS else 1.0
    start = at + ((data[at] == _MINUS) | (data[at] == _PLUS))
    digits, at = _digits(data, start, 0.0)
    count, exponent = at - start, 0.0
    if data[at] == _POINT:
        digits, end = _digits(data, at + 1, digits)
        count, exponent, at = count + end - at - 1, at + 1.0 - end, end
    if data[at] | 0x20 == _E:
        start = at + 1 + ((data[at + 1] == _MINUS) | (data[at + 1] == _PLUS))
        power, end = _digits(data, start, 0.0)
        exponent += -power if data[at + 1] == _MINUS else power
        count, at = count * (end > start), end
    value = digits * _POWERS_OF_TEN[int(min(max(exponent, -308.0), 308.0)) + 308]
    valid = count > 0 and _ends_field(data[at]) and value <= _FLOAT32_MAX
    return sign * value if valid else np.nan, at


@inner_kernel
def _digits(data: Bytes, at: int, value: float) -> tuple[float, int]:
    """Append the digits at `at` to `value`; return that, and where they end."""
    while _ZERO <= data[at] <= _ZERO + 9:
        value = value * 10 + (data[at] - _ZERO)
        at += 1
    return value, at


@inner_kernel
def _skip_blanks(data: Bytes, at: int) -> int:
    while data[at] == _SPACE or data[at] == _TAB:
        at += 1
    return at


@inner_kernel
def _ends_field(byte: int) -> bool:
    return (byte == _SPACE) | (byte == _NEWLINE) | (byte == _TAB)


@kernel
def _format(rows: Floats) -> Bytes:
    """A line for each row, with a space before each number."""
    text = np.empty(rows.size * _MAX_NUMBER_BYTES, np.uint8)
    end = 0
    for row in rows:
        magnitude = np.floor(np.log10(max(np.abs(row).max(), 1e-30)))
        decimals = max(_SIGNIFICANT_DIGITS - 1 - int(magnitude), 1)
        length = decimals + max(int(magnitude), 0) + 2  # digits, with one spare for a carry
        for value in row:
            text[end], text[end + 1] = _SPACE, _MINUS
            end += 1 + (value < 0)
            scaled = np.uint64(abs(value) * _POWERS_OF_TEN[decimals + 308] + 0.5)
            digits = length
            while digits > decimals + 1 and scaled < _POWERS_OF_TEN[digits - 1 + 308]:
                digits -= 1
            for place in range(digits):
                text[end + digits - place - (place >= decimals)] = _ZERO + scaled % np.uint64(10)
                scaled //= np.uint64(10)
            text[end + digits - decimals] = _POINT
            end += digits + 1
        text[end] = _NEWLINE
        end += 1
    return text[:end]
