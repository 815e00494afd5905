"""Keys in Latin letters, so that loans and names meet across scripts."""

import re
from collections.abc import Iterable
from functools import cache

from anyascii import anyascii

from mwealign.text.spelling import JOINT

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def latin(keys: Iterable[str]) -> list[str]:
    """In Latin letters, and with nothing between the words."""
    joined = "\n".join([*keys, ""]).replace(JOINT, "")
    return _NOT_ASCII.sub(lambda letter: _letter(letter[0]), joined).split("\n")[:-1]


@cache
def _letter(letter: str) -> str:
    return anyascii(letter).lower().replace("\n", "")
