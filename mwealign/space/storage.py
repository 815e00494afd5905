"""A space on disk: a JSON manifest, and for each language a folder of words and arrays."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from mwealign.align.projection import Projection
from mwealign.embed.subwords import Hashing, Subwords
from mwealign.runtime.arrays import Bytes
from mwealign.runtime.errors import FileError
from mwealign.runtime.reading import StrPath
from mwealign.runtime.records import read_record
from mwealign.runtime.writing import refuse_foreign_files
from mwealign.search.index import Index
from mwealign.space.direction import Direction
from mwealign.space.reranker import Reranker
from mwealign.space.side import Closeness, Side
from mwealign.space.structure import Structure
from mwealign.space.vocabulary import Vocabulary
from mwealign.text.sidecar import Tokenization
from mwealign.version import __version__

SPACE_FORMAT = 2
SPACE, BASELINE = "space", "baseline"  # their folders in a run's
MANIFEST = "manifest.json"
_KIND = "mwealign space"


def refuse_foreign_folder(path: StrPath) -> None:
    is_space = Path(path, MANIFEST).is_file()
    own = [MANIFEST, *read_manifest(Path(path))["languages"]] if is_space else []
    refuse_foreign_files(path, own, "a space")


def write_manifest(folder: Path, languages: list[str], **details: Any) -> None:
    manifest = {
        "kind": _KIND,
        "format": SPACE_FORMAT,
        "mwealign": __version__,
        "languages": languages,
    }
    (folder / MANIFEST).write_text(json.dumps(manifest | details, indent=1), encoding="utf-8")


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        cause = f"not a space: it has no {MANIFEST}" if folder.exists() else "no such space"
        if (folder / "space" / MANIFEST).is_file():
            cause += f"; try {folder / 'space'}"
        raise FileError(folder, cause)
    with read_record(folder / MANIFEST, SPACE_FORMAT) as manifest:
        if manifest["kind"] != _KIND or not manifest["languages"]:
            raise ValueError("it does not describe a space")
        return manifest


def write_subwords(folder: Path, language: str, subwords: Subwords) -> Subwords:
    """Store the rows and return them memory-mapped, so that they need not be held meanwhile."""
    _save(folder / language, subword_buckets=subwords.buckets, subword_rows=subwords.rows)
    return _read_subwords(folder / language, subwords.hashing)


def write_side(folder: Path, side: Side) -> None:
    """Store all of a side but its subword rows."""
    vocabulary = side.vocabulary
    folder /= vocabulary.tokenization.language
    _save(
        folder,
        vectors=side.vectors,
        mapping=side.mapping.matrix,
        mapping_offset=side.mapping.offset,
        is_mwe=vocabulary.is_mwe,
        counts=vocabulary.counts,
        **(vars(side.structure) if side.structure else {}),
    )
    record = {
        "format": SPACE_FORMAT,
        "tokenization": asdict(vocabulary.tokenization),
        "hashing": side.subwords and asdict(side.subwords.hashing),
        "weighted": side.weighted,
        "structured": side.structure is not None,
        "seed_words": side.seed_words,
        "words": vocabulary.words,
    }
    (folder / "language.json").write_text(json.dumps(record, ensure_ascii=False), encoding="utf-8")


def read_side(folder: Path, language: str) -> Side:
    folder /= language
    with read_record(folder / "language.json", SPACE_FORMAT) as record:
        tokenization = Tokenization.from_record(record["tokenization"])
        words, seed_words, hashing = record["words"], record["seed_words"], record["hashing"]
    vocabulary = Vocabulary(tokenization, words, _load(folder, "is_mwe"), _load(folder, "counts"))
    subwords = _read_subwords(folder, Hashing(**hashing)) if hashing else None
    mapping = Projection.linear(_load(folder, "mapping"))
    if record["format"] > 1:
        mapping = replace(mapping, offset=_load(folder, "mapping_offset"))
    side = Side(vocabulary, _load(folder, "vectors"), mapping, subwords, seed_words)
    if record.get("structured"):
        side = replace(
            side, structure=Structure(_load(folder, "parts"), _load(folder, "inflected"))
        )
    return replace(side, weighted=record.get("weighted", False))


def write_closeness(
    folder: Path, language: str, other: str, closeness: Closeness, index: Bytes | None
) -> None:
    arrays = vars(closeness) | ({} if index is None else {"index": index})
    _save(folder / language, **{f"{name}_{other}": array for name, array in arrays.items()})


def read_direction(
    folder: Path, manifest: dict[str, Any], sides: Mapping[str, Side], source: str, target: str
) -> Direction:
    record = manifest.get("rerankers", {}).get(f"{source}-{target}")

    def closeness(language: str, other: str) -> Closeness:
        best = _load(folder / language, f"best_{other}") if record else None
        return Closeness(_load(folder / language, f"hubness_{other}"), best)

    both, index = (closeness(source, target), closeness(target, source)), None
    if (path := folder / target / f"index_{source}.npy").exists():
        index = Index(path, _load(path.parent, path.stem), sides[target].vectors, both[1].hubness)
    reranker = Reranker(**record) if record else None
    return Direction((sides[source], sides[target]), both, reranker, index)


def _read_subwords(folder: Path, hashing: Hashing) -> Subwords:
    return Subwords(hashing, _load(folder, "subword_buckets"), _load(folder, "subword_rows"))


def _save(folder: Path, **arrays: np.ndarray) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array, allow_pickle=False)


def _load(folder: Path, name: str) -> np.ndarray:
    path = folder / f"{name}.npy"
    try:
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
    except (OSError, ValueError, EOFError) as error:
        raise FileError(path, f"the space is damaged: {error}") from error
