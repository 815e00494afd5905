"""Where the MWEs that were found among tokens stand in the original text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from mwealign.text.offsets import Offsets
from mwealign.tokenize.occurrences import Occurrences


@dataclass(frozen=True)
class Span:
    """An MWE in a text. Offsets count characters, so the MWE is `text[span.start : span.end]`.

    Attributes:
        start: Where its first word starts.
        end: Where its last word ends.
        text: All between the two, as it is written, and so with the words in any gap.
        token: The one token that `tokenize` writes for it.
        words: The start and end of each of its own words.
    """

    start: int
    end: int
    text: str
    token: str
    words: tuple[Offsets, ...] = field(repr=False)


def spans_of(
    text: str, offsets: Sequence[Offsets], merges: Iterable[tuple[Occurrences, bytes]]
) -> list[Span]:
    """In the order of the text. `merges` are occurrences, and their tokens between spaces."""
    spans = []
    for found, spelled in merges:
        bounds = pairwise(found.offsets.tolist())
        for (first, last), token in zip(bounds, spelled.decode().split(" "), strict=False):
            words = tuple(offsets[position] for position in found.positions[first:last])
            start, end = words[0][0], words[-1][1]
            spans.append(Span(start, end, text[start:end], token, words))
    return sorted(spans, key=lambda span: span.words)
