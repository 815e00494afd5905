"""What the columns of a term list or a dictionary are called."""

import re

_WORDS = re.compile(r"[^\W\d_]+")
_REGION = re.compile(r"\b([a-z]{2,3})[-_][A-Z]{2}\b")

TERM = {"term", "terms", "expression", "expressions", "mwe", "mwes", "phrase", "lemma", "entry"}
TERM |= {"word", "words", "headword", "token", "text", "candidate", "idiom", "collocation"}
SOURCE = {"source", "src"}
TARGET = {"target", "tgt", "trg", "translation", "translations", "equivalent"}
_QUALIFIERS = {"preferred", "main", "multiword", "language", "lang"}


def heading_words(cell: str) -> set[str]:
    """`Source term (en-GB)` as `{"source", "term", "en"}`."""
    return set(_WORDS.findall(_REGION.sub(r"\1", cell).lower()))


def column_named(cells: list[str], names: set[str], besides: set[str]) -> int | None:
    """The first column whose heading has a word of `names`.

    Its other words must be among `besides`, or be qualifiers such as "preferred".
    """
    allowed = names | besides | _QUALIFIERS
    for column, cell in enumerate(cells):
        words = heading_words(cell)
        if words & names and words <= allowed:
            return column
    return None
