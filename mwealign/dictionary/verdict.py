"""A reviewer's verdict on a translation, as people write it into a cell."""

from enum import StrEnum


class Verdict(StrEnum):
    OPEN = ""
    ACCEPTED = "accepted"
    REJECTED = "rejected"


_SPELLINGS = {
    Verdict.ACCEPTED: "accepted accept approved approve corrected correct ok yes y true 1 + ✓ ✔",
    Verdict.REJECTED: "rejected reject wrong no n false 0 - ✗ ✘",
}
_VERDICTS = {word: verdict for verdict, words in _SPELLINGS.items() for word in words.split()}


def verdict_in(cell: str) -> Verdict | None:
    """None if the cell says something else, such as `x`, which may mean either."""
    return _VERDICTS.get(cell.lower().rstrip(".!\ufe0f")) if cell else Verdict.OPEN
