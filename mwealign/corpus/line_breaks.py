"""Telling the line breaks that a page's width made from those that end a sentence or a title.

A line was wrapped if it stops in mid-sentence, and the lines around it show a margin: many are
about as long and stop so too, few are longer, and few short ones run on. Text with a sentence or
a paragraph on each line shows none of that. Each break is judged by the text near it alone.
"""

from functools import cache

import numpy as np

from mwealign.kernels.arrays import Bytes, Ints
from mwealign.kernels.compiling import inner_kernel, kernel

REACH_BYTES = 1 << 14  # no text further from a break bears on it

_NEIGHBOURS = 12  # lines on each side
_MAX_GAP_BYTES = 120
# Widths are in bytes, which within one script is as good as characters.
_MIN_WIDTH, _MIN_WIDTH_BEFORE_PAGE, _MAX_WIDTH = 16, 40, 500

_OTHER, _LOWER, _UPPER, _UNCASED, _DIGIT = range(5)
_STOP, _PAUSE, _COMMA, _CLOSER, _HYPHEN, _BULLET = range(5, 11)
_MARKS = {
    _STOP: ".!?…。！？।؟۔።",
    _PAUSE: ":;：；؛",
    _COMMA: ",，、،",
    _CLOSER: "\"')]»«”“’」』）",
    _HYPHEN: "-‐\xad",
    _BULLET: "•*–—·▪■●○◦►➢✓#|=",
}
# A line's facts. `_GAP` counts the blank lines after it, or is `_PAGE` where a page ends there.
_START, _END, _WIDTH, _FIRST, _IS_OPEN, _IS_HYPHENATED, _AT_COMMA, _GAP, _CONTENT = range(9)
_PAGE = -1
_UNKNOWN, _HAS_CAPITAL, _HAS_STOP = -1, 1, 2
_FORM_FEED, _SPACE = 12, 32


def wrapped_breaks(text: bytes, is_typeset: bool) -> list[list[int]]:
    """For each break within a sentence: where its line ends, and where the next starts.

    Args:
        text: UTF-8. A character that is cut off at either end does no harm.
        is_typeset: The text is known to come from pages, so it need show no margin.
    """
    data = np.frombuffer(text + b"\n\0\0\0", np.uint8)
    breaks = _breaks(data, np.flatnonzero(data == ord("\n")), _character_classes(), is_typeset)
    return list(breaks.tolist())


@cache
def _character_classes() -> Bytes:
    """By code point, up to U+FFFF."""
    characters = np.arange(1 << 16, dtype=np.uint32).view("U1")
    classes = np.where(np.strings.isalpha(characters), _UNCASED, _OTHER).astype(np.uint8)
    classes[np.strings.islower(characters)] = _LOWER
    classes[np.strings.isupper(characters)] = _UPPER
    classes[np.strings.isdecimal(characters)] = _DIGIT
    classes[0x10D0:0x1100] = _UNCASED  # Georgian has capitals, but starts no sentence with one
    classes[0xE000:0xF900] = _BULLET  # private use, as by symbol fonts
    for kind, marks in _MARKS.items():
        classes[list(map(ord, marks))] = kind
    return classes


@kernel
def _breaks(data: Bytes, newlines: Ints, classes: Bytes, is_typeset: bool) -> Ints:
    lines = _line_facts(data, newlines, classes)
    found, size = np.empty((len(lines), 2), np.int64), 0
    for at in range(len(lines) - 1):
        if lines[at, _IS_OPEN] and _is_wrapped(data, lines, at, classes, is_typeset):
            found[size, 0], found[size, 1] = lines[at, _END], lines[at + 1, _START]
            size += 1
    return found[:size]


@inner_kernel
def _is_wrapped(data: Bytes, lines: Ints, at: int, classes: Bytes, is_typeset: bool) -> bool:
    width, gap, following = lines[at, _WIDTH], lines[at, _GAP], lines[at + 1, _FIRST]
    if following in (_BULLET, _HYPHEN) or not _are_near(lines, at):
        return False
    is_split_word = lines[at, _IS_HYPHENATED] and following == _LOWER
    is_page_turn = gap == _PAGE and following == _LOWER and width >= _MIN_WIDTH_BEFORE_PAGE
    if not (is_split_word or is_page_turn):
        is_double_spaced = at > 0 and lines[at - 1, _IS_OPEN] and lines[at - 1, _GAP] == gap
        if gap and following != _LOWER and not is_double_spaced:
            return False
        if _is_long(lines, at) or width < _MIN_WIDTH:
            return False

    first = last = at
    while first > max(at - _NEIGHBOURS, 0) and _are_near(lines, first - 1):
        if _is_long(lines, first := first - 1):
            break
    while last < min(at + _NEIGHBOURS, len(lines) - 1) and _are_near(lines, last):
        if _is_long(lines, last := last + 1):
            break
    full = running_on = at_commas = short_running_on = longer = 0
    for other in range(first, last + 1):
        ratio = lines[other, _WIDTH] / width
        after = lines[other + 1, _FIRST] if other < last else _OTHER
        runs_on = lines[other, _IS_OPEN] and after in (_LOWER, _UNCASED)
        if ratio > 1.35:
            longer += 1
        elif ratio >= 0.74:
            full += lines[other, _IS_OPEN]
            running_on += runs_on
            at_commas += runs_on and lines[other, _AT_COMMA]
        elif ratio < 0.6:
            short_running_on += runs_on
    count = last - first + 1
    if is_typeset:
        return bool(is_split_word or following == _LOWER or (4 * longer <= count and running_on))
    shows_margin = (
        3 * full >= count
        and 4 * running_on >= full
        and 8 * running_on >= count
        and 2 * at_commas < running_on  # verses and lists do end there
        and 8 * longer <= count
        and 3 * short_running_on <= running_on
    )
    if not (shows_margin or is_split_word or is_page_turn):
        return False
    return _has_sentences(data, lines[first : last + 1], classes, following != _UNCASED)


@inner_kernel
def _has_sentences(data: Bytes, lines: Ints, classes: Bytes, is_cased: bool) -> bool:
    """Without capitals and full stops, a line's end may be all that marks a sentence's end."""
    seen = stops_in_open_lines = 0
    for at in range(len(lines)):
        if lines[at, _CONTENT] == _UNKNOWN:
            lines[at, _CONTENT] = 0
            for place in range(lines[at, _START], lines[at, _END]):
                kind = _class_at(data, place, classes)
                in_word = data[place] < 0x80 and _class_at(data, place + 1, classes) in (
                    _LOWER,
                    _DIGIT,
                )
                lines[at, _CONTENT] |= _HAS_CAPITAL * (kind == _UPPER)
                lines[at, _CONTENT] |= _HAS_STOP * (kind == _STOP and not in_word)
        seen |= lines[at, _CONTENT]
        stops_in_open_lines += lines[at, _IS_OPEN] and lines[at, _CONTENT] >= _HAS_STOP
    return stops_in_open_lines >= 2 or (is_cased and seen == _HAS_CAPITAL | _HAS_STOP)


@inner_kernel
def _is_long(lines: Ints, at: int) -> bool:
    return bool(lines[at, _WIDTH] > _MAX_WIDTH)


@inner_kernel
def _are_near(lines: Ints, at: int) -> bool:
    """Whether a line and the next are close enough to be of one text."""
    return bool(lines[at + 1, _START] - lines[at, _END] <= _MAX_GAP_BYTES and lines[at, _GAP] <= 2)


@kernel
def _line_facts(data: Bytes, newlines: Ints, classes: Bytes) -> Ints:
    """A row for each line but blank ones and page numbers, without white space at its ends."""
    lines, size, blanks, turns_page = np.zeros((len(newlines), 9), np.int64), 0, 0, False
    for number in range(len(newlines)):
        start, end = newlines[number - 1] + 1 if number else 0, newlines[number]
        while start < end and data[start] <= _SPACE:
            turns_page |= data[start] == _FORM_FEED
            start += 1
        while start < end and data[end - 1] <= _SPACE:
            end -= 1
        if start == end:
            blanks += 1
            continue
        digits = 0
        while digits < 4 and _class_at(data, start + digits, classes) == _DIGIT:
            digits += 1
        if blanks and digits == end - start and data[newlines[number] + 1] <= _SPACE:
            turns_page = True
            continue
        if size:
            lines[size - 1, _GAP] = _PAGE if turns_page else blanks
        last = _previous(data, end, start)
        if _class_at(data, last, classes) == _HYPHEN and last > start:
            before = _class_at(data, _previous(data, last, start), classes)
            lines[size, _IS_HYPHENATED] = before in (_LOWER, _UPPER)
        while last > max(start, end - 8) and _class_at(data, last, classes) == _CLOSER:
            last = _previous(data, last, start)
        kind = _class_at(data, last, classes)
        lines[size, _START], lines[size, _END], lines[size, _WIDTH] = start, end, end - start
        lines[size, _FIRST], lines[size, _CONTENT] = _class_at(data, start, classes), _UNKNOWN
        lines[size, _IS_OPEN] = kind != _STOP and kind != _PAUSE
        lines[size, _AT_COMMA] = kind == _COMMA
        size, blanks, turns_page = size + 1, 0, False
    return lines[:size]


@inner_kernel
def _previous(data: Bytes, at: int, start: int) -> int:
    """Where the character before `at` starts."""
    at -= 1
    while at > start and data[at] & 0xC0 == 0x80:
        at -= 1
    return at


@inner_kernel
def _class_at(data: Bytes, at: int, classes: Bytes) -> int:
    lead, code = int(data[at]), 0
    if lead < 0x80:
        code = lead
    elif 0xC0 <= lead < 0xE0:
        code = (lead & 0x1F) << 6 | data[at + 1] & 0x3F
    elif 0xE0 <= lead < 0xF0:
        code = (lead & 0x0F) << 12 | (data[at + 1] & 0x3F) << 6 | data[at + 2] & 0x3F
    return int(classes[code])
