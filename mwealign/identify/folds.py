"""Annotated text that a model is not shown, for making its choices on."""

from collections.abc import Iterator, Sequence

from mwealign.corpus.cupt import Annotated

_FOLDS = 5


def splits_of(
    training: Sequence[Annotated], development: Sequence[Annotated]
) -> Iterator[tuple[Sequence[Annotated], Sequence[Annotated]]]:
    """What is shown, and what is held out: the development text, or else each of five folds.

    They are contiguous, since neighbouring sentences share MWEs.
    """
    if development:
        yield training, development
        return
    for fold in range(_FOLDS):
        start, end = (len(training) * bound // _FOLDS for bound in (fold, fold + 1))
        yield [*training[:start], *training[end:]], training[start:end]
