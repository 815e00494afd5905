"""A sentence's MWEs as roles of its words, and back. A word may have several."""

from collections.abc import Sequence

import numpy as np

from mwealign.corpus.cupt import Mention
from mwealign.kernels.arrays import Floats

# An MWE is a FIRST word and NEXT ones, or one word ALONE.
# A BRANCH begins a second MWE on the same first word, as in "take a walk and a *nap*".
FIRST, NEXT, BRANCH, ALONE = ROLES = range(4)

_POSSIBLE = 0.2
_MAX_STEP = 15


def roles_of(size: int, mentions: Sequence[Mention]) -> Floats:
    """The training labels of a sentence: a row for each word, with 1 for each of its roles."""
    roles = np.zeros((size, len(ROLES)), np.float32)
    for first, *later in sorted({mention.places for mention in mentions}):
        if later and roles[first, FIRST] and not roles[later[0], NEXT]:
            roles[later.pop(0), BRANCH] = 1
        else:
            roles[first, FIRST if later else ALONE] = 1
        roles[later, NEXT] = 1
    return roles


def chance_of(mention: Mention, chances: Floats) -> float:
    """The mean chance of the roles that the mention's words have in it."""
    first, *later = mention.places
    if not later:
        return float(chances[first, ALONE])
    following = np.maximum(chances[later, NEXT], chances[later, BRANCH])
    return float(np.mean([chances[first, FIRST], *following]))


def mentions_from(outputs: Floats, names: Sequence[str], threshold: float) -> list[Mention]:
    """The MWEs whose words' roles have a mean chance of at least `threshold`.

    `outputs` has each word's chances of the roles, and then of the categories.
    """
    chances, categories = np.hsplit(outputs, [len(ROLES)])
    chains: list[dict[int, float]] = []
    singles: list[dict[int, float]] = []
    likeliest = categories.argmax(axis=1)
    for place in np.flatnonzero(chances.max(axis=1) > _POSSIBLE).tolist():
        first, following, branch, alone = chances[place].tolist()
        near = [c for c in chains[-_MAX_STEP:] if place - max(c) <= _MAX_STEP]
        if near and max(following, branch) > _POSSIBLE and max(following, branch) > first / 2:
            alike = [c for c in near if likeliest[min(c)] == likeliest[place]]
            chain = (alike or near)[-1]
            if branch > following and len(chain) > 1:
                chains.append({min(chain): chain[min(chain)], place: branch})
            else:
                # Two verbs may share their noun, as in "make and take decisions".
                for waiting in (c for c in alike if len(c) == 1 and c[min(c)] >= threshold):
                    waiting[place] = following
                chain[place] = max(following, branch)
        if first > _POSSIBLE and first > following / 2:
            chains.append({place: first})
        if alone > _POSSIBLE:
            singles.append({place: alone})
    return sorted(
        Mention(tuple(words), names[int(categories[list(words)].sum(axis=0).argmax())])
        for words in (*(chain for chain in chains if len(chain) > 1), *singles)
        if np.mean(list(words.values())) >= threshold
    )
