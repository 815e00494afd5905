"""A model file as one side of a space, before any mapping."""

import re
from itertools import chain, compress

import numpy as np

from mwealign.align.projection import Projection
from mwealign.corpus.sidecar import Sidecar, model_sidecar
from mwealign.dictionary.pairing import Link
from mwealign.embed.loading import load_vectors
from mwealign.embed.stored_words import CUT_WORD
from mwealign.embed.subwords import END_OF_LINE
from mwealign.embed.views import read_views
from mwealign.errors import FileError
from mwealign.kernels.arrays import Floats, Ints, nonzero_rows, normalize
from mwealign.lexicon.entries import tokenization_of
from mwealign.lexicon.sources import load_lexicon
from mwealign.lexicon.wordnet import has_bundled_table
from mwealign.parallel.progress import log
from mwealign.settings.choices import Segmenter
from mwealign.settings.shared import StrPath
from mwealign.space.side import Side
from mwealign.space.vocabulary import ABSENT, Vocabulary
from mwealign.text.spelling import Speller

_JOINED_WORDS = re.compile(r"[^\W_].*_.*[^\W_]")
_UNDETERMINED = "und"
_ROWS_AT_ONCE = 1 << 13


def speller_of_model(language: str, path: StrPath) -> Speller:
    return _speller(language, model_sidecar(path))


def language_of_model(path: StrPath) -> str:
    tokenization = model_sidecar(path).tokenization
    return tokenization.language if tokenization else _UNDETERMINED


def covered_links(
    links: list[Link], language: str, as_source: bool, model: StrPath, encoding: str
) -> list[Link]:
    """The links whose source, or else whose target, has a vector in the model."""
    vocabulary = import_side(language, model, encoding).vocabulary
    rows = vocabulary.find([link.source if as_source else link.target for link in links])
    if (rows == ABSENT).all():
        cause = f"the model has none of the dictionary's {language} side; were its MWEs merged?"
        raise FileError(model, cause)
    return list(compress(links, rows != ABSENT))


def _speller(language: str, sidecar: Sidecar) -> Speller:
    """Vectors from elsewhere were segmented by no segmenter of ours."""
    own = sidecar.tokenization
    return own.speller() if own and own.language == language else Speller(language, Segmenter.RULES)


def import_side(
    language: str,
    path: StrPath,
    encoding: str,
    max_words: int | None = None,
    views: bool = False,
    threads: int | None = None,
) -> Side:
    """Unit vectors under normalised spellings, without `</s>`, zero vectors and broken words."""
    sidecar = model_sidecar(path)
    if sidecar.tokenization and sidecar.tokenization.language != language:
        raise FileError(path, f"the model is of {sidecar.tokenization.language}, not {language}")
    model = load_vectors(path, encoding, max_words, threads)

    speller = _speller(language, sidecar)
    usable = nonzero_rows(model.matrix).tolist()
    row_of: dict[str, int] = {}
    collisions = broken = 0
    for row, word in enumerate(model.words):
        if word == CUT_WORD or not (spelled := speller.normalize(word)):
            broken += 1
        elif usable[row] and word != END_OF_LINE:
            collisions += row_of.setdefault(spelled, row) != row
    if broken:
        log.warning(
            "%s: dropped %d words that are invisible or cut within a character", path, broken
        )
    if not row_of:
        raise FileError(path, "every vector is zero")
    if collisions:
        log.warning(
            "%s: dropped %d words that differ from a more frequent one only in case or encoding",
            path,
            collisions,
        )

    words, kept = list(row_of), np.array(list(row_of.values()))
    # Rows only move up, so the matrix can be closed up in place.
    matrix = model.matrix[: len(kept)]
    for first in range(0, len(kept), _ROWS_AT_ONCE):
        matrix[first : first + _ROWS_AT_ONCE] = model.matrix[kept[first : first + _ROWS_AT_ONCE]]

    if sidecar.tokenization:
        tokenization, mwes = sidecar.tokenization, set(map(speller.normalize, sidecar.mwes))
        is_mwe = [word in mwes for word in words]
    else:
        lexicon = load_lexicon(speller, None) if has_bundled_table(language) else {}
        tokenization = tokenization_of(lexicon, speller)
        is_mwe = ["_" in word and bool(_JOINED_WORDS.search(word)) for word in words]
    counts = sidecar.counts if model.counts is None else model.counts
    counts = np.zeros(len(kept), np.int64) if counts is None else np.asarray(counts)[kept]
    vocabulary = Vocabulary(tokenization, words, np.array(is_mwe), counts)
    identity = Projection.identity(normalize(matrix).shape[1])
    if views and sidecar.views:
        matrix = _side_by_side(matrix, read_views(path, sidecar), kept)
    return Side(vocabulary, matrix, identity, model.subwords, seed_words=[])


def _side_by_side(own: Floats, views: list[np.ndarray], rows: Ints) -> Floats:
    """Each view centred and of one length, so that they weigh alike."""
    joined = np.empty((len(own), 1 + len(views), own.shape[1]), np.float32)
    for place, view in enumerate(chain([own], (view[rows] for view in views))):
        joined[:, place] = view
        joined[:, place] -= joined[:, place].mean(axis=0, dtype=np.float64).astype(np.float32)
        normalize(joined[:, place])
    return normalize(joined.reshape(len(own), -1))
