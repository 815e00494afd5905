"""One encoding for each spelling that Unicode lets people type in several ways."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

import regex

# Ligatures, Arabic and Hebrew presentation forms, and the radicals that PDFs give for characters.
_COMPATIBLE = (0x132, 0x133), (0x13F, 0x140), (0x1C4, 0x1CC), (0x2F00, 0x2FD5), (0xFB00, 0xFDFB)
_COMPATIBLE_ARABIC = 0xFE70, 0xFEFC

_EVERYWHERE = {
    "\xb5": "μ",
    "\u05be": "-",  # maqaf
    "\u05f3": "'",  # geresh
    "\u05f4": '"',  # gershayim
    **{"\u05f0": "וו", "\u05f1": "וי", "\u05f2": "יי"},
    "\u0e4d\u0e32": "\u0e33",  # Thai sara am
    "\u0ecd\u0eb2": "\u0eb3",  # Lao am
    "\u09a4\u09cd\u200d": "\u09ce",  # Bengali khanda ta
    "\u0930\u094d\u200d": "\u0931\u094d",  # Marathi eyelash ra
    # Malayalam chillus, which had no code points before Unicode 5.1
    **{f"{base}\u0d4d\u200d": chillu for base, chillu in zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True)},
}
_ARABIC_DIGITS, _PERSIAN_DIGITS = "٠١٢٣٤٥٦٧٨٩", "۰۱۲۳۴۵۶۷۸۹"
_KAF, _YEH, _ALEF_MAKSURA, _KEHEH, _FARSI_YEH = "\u0643\u064a\u0649\u06a9\u06cc"
_AS_PERSIAN = (
    _KAF + _YEH + _ALEF_MAKSURA + _ARABIC_DIGITS,
    _KEHEH + _FARSI_YEH * 2 + _PERSIAN_DIGITS,
)
# Letters, and those that they stand for.
_BY_LANGUAGE = {
    "ro": ("şţ", "șț"),
    **dict.fromkeys(("tr", "az"), ("ș", "ş")),
    **dict.fromkeys(("fa", "prs", "ur", "ckb"), _AS_PERSIAN),
    "ps": (_KAF, _KEHEH),
    "ar": (_KEHEH + _FARSI_YEH + _PERSIAN_DIGITS, _KAF + _YEH + _ARABIC_DIGITS),
    "uz": ("ʻ‘", "''"),
}
_SEQUENCES = {"fa": {"\u0647\u0654": "\u06c0"}}  # heh with hamza above

# A figure dash, an en dash or a minus between two numbers is no hyphen.
_DASH = regex.compile(r"[‒–−](?:(?<=[\p{L}\p{M}].)(?=[\p{L}\p{N}])|(?<=\p{N}.)(?=\p{L}))")


@cache
def unifier(language: str) -> Callable[[str], str]:
    """A function from lowercase text in NFC to the same, with the usual encoding of each letter."""
    letters = dict(zip(*_BY_LANGUAGE.get(language, ("", "")), strict=True))
    usual = _EVERYWHERE | _SEQUENCES.get(language, {}) | letters
    for first, last in (*_COMPATIBLE, _COMPATIBLE_ARABIC):
        for character in map(chr, range(first, last + 1)):
            plain = unicodedata.normalize("NFKC", character).lower().strip()
            if plain != character and " " not in plain:
                usual[character] = "".join(usual.get(each, each) for each in plain)
    sequences = {key: usual.pop(key) for key in list(usual) if len(key) > 1}
    singles = re.compile(f"[{''.join(usual)}]")  # `regex` is far slower with so large a set

    def unify(text: str) -> str:
        plain = text
        for sequence, letter in sequences.items():
            plain = plain.replace(sequence, letter)
        plain = singles.sub(lambda found: usual[found[0]], plain)
        return _DASH.sub("-", text if plain == text else unicodedata.normalize("NFC", plain))

    return unify
