"""What a termbase holds: concepts, each with its terms in several languages."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from mwealign.lexicon.headings import heading_words
from mwealign.text.languages import is_code_of, names_of


@dataclass(frozen=True)
class Term:
    language: str  # as the file names it: `en`, `en-GB` or `English`
    text: str
    fields: Mapping[str, object] = field(default_factory=dict)  # such as `pos` or `confidence`
    is_deprecated: bool = False


@dataclass(frozen=True)
class Concept:
    terms: list[Term]
    line: int | None = None

    def terms_in(self, language: str) -> list[Term]:
        return [term for term in self.terms if term.text and is_name_of(term.language, language)]


@lru_cache(maxsize=1024)
def is_name_of(name: str, language: str) -> bool:
    return is_code_of(name, language) or bool(heading_words(name) & names_of(language))


def languages_of(concepts: list[Concept]) -> str:
    """For messages."""
    names = sorted({term.language or "no named language" for c in concepts for term in c.terms})
    return ", ".join(names[:30]) or "no language"
