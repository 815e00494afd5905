"""What the reranker is told of each query and candidate. No dictionary has a say in it."""

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cpdist

from mwealign.runtime.arrays import Floats, Ints
from mwealign.space.queries import Queries
from mwealign.space.side import Closeness, Side
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import JOINT

Features = dict[str, Floats]  # a row for each query, a column for each of its candidates

_FULL_PREFIX = 5
_BEST_MATCH_DECAY = 30
_USUAL_SHORTFALL = 0.25  # of a part's cosine in a right answer, against its own best translation


def pair_features(
    queries: Queries,
    rows: Ints,
    sides: tuple[Side, Side],
    closeness: tuple[Closeness, Closeness],
) -> Features:
    source, target = sides
    assert target.structure and closeness[1].best is not None
    cosine = (target.matrix[rows] @ queries.vectors[:, :, None])[:, :, 0]
    theirs, ours = target.vocabulary.log_shares[rows], queries.log_shares[:, None]
    inflected, for_mwe = target.structure.inflected[rows], queries.is_mwe[:, None]
    features = {
        "cosine": cosine,
        "hubness": closeness[1].hubness[rows],
        "best_match": np.exp(_BEST_MATCH_DECAY * (cosine - closeness[1].best[rows]).clip(max=0)),
        "commoner": (theirs - ours).clip(0),
        "rarer": (ours - theirs).clip(0),
        "inflected": inflected & ~queries.inflected[:, None] & ~for_mwe,
        "both_inflected": inflected & queries.inflected[:, None],
        "inflected_for_mwe": inflected & for_mwe,
        "mwe_for_mwe": target.vocabulary.is_mwe[rows] & for_mwe,
        "word_by_word": _word_by_word(queries, rows, source, target, closeness[0]),
        **_spelling(queries.keys, rows, target.vocabulary.words),
    }
    return {name: values.astype(np.float32) for name, values in features.items()}


def _spelling(keys: list[str], rows: Ints, words: list[str]) -> dict[str, np.ndarray]:
    """Compared in Latin letters, so that loans and names meet across scripts."""
    lefts = [latin for latin in _latin(keys) for _ in range(rows.shape[1])]
    rights = _latin([words[row] for row in rows.ravel().tolist()])
    similarity, prefix = (
        cpdist(lefts, rights, scorer=scorer).reshape(rows.shape)
        for scorer in (Indel.normalized_similarity, Prefix.similarity)
    )
    left_lengths, right_lengths = (np.fromiter(map(len, s), int) + 1 for s in (lefts, rights))
    growth = np.log(right_lengths / left_lengths).reshape(rows.shape)
    return {
        "spelling": similarity,
        "close_spelling": (similarity - 0.5).clip(0),
        "same_spelling": similarity == 1,
        "prefix": prefix.clip(max=_FULL_PREFIX) / _FULL_PREFIX,
        "longer": growth.clip(0),
        "shorter": (-growth).clip(0),
    }


def _latin(words: list[str]) -> list[str]:
    return [(w if w.isascii() else anyascii(w).lower() or w).replace(JOINT, "") for w in words]


def _word_by_word(
    queries: Queries, rows: Ints, source: Side, target: Side, closeness: Closeness
) -> Floats:
    """How well an MWE's words are translated by the parts of a candidate that has parts."""
    assert target.structure and closeness.best is not None
    agreement = np.zeros(rows.shape, np.float32)
    for place in np.flatnonzero(queries.is_mwe & (queries.parts[:, 0] != ABSENT)):
        words = queries.parts[place][queries.parts[place] != ABSENT]
        columns = np.flatnonzero(target.structure.parts[rows[place], 0] != ABSENT)
        wholes = rows[place, columns, None]
        parts = target.structure.parts[wholes[:, 0]]
        pieces = np.hstack([wholes, np.where(parts == ABSENT, wholes, parts)])
        distinct, places = np.unique(pieces, return_inverse=True)
        cosines = (target.matrix[distinct] @ source.matrix[words].T)[places].max(axis=1)
        weights = source.vocabulary.weights[words]
        shortfall = (closeness.best[words] - cosines) @ weights / weights.sum()
        agreement[place, columns] = _USUAL_SHORTFALL - shortfall
    return agreement
