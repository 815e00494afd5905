"""Using a stored space."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from mwealign.runtime.reading import StrPath
from mwealign.settings import TRANSLATIONS, Candidates, Retrieval, choice

if TYPE_CHECKING:
    from mwealign.evaluate.precision import Evaluation
    from mwealign.space.space import Answer, Space


def load(space: "StrPath | Space") -> "Space":
    """Open a space; its vectors are memory-mapped, not read."""
    from mwealign.space.space import Space

    return space if isinstance(space, Space) else Space(space)


def translate(
    space: "StrPath | Space",
    expressions: Iterable[str],
    *,
    source: str,
    target: str,
    k: int = TRANSLATIONS,
    candidates: str = Candidates.ALL,
    retrieval: str = Retrieval.CSLS,
) -> "list[Answer]":
    """The k best translations of each expression."""
    return load(space).translate_many(
        expressions, source=source, target=target, k=k, candidates=candidates, retrieval=retrieval
    )


def eval(
    space: "StrPath | Space",
    *,
    source: str,
    target: str,
    dictionary: StrPath | None = None,
    baseline: "StrPath | Space | None" = None,
    candidates: str = Candidates.ALL,
    retrieval: str = Retrieval.CSLS,
    encoding: str = "utf-8",
) -> "Evaluation":
    """Precision at 1, 5 and 10 on a dictionary, by default the bundled wordnets' MWEs."""
    from mwealign.evaluate.precision import Task, evaluate
    from mwealign.lexicon.dictionaries import read_dictionary
    from mwealign.lexicon.pairing import bundled_test

    space, other = load(space), load(baseline) if baseline else None
    source, target = space.resolve(source), space.resolve(target)
    test = (
        read_dictionary(dictionary, source, target, encoding)
        if dictionary
        else bundled_test(
            *(space.side(language).vocabulary.speller for language in (source, target))
        )
    )
    task = Task(source, target, test, choice(Candidates, candidates), choice(Retrieval, retrieval))
    return evaluate(space, task, other)
