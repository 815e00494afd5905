"""A phrase table on disk, among the files of its language."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from mwealign.files.records import write_record
from mwealign.kernels.arrays import Bytes, Rows
from mwealign.search.index import Index
from mwealign.space.direction import PhraseDirection
from mwealign.space.integrity import SpaceFiles, save_matrix
from mwealign.space.lines import CompressedLines
from mwealign.space.phrases import DomainShifts, Encoded, EntryFacts, PhraseTable, WordFacts
from mwealign.space.side import Closeness, Side

FILE_PATTERN = r"phrases\.json|phrases\.[a-z_]+(\.checksums)?\.npy"

_FORMAT = 3
_LINES = "spellings", "sentences"


def write_phrase_table(folder: Path, table: PhraseTable) -> None:
    folder /= table.tokenization.language
    arrays: dict[str, Any] = {"new_vectors": table.new_vectors, "basis": table.basis}
    for part in ("word", "entry", *_LINES):
        arrays |= {f"{part}_{name}": each for name, each in vars(getattr(table, part)).items()}
    if table.encoded:
        arrays |= {"encoded_entries": table.encoded.entries, "encoded_codes": table.encoded.codes}
    for name, array in arrays.items():
        is_large = array.ndim == 2 and name.startswith(("entry", "encoded", *_LINES))
        (save_matrix if is_large else np.save)(folder / f"phrases.{name}.npy", array)
    record = {"format": _FORMAT, "tokens": table.tokens, "new_words": table.new_words}
    record["encoder"] = table.encoded.encoder if table.encoded else None
    write_record(folder / "phrases.json", record)


def write_domain_shifts(folder: Path, language: str, shifts: DomainShifts) -> None:
    np.save(folder / language / "phrases.shift_places.npy", shifts.places)
    save_matrix(folder / language / "phrases.shift_vectors.npy", shifts.vectors[:])


def read_phrase_table(files: SpaceFiles, side: Side) -> PhraseTable:
    language = side.vocabulary.tokenization.language

    def array(name: str, dimensions: int = 1) -> np.ndarray:
        return files.array(f"{language}/phrases.{name}.npy", np.generic, (None,) * dimensions)

    def matrix(name: str) -> Rows:
        return files.matrix(f"{language}/phrases.{name}.npy", (None, None), np.generic)

    with files.record(f"{language}/phrases.json", _FORMAT) as record:
        tokens, new_words = record["tokens"], record["new_words"]
        encoder = record.get("encoder")
    word = WordFacts(
        *(array(f"word_{f.name}", 1 + (f.name == "halves")) for f in fields(WordFacts))
    )
    entry = EntryFacts(
        array("entry_keys"),
        array("entry_counts"),
        array("entry_rows"),
        *(matrix(f"entry_{field.name}") for field in fields(EntryFacts)[3:]),
    )
    spellings, sentences = (
        CompressedLines(matrix(f"{n}_data"), array(f"{n}_offsets")) for n in _LINES
    )
    encoded = (
        Encoded(encoder, array("encoded_entries"), matrix("encoded_codes")) if encoder else None
    )
    shifts = None
    if files.has(f"{language}/phrases.shift_places.npy"):
        shifts = DomainShifts(array("shift_places"), matrix("shift_vectors"))
    return PhraseTable(
        *(side, tokens, new_words, array("new_vectors", 2), array("basis", 2)),
        *(word, entry, spellings, sentences),
        encoded=encoded,
        shifts=shifts,
    )


def write_phrase_closeness(
    folder: Path, language: str, other: str, closeness: Closeness, index: Bytes | None
) -> None:
    for name, array in (vars(closeness) | {"index": index}).items():
        if array is not None:
            np.save(folder / language / f"phrases.{name}_{other}.npy", array)


def read_phrase_direction(
    files: SpaceFiles, tables: Mapping[str, PhraseTable], source: str, target: str, ranked: bool
) -> PhraseDirection:
    def closeness(own: str, other: str) -> Closeness:
        names = (f"{own}/phrases.{name}_{other}.npy" for name in ("hubness", "best"))
        return Closeness(*(files.array(name, np.float32, (None,)) for name in names))

    both, index = (closeness(source, target), closeness(target, source)), None
    if (files.folder / (name := f"{target}/phrases.index_{source}.npy")).exists():
        stored = files.array(name, np.uint8, (None,))
        index = Index(files.folder / name, stored, tables[target].vectors, both[1].hubness)
    return PhraseDirection((tables[source], tables[target]), both, index, ranked)
