"""The part of all gold data that chose the defaults and the built-in weights."""

import zlib
from dataclasses import replace

from mwealign.dictionary.pairing import bundled_test
from mwealign.dictionary.reading import Dictionary
from mwealign.text.spelling import Speller


def is_development(key: str) -> bool:
    """Two in five expressions, picked by a hash of their key. No reported score includes them."""
    return zlib.crc32(key.encode()) % 5 < 2


def default_test(source: Speller, target: Speller) -> Dictionary:
    """The bundled wordnets' MWEs, but for those of the development part."""
    test = bundled_test(source, target)
    return replace(test, pairs=[pair for pair in test.pairs if not is_development(pair[0])])
