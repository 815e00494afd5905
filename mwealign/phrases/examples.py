"""A phrase in a real sentence."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Example:
    """A sentence of the corpus in which a phrase is `text[start:end]`.

    Attributes:
        text: The sentence.
        start: Where the phrase starts, in characters.
        end: Where it ends.
    """

    text: str
    start: int
    end: int

    def __str__(self) -> str:
        text, start, end = self.text, self.start, self.end
        return f"{text[:start]}[{text[start:end]}]{text[end:]}"
