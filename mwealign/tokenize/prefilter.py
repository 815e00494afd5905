"""A quick pass that leaves the matcher only the few places where an entry might stand."""

import numpy as np

from mwealign.kernels.arrays import Bytes, Flags, Ints
from mwealign.kernels.compiling import inner_kernel, kernel
from mwealign.tokenize.matcher import Matcher

# Flags for a pair of word classes: it starts some entry, is adjacent in one, ends one.
_OPEN, _ADJOIN, _CLOSE = 1, 2, 4
_SLOTS_PER_PAIR, _MIN_SLOTS = 16, 1 << 16


class Prefilter:
    """A hash table of the pairs of word classes that are adjacent in some entry."""

    def __init__(self, matcher: Matcher, roles: Bytes) -> None:
        """The `roles` are the matcher's `pair_roles`."""
        self._matcher, self._roles = matcher, roles

    def places(self, forms: Ints, lemmas: Ints, own_lemmas: bool) -> Ints:
        """The positions that may be in a match: all that are, and a few more."""
        kept = np.zeros(len(forms), bool)
        _keep(forms, lemmas, self._matcher.classes, self._roles, kept)
        if own_lemmas:
            _keep(lemmas, forms, self._matcher.classes, self._roles, kept)
        return np.flatnonzero(kept)

    def may_adjoin(self, left: str, right: str) -> bool:
        """Whether some entry could have these two words in a row."""
        first, second = self._matcher.classes_of(*self._matcher.symbols([left, right]))
        return bool(self._roles[_slot(first, second, self._roles)])


def pair_roles(matcher: Matcher) -> Bytes:
    """The table that a `Prefilter` needs."""
    pairs = int(matcher.offsets[-1]) - len(matcher.offsets) + 1
    slots = max(1 << (_SLOTS_PER_PAIR * pairs).bit_length(), _MIN_SLOTS)
    return _roles_of_pairs(matcher.pattern_classes(), matcher.offsets, np.zeros(slots, np.uint8))


@inner_kernel
def _slot(left: int, right: int, roles: Bytes) -> np.uint64:
    return np.uint64((left * 40_503 + right) & (len(roles) - 1))


@kernel
def _roles_of_pairs(classes: Ints, offsets: Ints, roles: Bytes) -> Bytes:
    """Set the flags of each pair of adjacent classes in each pattern."""
    for pattern in range(len(offsets) - 1):
        first, last = offsets[pattern], offsets[pattern + 1] - 2
        for at in range(first, last + 1):
            role = _ADJOIN + _OPEN * (at == first) + _CLOSE * (at == last)
            roles[_slot(classes[at], classes[at + 1], roles)] |= role
    return roles


@kernel
def _keep(symbols: Ints, fallbacks: Ints, classes: Ints, roles: Bytes, kept: Flags) -> None:
    """Set `kept` for each run of adjacent pairs, from one that starts an entry to one that ends."""
    before, start, inside = 0, 0, False
    for at in range(len(symbols)):
        symbol, fallback = symbols[at], fallbacks[at]
        own = classes[np.uint32(symbol if symbol else fallback)]
        role = roles[_slot(before, own, roles)]
        inside = (role & (_OPEN + _ADJOIN * inside)) != 0
        if inside & (role >= _CLOSE):
            kept[start : at + 1] = True
            start = at
        before, start = own, start if inside else at
