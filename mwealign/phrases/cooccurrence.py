"""How strongly each of a corpus's words is associated with each of its commonest ones."""

from dataclasses import dataclass

import numpy as np

from mwealign.kernels.arrays import Floats, Ints
from mwealign.kernels.compiling import kernel

_MOST_WORDS, _MOST_CONTEXTS = 20_000, 3_000
_WINDOW, _SMOOTHING = 8, 0.75


@dataclass(frozen=True)
class Associations:
    """The words are content words with all their inflections, the commonest first."""

    entries: Ints  # of the words in the phrase table
    strengths: np.ndarray  # by word and by context, in 16 bits; the contexts are the first words


def associations_in(ids: Ints, token_entries: Ints, counts: Ints) -> Associations:
    """Positive pointwise mutual information, damped where it rests on few occurrences.

    `token_entries` is negative for a token that is no content word, and `counts` is by entry.
    """
    entries = np.unique(token_entries[token_entries >= 0])
    entries = entries[np.argsort(-counts[entries], kind="stable")[:_MOST_WORDS]]
    places = np.full(len(counts) + 1, -1, np.int32)
    places[entries] = np.arange(len(entries))
    together = np.zeros((len(entries), min(len(entries), _MOST_CONTEXTS)), np.float32)
    _count_together(ids, places[token_entries], together)
    shares = together.sum(axis=0) ** _SMOOTHING
    shares /= max(shares.sum(), 1)
    for row in together:
        seen = np.flatnonzero(row)
        mutual = np.log(row[seen] / (row.sum() * shares[seen]))
        row[seen] = mutual.clip(0) * np.sqrt(np.log1p(row[seen]))
    return Associations(entries, together.astype(np.float16))


@kernel
def _count_together(ids: Ints, places: Ints, together: Floats) -> None:
    """Within `_WINDOW` content words of each other; the nearer, the more it counts."""
    recent, contexts = np.full(_WINDOW, -1, np.int32), together.shape[1]
    for token in ids:
        word = places[token]
        if word >= 0:
            for distance in range(_WINDOW - 1, -1, -1):
                other, weight = recent[distance], np.float32(1 - distance / _WINDOW)
                if 0 <= other < contexts:
                    together[word, other] += weight
                if other >= 0 and word < contexts:
                    together[other, word] += weight
                recent[distance] = recent[distance - 1] if distance else word
