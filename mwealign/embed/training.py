"""From a tokenised corpus to model files."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from mwealign.corpus.sidecar import combined_sidecar, write_sidecar
from mwealign.embed.fasttext_format import write_bin
from mwealign.embed.library import train_with_library
from mwealign.embed.native import train_native
from mwealign.embed.text_format import write_vec
from mwealign.embed.vectors import Vectors
from mwealign.embed.views import write_views
from mwealign.errors import UsageError
from mwealign.files.formats import format_suffix
from mwealign.files.guards import check_output
from mwealign.files.reading import is_stream
from mwealign.files.writing import open_output, staged
from mwealign.results import Result
from mwealign.settings.choices import Engine
from mwealign.settings.shared import StrPath
from mwealign.settings.stages import TrainSettings
from mwealign.text.lemmas import lemmatizer, unchanged


@dataclass(frozen=True)
class TrainReport(Result):
    tokens: int
    vocabulary: int
    mwes: int
    dim: int

    def __str__(self) -> str:
        return (
            f"{self.vocabulary:,} vectors of {self.dim} dimensions, {self.mwes:,} of them MWEs, "
            f"from {self.tokens:,} tokens"
        )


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

    known = sidecar.tokenization if settings.views else None
    lemmatize = (known and lemmatizer(known.speller())) or unchanged
    train = train_with_library if settings.engine is Engine.FASTTEXT else train_native
    model = train(files, settings, lemmatize, encoding, threads)
    vocabulary = model.vocabulary
    sidecar = replace(
        sidecar,
        mwes={word: sidecar.mwes[word] for word in vocabulary.words if word in sidecar.mwes},
        tokens=vocabulary.corpus_tokens,
        training=asdict(settings),
        counts=vocabulary.counts.tolist(),
    )

    def write(path: StrPath, write_model: Callable[[Path], None]) -> None:
        with staged(path) as draft:
            write_model(draft)
            if not is_stream(path):
                write_sidecar(draft, replace(sidecar, views=write_views(draft, model.views)))

    for path in binary:
        write(path, partial(write_bin, model))
    if textual:
        vectors = model.into_vectors()
        for path in textual:
            write(path, partial(_write_text, vectors, threads))
    return TrainReport(sidecar.tokens, len(vocabulary.words), len(sidecar.mwes), settings.dim)


def _write_text(vectors: Vectors, threads: int | None, path: Path) -> None:
    with open_output(path) as stream:
        write_vec(vectors, stream, threads)
