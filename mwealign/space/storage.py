"""A space on disk: a JSON manifest, and for each language a folder of words and arrays."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from mwealign.align.projection import Projection
from mwealign.corpus.sidecar import Tokenization
from mwealign.embed.subwords import Hashing, Subwords
from mwealign.errors import FileError
from mwealign.files.guards import refuse_foreign_files
from mwealign.files.records import conforming, read_record, write_record
from mwealign.kernels.arrays import Bytes
from mwealign.search.index import Index
from mwealign.settings.shared import StrPath
from mwealign.space.direction import Direction, Reranker
from mwealign.space.integrity import SpaceFiles, folder_checksums
from mwealign.space.phrase_storage import FILE_PATTERN
from mwealign.space.rounded import read_rounded, save_rounded
from mwealign.space.side import Closeness, Side
from mwealign.space.structure import MAX_PARTS, Structure
from mwealign.space.vocabulary import Vocabulary
from mwealign.version import __version__

SPACE_FORMAT = 4
SPACE, BASELINE = "space", "baseline"  # their folders in a run's
MANIFEST = "manifest.json"
_KIND = "mwealign space"
_ARRAYS = r"(vectors|subword_rows)(\.checksums|\.scales)?|subword_buckets|mapping(_offset)?"


def refuse_foreign_folder(path: StrPath) -> None:
    """Refuse a folder that holds anything but a space, be that whole or damaged."""
    try:
        languages = read_manifest(Path(path))["languages"]
    except FileError:
        sides = (file.parent for file in Path(path).glob("*/mapping.npy"))
        languages = [s.name for s in sides if (s / "language.json").exists() and len(s.name) <= 3]
    codes = "|".join(map(re.escape, languages))
    arrays = rf"{_ARRAYS}|is_mwe|counts|parts|inflected|(hubness|best|index)_({codes})"
    own = rf"manifest\.json|({codes})(/language\.json|/({arrays})\.npy|/({FILE_PATTERN}))?"
    refuse_foreign_files(path, own if languages else "", "a space")


def write_manifest(folder: Path, languages: list[str], **details: Any) -> None:
    manifest = {
        "kind": _KIND,
        "format": SPACE_FORMAT,
        "mwealign": __version__,
        "languages": languages,
    }
    details = {name: value for name, value in details.items() if name not in ("checksum", "files")}
    write_record(
        folder / MANIFEST, manifest | details | manifest | {"files": folder_checksums(folder)}, 1
    )


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        cause = f"not a space: it has no {MANIFEST}" if folder.exists() else "no such space"
        if (folder / "space" / MANIFEST).is_file():
            cause += f"; try {folder / 'space'}"
        raise FileError(folder, cause)
    with read_record(folder / MANIFEST, SPACE_FORMAT, checksummed_from=3) as manifest:
        if manifest["kind"] != _KIND or not "".join(manifest["languages"]):
            raise ValueError("it does not describe a space")
        for reranker in manifest.get("rerankers", {}).values():
            conforming(Reranker(**reranker))
        return manifest


def write_subwords(folder: Path, language: str, subwords: Subwords) -> Subwords:
    """Store the rows and return them memory-mapped, so that they need not be held meanwhile."""
    _save(folder / language, subword_buckets=subwords.buckets)
    save_rounded(folder / language / "subword_rows.npy", subwords.rows, np.int8)
    return _read_subwords(SpaceFiles(folder), language, subwords.hashing)


def write_side(folder: Path, side: Side) -> None:
    """Store all of a side but its subword rows."""
    vocabulary = side.vocabulary
    folder /= vocabulary.tokenization.language
    _save(
        folder,
        mapping=side.mapping.matrix,
        mapping_offset=side.mapping.offset,
        is_mwe=vocabulary.is_mwe,
        counts=vocabulary.counts,
        **(vars(side.structure) if side.structure else {}),
    )
    save_rounded(folder / "vectors.npy", side.matrix, np.int16)
    record = {
        "format": SPACE_FORMAT,
        "tokenization": asdict(vocabulary.tokenization),
        "hashing": side.subwords and _hashing_record(side.subwords.hashing),
        "weighted": side.weighted,
        "structured": side.structure is not None,
        "seed_words": side.seed_words,
        "words": vocabulary.words,
    }
    (folder / "language.json").write_text(json.dumps(record, ensure_ascii=False), encoding="utf-8")


def _hashing_record(hashing: Hashing) -> dict[str, Any]:
    return {name: value for name, value in asdict(hashing).items() if value != "utf-8"}


def read_side(files: SpaceFiles, language: str) -> Side:
    def array(name: str, kind: type, *shape: int | None) -> np.ndarray:
        return files.array(f"{language}/{name}.npy", kind, shape)

    with files.record(f"{language}/language.json", SPACE_FORMAT) as record:
        tokenization = Tokenization.from_record(record["tokenization"])
        words, seed_words = (conforming(record[key], list[str]) for key in ("words", "seed_words"))
        hashing = conforming(Hashing(**record["hashing"])) if record["hashing"] else None
    size = len(words)
    is_mwe, counts = array("is_mwe", np.bool_, size), array("counts", np.integer, size)
    vectors = read_rounded(files, f"{language}/vectors.npy", (size, None))
    mapping = Projection.linear(array("mapping", np.floating, None, vectors.shape[1]))
    if record["format"] > 1:
        mapping = replace(mapping, offset=array("mapping_offset", np.floating, vectors.shape[1]))
    structure = None
    if record.get("structured"):
        parts = array("parts", np.integer, size, MAX_PARTS)
        structure = Structure(parts, array("inflected", np.bool_, size))
    return Side(
        Vocabulary(tokenization, words, is_mwe, counts),
        vectors,
        mapping,
        _read_subwords(files, language, hashing, len(mapping.matrix)) if hashing else None,
        seed_words,
        record.get("weighted", False),
        structure,
    )


def write_closeness(
    folder: Path, language: str, other: str, closeness: Closeness, index: Bytes | None
) -> None:
    arrays = (vars(closeness) | {"index": index}).items()
    _save(
        folder / language, **{f"{name}_{other}": each for name, each in arrays if each is not None}
    )


def read_closeness(files: SpaceFiles, side: Side, other: str, reranked: bool) -> Closeness:
    def array(name: str) -> np.ndarray:
        language = side.vocabulary.tokenization.language
        return files.array(f"{language}/{name}_{other}.npy", np.floating, (len(side.matrix),))

    return Closeness(array("hubness"), array("best") if reranked else None)


def read_direction(
    files: SpaceFiles, manifest: dict[str, Any], sides: Mapping[str, Side], source: str, target: str
) -> Direction:
    record = manifest.get("rerankers", {}).get(f"{source}-{target}")
    ours = read_closeness(files, sides[source], target, bool(record))
    theirs, index = read_closeness(files, sides[target], source, bool(record)), None
    if (files.folder / (name := f"{target}/index_{source}.npy")).exists():
        stored = files.array(name, np.uint8, (None,))
        index = Index(files.folder / name, stored, sides[target].matrix, theirs.hubness)
    reranker = Reranker(**record) if record else None
    return Direction((sides[source], sides[target]), (ours, theirs), reranker, index)


def _read_subwords(
    files: SpaceFiles, language: str, hashing: Hashing, dim: int | None = None
) -> Subwords:
    buckets = files.array(f"{language}/subword_buckets.npy", np.integer, (None,))
    rows = read_rounded(files, f"{language}/subword_rows.npy", (len(buckets), dim))
    return Subwords(hashing, buckets, rows)


def _save(folder: Path, **arrays: np.ndarray) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array, allow_pickle=False)
