"""A term, as it is listed."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from mwealign.phrases.examples import Example


@dataclass(frozen=True)
class Term:
    """A term of a corpus.

    Attributes:
        expression: As it would be cited, in a spelling that the corpus has.
        count: Its occurrences, in all its spellings.
        scores: By measure. `termhood` is the chance that a terminologist would mark it.
        variants: Its other spellings and inflections, the commonest first.
        example: A sentence that holds it.
    """

    expression: str
    count: int
    scores: dict[str, float]
    variants: list[str] = field(default_factory=list)
    example: Example | None = None


def spellings_of(terms: Iterable[Term]) -> list[str]:
    return [spelling for term in terms for spelling in (term.expression, *term.variants)]
