"""Finding a dictionary's pairs in two vocabularies."""

import numpy as np

from mwealign.lexicon.dictionaries import Dictionary, Pair
from mwealign.runtime.arrays import Ints
from mwealign.runtime.errors import FileError
from mwealign.runtime.progress import log
from mwealign.space.vocabulary import ABSENT, Vocabulary

_LOW_COVERAGE = 0.05
_SWAP_EVIDENCE = 2  # how many times more pairs the other order must find


def locate_pairs(dictionary: Dictionary, source: Vocabulary, target: Vocabulary) -> Ints:
    """The two rows of each pair, `ABSENT` where there is none. Poor coverage is explained."""
    rows = _rows(dictionary.pairs, source, target)
    found = (rows != ABSENT).all(axis=1)
    # Words spelled alike on both sides are found in either order, and so say nothing.
    telling = np.array([left != right for left, right in dictionary.pairs])
    swapped = False
    if found[telling].sum() < telling.sum() / _SWAP_EVIDENCE:
        reverse = _rows([(right, left) for left, right in dictionary.pairs], source, target)
        swapped = (reverse[telling] != ABSENT).all(axis=1).sum() > _SWAP_EVIDENCE * found[
            telling
        ].sum()
    if not swapped and found.mean() >= _LOW_COVERAGE:
        return rows

    languages = f"{source.tokenization.language}, {target.tokenization.language}"
    examples = ", ".join(
        " ".join(dictionary.pairs[i]).join("''") for i in np.flatnonzero(~found)[:3]
    )
    cause = (
        f"the columns seem swapped: they must be {languages}"
        if swapped
        else f"are its languages ({languages}) and scripts those of the corpora?"
    )
    if not found.any():
        raise FileError(
            dictionary.name, f"no pair is in the vocabularies (not {examples}); {cause}"
        )
    log.warning(
        "%s: only %d of %d pairs are in the vocabularies (not %s); %s",
        *(dictionary.name, found.sum(), len(found), examples, cause),
    )
    return rows


def _rows(pairs: list[Pair], source: Vocabulary, target: Vocabulary) -> Ints:
    lefts, rights = zip(*pairs, strict=True)
    return np.column_stack([source.find(lefts), target.find(rights)])
