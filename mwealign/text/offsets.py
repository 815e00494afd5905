"""Finding normalised tokens again in the text that they were made from."""

import re
from collections.abc import Iterable

import regex

from mwealign.text.spelling import Speller

type Offsets = tuple[int, int]  # a start and an end, in characters

_RUNS = re.compile(r"\S+|\s+")
_GRAPHEME = regex.compile(r"\X")


def token_offsets(text: str, tokens: Iterable[str], speller: Speller) -> list[Offsets]:
    """Where each of the text's tokens stands, given all of them in order."""
    normalized, starts, ends = _normalized_with_offsets(text, speller)
    offsets, reached = [], 0
    for token in tokens:
        # Only hyphens and white space are left out between tokens.
        at = normalized.index(token, reached)
        reached = at + len(token)
        offsets.append((starts[at], ends[reached - 1]))
    return offsets


def _normalized_with_offsets(text: str, speller: Speller) -> tuple[str, list[int], list[int]]:
    """The text as its tokens spell it, and the start and end of each character's source."""
    if text.isascii():
        return speller.normalize(text), [*range(len(text))], [*range(1, len(text) + 1)]
    parts, starts, ends = [], list[int](), list[int]()
    for run in _RUNS.finditer(text):
        parts.append(spelled := speller.standardize(run[0]))
        # Normalising changes a text's length only within graphemes, as in composing an accent.
        sources = [
            (run.start() + grapheme.start(), run.start() + grapheme.end())
            for grapheme in _GRAPHEME.finditer(run[0])
            for _ in speller.standardize(grapheme[0])
        ]
        sources = (sources + [sources[-1] if sources else run.span()] * len(spelled))[
            : len(spelled)
        ]
        starts += [start for start, _ in sources]
        ends += [end for _, end in sources]
    return "".join(parts), starts, ends
