"""Finding normalised tokens again in the text that they were made from."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import filterfalse, pairwise

import regex

from mwealign.text.spelling import Speller

type Offsets = tuple[int, int]  # a start and an end, in characters

_RUNS = re.compile(r"\S+|\s+")
_GRAPHEME = regex.compile(r"\X")


def token_offsets(text: str, tokens: Iterable[str], speller: Speller) -> list[Offsets]:
    """Where each of the text's tokens stands, given all of them in order."""
    normalized, sources = _normalized_with_offsets(text, speller)
    offsets, reached = [], 0
    for token in map(_base_characters, tokens):
        # Only hyphens and white space are left out between tokens.
        at = normalized.index(token, reached)
        reached = at + len(token)
        # A token of combining marks alone belongs to the character before it.
        end = sources[reached - 1][1] if reached else 0
        offsets.append((sources[at][0] if token else end, end))
    return offsets


def _normalized_with_offsets(text: str, speller: Speller) -> tuple[str, list[Offsets]]:
    """The normalised text's base characters, and the grapheme of `text` that each comes from."""
    if text.isascii():
        return speller.normalize(text), list(pairwise(range(len(text) + 1)))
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
