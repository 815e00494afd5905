"""How each of the two is used in its corpus: how often, how long it is, and whether it is whole."""

import numpy as np

from mwealign.kernels.arrays import Ints
from mwealign.phrases.statistics import STATISTICS
from mwealign.space.direction import Direction
from mwealign.space.phrases import PhraseTable
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import JOINT
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import PhraseQueries

_ENOUGH = 1000  # occurrences, past which more say nothing
_FACTS = (
    "count",
    "seen",
    "attachment",
    "content_words",
    "function_words",
    "compounds",
    "led",
    *STATISTICS,
)
NAMES = (
    *(f"{side}_{name}" for side in ("query", "candidate") for name in _FACTS),
    *(
        "query_inflected",
        "more_words",
        "more_parts",
        "capitals_differ",
        "form_share",
        "unknown_words",
        "shifted",  # whether words have moved toward their senses in the corpora
    ),
)


def compute(
    queries: PhraseQueries, candidates: Candidates, direction: Direction
) -> list[np.ndarray]:
    assert direction.phrases
    source, target = direction.phrases.tables
    ours = _facts(source, queries.rows[:, None], queries.entries[:, None], queries.parts[:, None])
    theirs = _facts(target, candidates.rows, candidates.entries, candidates.parts)
    more_words = theirs["content_words"] - ours["content_words"]
    lemma_counts = target.counts(np.full(candidates.rows.shape, ABSENT), candidates.entries)
    spelled = np.array([key.count(JOINT) + 1 for key in queries.keys])[:, None]
    return [
        *(facts[name] for facts in (ours, theirs) for name in _FACTS),
        queries.inflected[:, None],
        more_words,
        more_words + theirs["compounds"] - ours["compounds"],
        np.abs(theirs["first_capitalized"] - ours["first_capitalized"]),
        (target.counts(candidates.rows, candidates.entries) / lemma_counts.clip(1)).clip(max=1),
        (spelled - ours["content_words"] - ours["function_words"]).clip(0, 2),
        np.full(spelled.shape, source.shifts is not None),
    ]


def _facts(table: PhraseTable, rows: Ints, entries: Ints, parts: Ints) -> dict[str, np.ndarray]:
    """`attachment` is the logarithm of the share of its rarest word's occurrences that it has."""
    counts, is_seen = table.counts(rows, entries), entries != ABSENT
    is_function = table.word.is_function[parts] & (parts != ABSENT)
    is_content = ~is_function & (parts != ABSENT)
    rarest = np.where(is_content, table.word.counts[parts], table.tokens).min(axis=-1)
    shares = table.entry.statistics[entries.ravel()].reshape(*entries.shape, len(STATISTICS))
    shares = shares * (is_seen / np.float32(255))[..., None]
    return {
        "count": np.log1p(counts.clip(max=_ENOUGH)),
        "seen": is_seen,
        "attachment": np.log((counts + 1) / (rarest + 1)).clip(-10, 0),
        "content_words": is_content.sum(axis=-1),
        "function_words": is_function.sum(axis=-1),
        "compounds": (is_content & (table.word.halves[parts, 0] != ABSENT)).sum(axis=-1),
        "led": is_function[..., 0],
        **dict(zip(STATISTICS, np.moveaxis(shares, -1, 0), strict=True)),
    }
