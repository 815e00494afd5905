"""Words and phrases of a space with phrases, as candidates."""

import numpy as np

from mwealign.kernels.arrays import Ints
from mwealign.phrases.keys import MAX_WORDS
from mwealign.space.direction import Direction
from mwealign.space.structure import MAX_PARTS, word_rows
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import JOINT
from mwealign.translate.candidates import Candidates
from mwealign.translate.queries import UNSEEN_COUNT


def phrase_candidates(rows: Ints, entries: Ints, direction: Direction) -> Candidates:
    """Each is given by its row, by its entry, or by both.

    A merged MWE becomes the phrase that it merges, so that nothing shows that a lexicon lists it.
    """
    assert direction.phrases
    table, of_entries = direction.phrases.tables[1], direction.phrases.closeness[1]
    parts = table.entry.words[entries.ravel()].reshape(*entries.shape, MAX_WORDS)
    is_phrase = (entries != ABSENT) & (parts[..., 1] != ABSENT)
    rows = np.where(is_phrase, ABSENT, rows)
    parts[~is_phrase] = ABSENT
    parts[~is_phrase, 0] = rows[~is_phrase]

    keys, vocabulary = table.keys[rows], table.side.vocabulary
    keys[is_phrase] = [
        JOINT.join(filter(None, own)) for own in table.keys[parts[is_phrase]].tolist()
    ]
    vectors = np.empty((*rows.shape, table.basis.shape[1]), np.float32)
    vectors[is_phrase] = table.vectors[entries[is_phrase]]
    vectors[~is_phrase] = table.word_vectors(rows[~is_phrase])

    is_trained = ~is_phrase & (rows < len(vocabulary.words))
    trained, of_rows = np.where(is_trained, rows, 0), direction.closeness[1]
    is_merged = is_trained & vocabulary.is_mwe[trained]
    if is_merged.any():  # one that the table lacks
        parts[is_merged, :MAX_PARTS] = word_rows(vocabulary, keys[is_merged].tolist())
    is_trained &= ~table.is_shifted(rows)
    return Candidates(
        keys=keys,
        rows=rows,
        entries=entries,
        vectors=vectors,
        log_shares=np.log(table.counts(rows, entries).clip(UNSEEN_COUNT) / table.tokens),
        is_mwe=is_phrase | is_merged,
        inflected=~is_phrase & ~is_merged & table.word.inflected[rows],
        parts=parts,
        hubness=np.where(is_trained, of_rows.hubness[trained], of_entries.hubness[entries]),
        best=np.where(is_trained, of_rows.highest(trained), of_entries.highest(entries)),
    )
