"""From a tokenised corpus to model files."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from mwealign.embed.fasttext_format import write_bin
from mwealign.embed.library import train_with_library
from mwealign.embed.native import train_native
from mwealign.embed.text_format import write_vec
from mwealign.embed.views import write_views
from mwealign.runtime.errors import UsageError
from mwealign.runtime.reading import StrPath, format_suffix
from mwealign.runtime.writing import check_output, is_stream, open_output, staged
from mwealign.settings import Engine, TrainSettings
from mwealign.text.lemmas import lemmatizer, unchanged
from mwealign.text.sidecar import combined_sidecar, write_sidecar


@dataclass(frozen=True)
class TrainReport:
    tokens: int
    vocabulary: int
    mwes: int
    dim: int


def train_model(
    files: Sequence[StrPath],
    outputs: Sequence[StrPath],
    settings: TrainSettings,
    encoding: str = "utf-8",
    threads: int | None = None,
) -> TrainReport:
    """Train once, and write each output with its sidecar in the format that its suffix names."""
    binary = [path for path in outputs if Path(path).suffix.lower() == ".bin"]
    textual = [path for path in outputs if format_suffix(path) == ".vec" or is_stream(path)]
    if not outputs or len(binary) + len(textual) != len(outputs):
        raise UsageError("the model's name must end in .bin or .vec")
    for path in outputs:
        check_output(path, files)
    sidecar = combined_sidecar(files)

    if settings.engine is Engine.FASTTEXT:
        model = train_with_library(files, settings, encoding, threads)
    else:
        known = sidecar.tokenization if settings.views else None
        lemmatize = lemmatizer(known.speller()) if known else None
        model = train_native(files, settings, lemmatize or unchanged, encoding, threads)
    vocabulary = model.vocabulary
    sidecar = replace(
        sidecar,
        mwes={word: sidecar.mwes[word] for word in vocabulary.words if word in sidecar.mwes},
        tokens=vocabulary.corpus_tokens,
        training=asdict(settings),
        counts=vocabulary.counts.tolist(),
    )
    for path in binary:
        with staged(path) as draft:
            write_bin(model, draft)
    if textual:
        vectors = model.into_vectors()
        for path in textual:
            with open_output(path) as stream:
                write_vec(vectors, stream, threads)
    for path in outputs:
        if not is_stream(path):
            write_sidecar(path, replace(sidecar, views=write_views(path, model.views)))
    return TrainReport(sidecar.tokens, len(vocabulary.words), len(sidecar.mwes), settings.dim)
