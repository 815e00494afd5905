"""Making whole the words and sentences that were cut at the ends of lines."""

from collections.abc import Iterable, Iterator
from itertools import chain

import regex

from mwealign.corpus.line_breaks import REACH_BYTES, wrapped_breaks
from mwealign.text.languages import COMPOUNDING
from mwealign.text.lemmas import word_list

_CONTEXT_BYTES = 120
_BROKEN_WORD = regex.compile(r"(?r)([\p{L}\p{M}\p{N}]+)([-‐\xad])\Z")
_WORD = regex.compile(r"[\p{L}\p{M}]*")
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\u3001-\u303f\uff01-\uff60ー]{2}"
)
# A hyphen before one of these stands for a part that two words share: Wind- und Solarenergie.
_CONJUNCTIONS = {
    "en": "and or to",
    "de": "und oder bzw bis sowie als",
    "nl": "en of",
    "sv": "och eller",
    **dict.fromkeys(("da", "no", "nb", "nn"), "og eller"),
    "fi": "ja tai sekä",
    "hu": "és vagy",
}


def unwrapped(
    chunks: Iterable[bytes], language: str | None, is_typeset: bool = False
) -> Iterator[bytes]:
    """The UTF-8 text with its wrapped lines joined, however it comes in chunks."""
    text, done = b"", 0
    for chunk in chain(chunks, [None]):
        text += chunk or b""
        if (limit := len(text) - REACH_BYTES * (chunk is not None)) <= done:
            continue
        pieces, view = [], memoryview(text)
        for end, start in wrapped_breaks(text, is_typeset):
            # A hyphen may go, so text is held back from a little before where judging stops.
            if done < end <= limit + 4 * (chunk is not None):
                dropped, joint = _joint(text, end, start, language)
                pieces += [view[done : end - dropped], memoryview(joint)]
                done = start
        yield b"".join([*pieces, view[done:limit]])
        kept = max(limit - REACH_BYTES, 0)
        text, done = text[kept:], max(done, limit) - kept


def _joint(text: bytes, end: int, start: int, language: str | None) -> tuple[int, bytes]:
    """How many bytes go from the end of a line, and what stands between it and the next."""
    before = text[max(end - _CONTEXT_BYTES, 0) : end].decode(errors="ignore")
    after = text[start : start + _CONTEXT_BYTES].decode(errors="ignore")
    if not (broken := _BROKEN_WORD.match(before)):
        return 0, b"" if _UNSPACED.match(before[-1:] + after[:1]) else b" "
    (head, hyphen), tail = broken.groups(), _WORD.findall(after)[0]
    lemma_of = word_list(language) if language else None

    def is_known(word: str) -> bool:
        return bool(lemma_of and (lemma_of(word.lower()) or lemma_of(word.capitalize())))

    nearby = max(end - REACH_BYTES // 2, 0), end + REACH_BYTES // 2
    if tail and text.find(f"{head}-{tail}".encode(), *nearby) >= 0:
        return 0, b""
    if hyphen == "\xad" or ((tail.islower() or head.isupper()) and tail and is_known(head + tail)):
        return len(hyphen.encode()), b""
    if tail in _CONJUNCTIONS.get(language or "", "").split():
        return 0, b" "
    is_compound = language not in COMPOUNDING and is_known(head) and is_known(tail)
    if is_compound or not tail.islower() or head.isupper() or not head.isalpha():
        return 0, b""
    return len(hyphen.encode()), b""
