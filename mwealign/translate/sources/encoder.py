"""The entries that a pretrained encoder finds nearest to the query, if the space has one."""

from mwealign.embed.encoder import load_encoder
from mwealign.kernels.arrays import Ints
from mwealign.search.nearest import nearest, ruling_out
from mwealign.settings.choices import Targets
from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction
from mwealign.translate.encoder_scores import query_texts
from mwealign.translate.queries import Queries
from mwealign.translate.sources import phrases

PROPOSED = 10

fetch = phrases.fetch


def search(queries: Queries, direction: Direction, settings: RankSettings) -> Ints | None:
    if not (ranked := direction.ranked_phrases(settings.retrieval)):
        return None
    table = ranked.tables[1]
    if not (encoded := table.encoded):
        return None
    only_words = settings.candidates is Targets.WORDS
    bias = ruling_out((table.lengths[encoded.entries] > 1) & only_words)
    vectors = load_encoder(encoded.encoder).remembering(query_texts(queries, ranked))
    return encoded.entries[nearest(vectors, encoded.vectors, PROPOSED, bias)[1]]
