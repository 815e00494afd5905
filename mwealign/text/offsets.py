"""Finding normalised tokens again in the text that they were made from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import filterfalse

import regex

from mwealign.text.escapes import ENTITY
from mwealign.text.spelling import Speller

type Offsets = tuple[int, int]  # a start and an end, in characters

_RUNS = re.compile(r"\S+|\s+")
_GRAPHEME = regex.compile(rf"{ENTITY}|\X")


def token_offsets(text: str, tokens: Iterable[str], speller: Speller) -> list[Offsets]:
    """Where each of the text's tokens stands, given all of them in order."""
    whole = speller.standardize(text)
    if len(whole) == len(text) and (text.isascii() or _keeps_offsets(text, whole, speller)):
        return list(_places(tokens, whole))  # every character has kept its offset
    base, sources = _base_with_sources(text, speller)
    offsets = []
    for start, stop in _places(map(_base_characters, tokens), base):
        # A token of combining marks alone is empty, and ends with the character before it.
        end = sources[stop - 1][1] if stop else 0
        offsets.append((sources[start][0] if start < stop else end, end))
    return offsets


def _keeps_offsets(text: str, whole: str, speller: Speller) -> bool:
    """Of a text as long as its normal form: whether no growth makes up for a loss elsewhere."""
    grows = any(len(speller.normalize(c)) > 1 for c in set(text) if not c.isascii())
    return not grows and unicodedata.is_normalized("NFC", text + "\n" + whole)


def _places(tokens: Iterable[str], normalized: str) -> Iterator[Offsets]:
    """Each token's next occurrence. Only hyphens and white space are left out between tokens."""
    end = 0
    for token in tokens:
        start = normalized.index(token, end)
        yield start, (end := start + len(token))


def _base_with_sources(text: str, speller: Speller) -> tuple[str, list[Offsets]]:
    """The normalised text's base characters, and the grapheme of `text` that each comes from."""
    parts, sources = [], list[Offsets]()
    for run in _RUNS.finditer(text):
        parts.append(spelled := _base_characters(speller.standardize(run[0])))
        own = [
            (run.start() + grapheme.start(), run.start() + grapheme.end())
            for grapheme in _GRAPHEME.finditer(run[0])
            for _ in _base_characters(speller.standardize(grapheme[0]))
        ]
        # Simplifying a Chinese phrase may change its length; its last character makes up for that.
        sources += (own + own[-1:] * len(spelled))[: len(spelled)]
    return "".join(parts), sources


def _base_characters(text: str) -> str:
    """The text without its combining marks, which normalising composes and reorders."""
    return "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFD", text)))
