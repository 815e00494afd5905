"""The JSON file beside a corpus or a model that says how its tokens were made."""

import hashlib
from collections import Counter
from collections.abc import Buffer, Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Any, Self

from mwealign.errors import FileError
from mwealign.files.checksums import file_checksum
from mwealign.files.reading import is_stream
from mwealign.files.records import conforming, read_record, write_record
from mwealign.files.writing import SIDECAR_SUFFIX, VIEWS_SUFFIX
from mwealign.parallel.progress import log
from mwealign.settings.choices import Form, Segmenter
from mwealign.settings.shared import StrPath
from mwealign.text.spelling import REVISION, Speller

SIDECAR_FORMAT = 2


def stored_name(segmenter: Segmenter, revision: int = REVISION) -> str:
    return f"{segmenter}-{revision}"


_SPELLERS = {stored_name(*each): each for each in product(Segmenter, range(1, REVISION + 1))}


@dataclass(frozen=True)
class Tokenization:
    """All that is needed to spell a query as the corpus would have spelled it."""

    language: str
    form: Form = Form.CITATION
    lemmas: bool = True
    segmenter: str = stored_name(Segmenter.RULES)
    lexicon: dict[str, str] = field(default_factory=dict)  # each entry's part of speech, or ""
    variants: dict[str, str] = field(default_factory=dict)  # other spellings, and their entries

    def speller(self) -> Speller:
        return Speller(self.language, *_SPELLERS[self.segmenter])

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        if record["segmenter"] not in _SPELLERS:
            raise ValueError(f"unknown segmenter {record['segmenter']}; upgrade mwealign")
        given = {name: record[name] for name in ("language", "lemmas", "segmenter", "lexicon")}
        return conforming(
            cls(form=Form(record["form"]), variants=record.get("variants", {}), **given)
        )


@dataclass(frozen=True)
class Sidecar:
    """What is recorded beside a tokenised corpus or a model."""

    tokenization: Tokenization | None = None  # None: the text was tokenised elsewhere
    mwes: dict[str, int] = field(default_factory=dict)  # each merged token's count
    tokens: int = 0
    training: dict[str, Any] | None = None
    counts: list[int] | None = None  # of a model's words, in its order
    views: str | None = None  # the checksum of a model's further views, if it has any


def write_sidecar(path: StrPath, sidecar: Sidecar, tokenization: Buffer | None = None) -> None:
    """Write it beside `path`. A `tokenization` that is already JSON stands for its own."""
    if is_stream(path):
        return
    record = {"format": SIDECAR_FORMAT, "describes": file_checksum(path), **vars(sidecar)}
    write_record(
        sidecar_path(path), record | {"tokenization": tokenization or sidecar.tokenization}
    )


def model_sidecar(model: StrPath) -> Sidecar:
    """The model's sidecar; an empty one for vectors from elsewhere."""

    def refuse(model: StrPath) -> None:
        cause = f"it describes another {Path(model).name}; train again, or delete it and any views"
        raise FileError(sidecar_path(model), cause)

    sidecar = _read(model, on_change=refuse)
    if sidecar is None and views_path(model).exists():
        cause = f"missing; keep it beside {Path(model).name}, or delete {views_path(model).name}"
        raise FileError(sidecar_path(model), cause)
    return sidecar or Sidecar()


def _warn_of_change(corpus: StrPath) -> None:
    log.warning("%s has changed since its sidecar was written; ignoring the sidecar", corpus)


def _read(path: StrPath, on_change: Callable[[StrPath], None]) -> Sidecar | None:
    if is_stream(path) or not sidecar_path(path).is_file():
        return None
    with read_record(sidecar_path(path), SIDECAR_FORMAT, checksummed_from=2) as record:
        if not has_checksum(path, record["describes"]):
            on_change(path)
            return None
        tokenization = record["tokenization"] and Tokenization.from_record(record["tokenization"])
        names = ("mwes", "tokens", "training", "counts")
        given = {name: record[name] for name in names}
        return conforming(Sidecar(tokenization, views=record.get("views"), **given))


def combined_sidecar(files: Sequence[StrPath]) -> Sidecar:
    """One sidecar for the parts of a corpus, which must have been tokenised alike."""
    combined: Tokenization | None = None
    mwes: Counter[str] = Counter()
    for path in files:
        sidecar = _read(path, on_change=_warn_of_change)
        if sidecar is None or (part := sidecar.tokenization) is None:
            continue
        combined = combined or part
        if _manner(part) != _manner(combined):
            cause = f"tokenised as {_manner(part)}, but an earlier file as {_manner(combined)}"
            raise FileError(path, cause)
        lexicon, variants = combined.lexicon | part.lexicon, combined.variants | part.variants
        combined = replace(combined, lexicon=lexicon, variants=variants)
        mwes.update(sidecar.mwes)
    return Sidecar(combined, dict(mwes))


def _manner(tokenization: Tokenization) -> str:
    return f"{tokenization.language} in the {tokenization.form} form by {tokenization.segmenter}"


def sidecar_path(path: StrPath) -> Path:
    return Path(f"{path}{SIDECAR_SUFFIX}")


def views_path(model: StrPath) -> Path:
    return Path(f"{model}{VIEWS_SUFFIX}")


def has_checksum(path: StrPath, checksum: str) -> bool:
    """Whether the file matches. Format 1 stored `size:digest`, the SHA-256 of its first MB."""
    if ":" not in checksum:
        return checksum == file_checksum(path)
    with Path(path).open("rb") as stream:
        start = hashlib.sha256(stream.read(1 << 20)).hexdigest()
    return checksum == f"{Path(path).stat().st_size}:{start}"
