"""The query itself, if the target corpus has it: names and loans often stay as they are."""

import numpy as np

from mwealign.kernels.arrays import Ints
from mwealign.phrases.keys import MAX_WORDS
from mwealign.settings.choices import Targets
from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import JOINT
from mwealign.translate.queries import Queries
from mwealign.translate.sources import phrases

fetch = phrases.fetch


def search(queries: Queries, direction: Direction, settings: RankSettings) -> Ints | None:
    """Where it lacks the query, its commonest word stands in, which no ranker will choose."""
    if not (ranked := direction.ranked_phrases(settings.retrieval)):
        return None
    table = ranked.tables[1]
    longest = 1 if settings.candidates is Targets.WORDS else MAX_WORDS
    spelled = (key.split(JOINT) for key in queries.keys)
    # Words without a row are seldom in a phrase, and lemmatising them would load a word list.
    entries = [
        table.entry_of(words)
        if len(words) <= longest and ABSENT not in map(table.row_of, words)
        else ABSENT
        for words in spelled
    ]
    return np.where(np.equal(entries, ABSENT), table.commonest_entry, entries).astype(np.int64)[
        :, None
    ]
