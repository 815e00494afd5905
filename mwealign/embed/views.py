"""Further views of a corpus: more vectors for a model's words, kept in a file beside it.

Models that err differently translate better together than either alone. CBOW on the words keeps
their form; skip-gram on their lemmas, with wider contexts, pools inflections and keeps the topic.
The output rows of each are a view as well, at no cost.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from mwealign.corpus.sidecar import Sidecar, has_checksum, views_path
from mwealign.embed.encoding import DROPPED, EncodedCorpus
from mwealign.embed.vectors import FastTextModel, WordCounts
from mwealign.errors import FileError
from mwealign.files.checksums import file_checksum
from mwealign.kernels.arrays import Floats, Ints, normalize
from mwealign.settings.choices import Model
from mwealign.settings.shared import StrPath
from mwealign.settings.stages import TrainSettings
from mwealign.text.lemmas import Lemmatize

_TYPES_AT_ONCE = 1 << 16
_UNSAMPLED_COUNT = 300  # a small corpus cannot spare occurrences of rarer lemmas


def second_settings(first: TrainSettings, tokens: int) -> TrainSettings:
    """The settings of the model of lemmas, which has the other architecture.

    Skip-gram takes a step for every context word, so each step is made smaller and cheaper.
    """
    return replace(
        first,
        model=Model.SKIPGRAM if first.model is Model.CBOW else Model.CBOW,
        negatives=-(-first.negatives // 2),
        lr=first.lr * 5 / 8,
        sample=min(first.sample, max(first.sample / 10, _UNSAMPLED_COUNT / tokens)),
    )


def lemmatized(corpus: EncodedCorpus, lemmatize: Lemmatize) -> tuple[EncodedCorpus, Ints]:
    """The corpus as lemmas, and each word's row there. Forms too rare for a row count as well."""
    numbers: dict[str, int] = {}
    lemma_rows = np.array(
        [numbers.setdefault(lemmatize(word), len(numbers)) for word in corpus.vocabulary.words]
    )
    if len(numbers) < 3:  # a step needs a line end, a word and another to draw against it
        return corpus, np.arange(len(lemma_rows))
    row_of = np.append(lemma_rows, [len(numbers), DROPPED]).astype(np.int32)[corpus.row_of]
    rare = np.flatnonzero(row_of == DROPPED)
    for first in range(0, len(rare), _TYPES_AT_ONCE):
        ids = rare[first : first + _TYPES_AT_ONCE]
        row_of[ids] = [numbers.get(lemmatize(word), DROPPED) for word in corpus.types.strings(ids)]
    kept = row_of != DROPPED
    counts = np.bincount(row_of[kept], corpus.type_counts[kept])[: len(numbers)].astype(np.int64)
    vocabulary = WordCounts(list(numbers), counts, corpus.vocabulary.corpus_tokens)
    return replace(corpus, vocabulary=vocabulary, row_of=row_of), lemma_rows


def lemma_views(of_lemmas: FastTextModel, rows: Ints) -> list[np.ndarray]:
    """The second model's vectors and output rows, at the `rows` of the first model's words."""
    matrices = of_lemmas.into_vectors().matrix, of_lemmas.output_rows
    return [_as_view(matrix)[rows] for matrix in matrices]


def with_views(model: FastTextModel, of_lemmas: list[np.ndarray]) -> FastTextModel:
    """The model with its views: its own output rows, and those `of_lemmas`."""
    return replace(model, views=[_as_view(model.output_rows), *of_lemmas])


def _as_view(rows: Floats) -> np.ndarray:
    """Unit rows in 16 bits, since only their directions matter."""
    return normalize(rows.copy()).astype(np.float16)


def write_views(model: Path, views: list[np.ndarray]) -> str | None:
    """Store the views beside the model, if there are any, and return their checksum."""
    if not views:
        return None
    np.save(views_path(model), np.stack(views), allow_pickle=False)
    return file_checksum(views_path(model))


def read_views(model: StrPath, sidecar: Sidecar) -> list[np.ndarray]:
    """Each view's rows, in the model's order and memory-mapped."""
    if sidecar.views is None:
        return []
    path = views_path(model)
    if not path.is_file() or not has_checksum(path, sidecar.views):
        cause = f"missing or changed; keep it beside {Path(model).name}, or pass --no-views"
        raise FileError(path, cause)
    return list(np.load(path, mmap_mode="r", allow_pickle=False))
