"""The terms in a dictionary's cell, without what lexicographers write around them."""

import re
from functools import cache

from mwealign.lexicon.headings import LANGUAGE_COLUMNS
from mwealign.lexicon.wordnet import bundled_senses
from mwealign.text.function_words import grammar_of

_BRACKETED = r"\[[^][]*\]|\{[^{}]*\}|<[^<>]{2,}>"
# Brackets that touch a word belong to it, as in benzo[a]pyrene and poly(vinyl chloride).
_NOTE = re.compile(rf"(?<![^\s;|])(?:{_BRACKETED})+(?![^\s;|,])|(?<=\w)\{{[^{{}}]*\}}(?![^\s;|])")
_OUTER_PARENTHESES = re.compile(r"^\([^()]*\) | \([^()]*\)$|(?<=.)（[^（）]*）$")
_OPENING = re.compile(r"[\[{<(（]")
_FORMATTING = re.compile(r"<(b|i|u|em|strong|sub|sup)>([^<>]*)</\1>")
_PARTS = re.compile(r"(?:\([^()]*\)|&#?\w+;|[^;|；])+")
_AFTER_PREPOSITION = f"and {grammar_of('en').determiners} {grammar_of('en').pronouns}".split()


def terms_in_cell(cell: str, language: str, header: list[str] | None = None) -> list[str]:
    """`go up [coll.]; to rise {v}` as `go up` and `rise`.

    Under the `header` of a dictionary that we wrote, a cell has no notes. A reviewer may still
    have added terms to it.
    """
    if header and header[:2] == ["source", "target"] and set(header) >= set(LANGUAGE_COLUMNS):
        return [term for part in cell.split("; ") if (term := part.strip())]
    if cell.replace(" ", "").isalnum() and not cell.startswith("to "):
        return [cell]
    parts = (without_notes(part, language) for part in _PARTS.findall(_NOTE.sub("", cell)))
    return [part for part in parts if part] or [cell] * bool(cell)


def without_notes(term: str, language: str) -> str:
    """Without notes in brackets or, at either end, in parentheses, nor an infinitive's `to`."""
    if _OPENING.search(term):
        term = _FORMATTING.sub(r"\2", term)
        term = _OUTER_PARENTHESES.sub("", " ".join(_NOTE.sub("", term).split())) or term
    bare = " ".join(term.split())
    return bare[3:] if language == "en" and _is_infinitive(bare) else bare


def _is_infinitive(term: str) -> bool:
    """True of `to go up`, but not of `to and fro`, `to the point` or `To Autumn`."""
    if not (term.startswith("to ") and term[3].islower()):
        return False
    return term.split()[1] not in _AFTER_PREPOSITION and term not in _fixed_phrases()


@cache
def _fixed_phrases() -> set[str]:
    senses = bundled_senses("en", "")
    return {lemma for _, lemma, pos in senses if lemma.startswith("to ") and pos != "verb"}
