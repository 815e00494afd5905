"""A user's lexicon and word vectors, as the identifier of unseen MWEs takes them."""

from mwealign.identify.unseen.features import Knowledge, listing
from mwealign.kernels.arrays import normalize
from mwealign.lexicon.sources import read_terms
from mwealign.search.nearest import nearest
from mwealign.settings.shared import Paths, StrPath
from mwealign.space.importing import import_side
from mwealign.text.lemmas import lemmatizer, unchanged
from mwealign.text.spelling import Speller

_WORDS, _COMMON_WORDS, _NEIGHBOURS = 30_000, 2000, 3


def knowledge_from(
    language: str, lexicon: Paths | None, model: StrPath | None, encoding: str
) -> Knowledge:
    speller, listed, neighbours = Speller(language), set[str](), {}
    if lexicon:
        lemmatize = lemmatizer(speller) or unchanged
        for words in map(speller.words, read_terms(speller, lexicon, encoding)):
            listed |= {listing(words), listing(list(map(lemmatize, words)))}
    if model:
        side = import_side(language, model, encoding, _WORDS, views=True)
        vectors = normalize(side.vectors - side.vectors.mean(axis=0))
        found = nearest(vectors, vectors[:_COMMON_WORDS], _NEIGHBOURS)[1].tolist()
        neighbours = dict(zip(side.vocabulary.words, found, strict=True))
    return Knowledge(listed, neighbours)
