"""A space's vectors in word2vec's text format."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mwealign.embed.text_format import write_vec
from mwealign.embed.vectors import Vectors
from mwealign.files.formats import Format, format_suffix, output_format
from mwealign.files.guards import refuse_foreign_file
from mwealign.files.reading import is_stream
from mwealign.files.writing import open_output
from mwealign.results import Result
from mwealign.settings.shared import StrPath
from mwealign.space.stored import StoredSpace


@dataclass(frozen=True)
class ExportReport(Result):
    files: dict[str, int]  # how many vectors each has
    dim: int

    def __str__(self) -> str:
        return "\n".join(
            f"{path}: {size:,} vectors of {self.dim} dimensions"
            for path, size in self.files.items()
        )


def export_vectors(
    space: StoredSpace, languages: Sequence[str], output: StrPath, threads: int | None
) -> ExportReport:
    """To a folder, a file for each language; in one file, several are told apart as `en/word`."""
    if not Path(output).is_dir():
        output_format(output, [Format.VECTOR_TEXT])
    if is_stream(output) or format_suffix(output) in (".vec", ".txt"):
        files = {str(output): languages}
    else:
        files = {str(Path(output, f"{language}.vec")): [language] for language in languages}
    for path in files:
        space.check_output(path)
        if path != str(output):
            refuse_foreign_file(path, _is_export, "export")
    sizes = {}
    for path, held in files.items():
        words = [
            f"{language}/{word}" if len(held) > 1 else word
            for language in held
            for word in space.side(language).vocabulary.words
        ]
        matrix = np.concatenate([space.side(language).vectors for language in held])
        if "" in words:  # an earlier space may have it for an invisible token; no reader takes it
            matrix = np.delete(matrix, blank := words.index(""), axis=0)
            del words[blank]
        with open_output(path) as stream:
            write_vec(Vectors(words, matrix), stream, threads)
        sizes[path] = len(words)
    return ExportReport(sizes, matrix.shape[1])


def _is_export(path: Path) -> bool:
    """Whether it starts as ours do: with a unit vector whose numbers are equally precise."""
    with path.open("rb") as stream:
        numbers = [stream.readline(1 << 20) for _ in range(2)][1].split()[1:]
    if not all(re.fullmatch(rb"-?\d\.\d{5,}", number) for number in numbers):
        return False
    precisions = {len(number.lstrip(b"-")) for number in numbers}
    return len(precisions) == 1 and abs(math.hypot(*map(float, numbers)) - 1) < 1e-4
