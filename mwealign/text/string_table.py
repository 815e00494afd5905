"""Turning text into integers and back, without making a Python string per token."""

import numpy as np

from mwealign.kernels.arrays import Bytes, Ints
from mwealign.kernels.compiling import inner_kernel, kernel
from mwealign.kernels.intrinsics import load_eight, lowest_bit, prefetch, store_eight

NEWLINE = 0  # the id of "\n" in every table
_LINE_FEED, _SPACE = 10, 32
_PADDING = b" " * 16  # kernels read and write this far past a string
_AHEAD = 64
_ONES, _TOPS = np.uint64(0x0101010101010101), np.uint64(0x8080808080808080)
_SCRAMBLE, _LONG = np.uint64(0x9E3779B97F4A7C15), np.uint64(1 << 63)


class StringTable:
    """Numbers the strings that ASCII whitespace separates, in order of first appearance.

    Only one thread may `add` at a time. Others may meanwhile spell the ids that they have.
    """

    def __init__(self, capacity: int = 1024) -> None:
        capacity = 1 << max(capacity, _AHEAD).bit_length()
        self._slots = np.zeros((2 * capacity, 2), np.uint64)
        self._offsets = np.zeros(capacity + 1, np.int64)
        self._store = np.empty(8 * capacity + len(_PADDING), np.uint8)
        self._store[:2] = _LINE_FEED, _SPACE
        self._offsets[1] = 2
        self._size = 1

    def __len__(self) -> int:
        return self._size

    def add(self, text: bytes) -> Ints:
        """The id of each string and each newline in `text`."""
        data = np.frombuffer(text + _PADDING, np.uint8)
        needed = int(self._offsets[self._size]) + len(data) + len(_PADDING)
        if needed > len(self._store):
            self._store = _enlarged(self._store, 2 * needed)
        ids = np.empty(len(data), np.int64)
        position = count = 0
        while True:
            position, count, self._size = _intern(
                data, position, ids, count, self._slots, self._store, self._offsets, self._size
            )
            if position == len(data):
                return ids[:count]
            self._offsets = _enlarged(self._offsets, 2 * len(self._offsets) - 1)
            self._slots = _rehashed(self._slots, np.zeros((2 * len(self._slots), 2), np.uint64))

    def text(self, first: int = 0) -> bytes:
        """The strings from id `first` on, each followed by a space."""
        return self._store[self._offsets[first] : self._offsets[self._size]].tobytes()

    def strings(self, ids: Ints) -> list[str]:
        return self.spell(ids, np.full(len(ids), _SPACE, np.uint8)).decode().split(" ")[:-1]

    def spell(self, ids: Ints, separators: Bytes) -> bytes:
        """Each string followed by its separator; a separator of 0 is left out."""
        return _spell(
            ids.astype(np.int32, copy=False), separators, self._store, self._offsets
        ).tobytes()

    def lines(self, ids: Ints) -> bytes:
        """The strings as lines of text, with single spaces between them."""
        spaced = ids != NEWLINE
        spaced[:-1] &= spaced[1:]
        return self.spell(ids, spaced * np.uint8(_SPACE))


def local_ids(text: bytes) -> tuple[bytes, Ints]:
    """A text's distinct strings, and the text as indices into them.

    Each thread does this for its own text, which leaves little work for the shared table.
    """
    table = StringTable(len(text) // 40)
    ids = table.add(text)
    return table.text(), ids


def _enlarged(array: np.ndarray, length: int) -> np.ndarray:
    larger = np.empty(length, array.dtype)
    larger[: len(array)] = array
    return larger


@inner_kernel
def _is_space(byte: int) -> bool:
    return byte <= _SPACE and (byte == _SPACE or 9 <= byte <= 13)


@inner_kernel
def _home_slot(signature: np.uint64, slots: np.ndarray) -> np.uint64:
    """Where the hash table's linear probing starts for a signature."""
    return (signature * _SCRAMBLE) >> np.uint64(32) & np.uint64(len(slots) - 1)


@kernel
def _intern(
    data: Bytes,
    position: int,
    ids: Ints,
    count: int,
    slots: np.ndarray,
    store: Bytes,
    offsets: Ints,
    size: int,
) -> tuple[int, int, int]:
    """Fill `ids` until the data ends or the table is nearly full. A slot is a signature and an id.

    A few strings are scanned before any is looked up, so that their slots arrive together.
    """
    signatures, spans = np.empty(_AHEAD, np.uint64), np.empty((_AHEAD, 3), np.int64)
    while position < len(data) and size + _AHEAD < len(offsets):
        scanned = 0
        while position < len(data) and scanned < _AHEAD:
            if _is_space(data[np.uint64(position)]):
                ids[count] = NEWLINE
                count += data[position] == _LINE_FEED
                position += 1
                continue
            signatures[scanned], end = _scan(data, position)
            prefetch(slots, 2 * np.int64(_home_slot(signatures[scanned], slots)))
            spans[scanned, 0], spans[scanned, 1], spans[scanned, 2] = position, end, count
            scanned, count = scanned + 1, count + 1
            position = end + (data[np.uint64(end)] == _SPACE)

        for string in range(scanned):
            signature, start = signatures[string], spans[string, 0]
            length, slot = spans[string, 1] - start, _home_slot(signature, slots)
            while True:
                found = int(np.int64(slots[slot, 1]))
                if found == 0:
                    found = size
                    size += 1
                    slots[slot, 0], slots[slot, 1] = signature, found
                    _copy(data, start, store, offsets[found], length)
                    store[offsets[found] + length] = _SPACE
                    offsets[size] = offsets[found] + length + 1
                    break
                if slots[slot, 0] == signature and (
                    signature < _LONG or _holds(store, offsets, found, data, start, length)
                ):
                    break
                slot = (slot + np.uint64(1)) & np.uint64(len(slots) - 1)
            ids[np.uint64(spans[string, 2])] = found
    return position, count, size


@inner_kernel
def _scan(data: Bytes, start: int) -> tuple[np.uint64, int]:
    """The signature of the string at `start`, and its end.

    A short string's signature is its own bytes, so most look-ups never touch the store.
    """
    signature, position = np.uint64(0), start
    while True:
        eight = load_eight(data, position)
        low_bytes = (eight - _ONES * np.uint64(_SPACE + 1)) & ~eight & _TOPS
        if not low_bytes:
            signature, position = (signature ^ eight) * _SCRAMBLE, position + 8
            continue
        taken = lowest_bit(low_bytes) >> 3
        signature ^= _first(eight, taken)
        if _is_space(data[position + taken]):
            return (signature if position == start else signature | _LONG), position + taken
        # A control character, which is part of the string.
        signature, position = (signature + np.uint64(1)) * _SCRAMBLE, position + taken + 1


@inner_kernel
def _first(eight: np.uint64, count: int) -> np.uint64:
    """Only the first `count` of eight bytes."""
    return eight & ((np.uint64(1) << np.uint64(8 * count)) - np.uint64(1))


@inner_kernel
def _holds(store: Bytes, offsets: Ints, id_: int, data: Bytes, start: int, length: int) -> bool:
    """Whether the stored string `id_` equals `data[start : start + length]`."""
    stored = offsets[id_]
    if offsets[id_ + 1] - stored != length + 1:
        return False
    for k in range(0, length, 8):
        difference = load_eight(store, stored + k) ^ load_eight(data, start + k)
        if difference if length - k >= 8 else _first(difference, length - k):
            return False
    return True


@inner_kernel
def _copy(source: Bytes, start: int, target: Bytes, at: int, length: int) -> None:
    """Copy `length` bytes, and up to sixteen more, which spares most strings a loop."""
    store_eight(target, at, load_eight(source, start))
    store_eight(target, at + 8, load_eight(source, start + 8))
    copied = 16
    while copied < length:
        store_eight(target, at + copied, load_eight(source, start + copied))
        copied += 8


@kernel
def _rehashed(old: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Move the hash table's slots into the larger `new`."""
    for row in range(len(old)):
        if old[row, 1]:
            slot = _home_slot(old[row, 0], new)
            while new[slot, 1]:
                slot = (slot + np.uint64(1)) & np.uint64(len(new) - 1)
            new[slot, 0], new[slot, 1] = old[row, 0], old[row, 1]
    return new


@kernel
def _spell(ids: Ints, separators: Bytes, store: Bytes, offsets: Ints) -> Bytes:
    """Concatenate the stored string of each id and its separator."""
    spans, room = np.empty((len(ids), 2), np.int64), 0
    for place in range(len(ids)):
        id_ = np.uint64(ids[place])
        spans[place, 0], spans[place, 1] = offsets[id_], offsets[id_ + np.uint64(1)]
        room += spans[place, 1] - spans[place, 0]
        prefetch(store, spans[place, 0])
    text = np.empty(room + 16, np.uint8)
    end = 0
    for place in range(len(ids)):
        start, length = spans[place, 0], spans[place, 1] - 1 - spans[place, 0]
        _copy(store, start, text, end, length)
        text[np.uint64(end + length)] = separators[place]
        end += length + (separators[place] != 0)
    return text[:end]
