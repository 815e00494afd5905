"""Translating with a stored space."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from mwealign.runtime.errors import FileError, UsageError
from mwealign.runtime.reading import Paths, StrPath, as_list
from mwealign.settings import TRANSLATIONS, Candidates, InduceSettings, Retrieval

if TYPE_CHECKING:
    from mwealign.space.answers import Answer
    from mwealign.space.export import ExportReport
    from mwealign.space.induction import InduceReport
    from mwealign.space.space import Space


def load(space: "StrPath | Space") -> "Space":
    """Open a space; its vectors are memory-mapped, not read."""
    from mwealign.space.space import Space

    return space if isinstance(space, Space) else Space(space)


def translate(
    space: "StrPath | Space",
    expressions: Iterable[str],
    *,
    source: str,
    target: str,
    k: int = TRANSLATIONS,
    candidates: str = Candidates.ALL,
    retrieval: str = Retrieval.BEST,
) -> "list[Answer]":
    """The k best translations of each expression."""
    return load(space).translate_many(
        expressions, source=source, target=target, k=k, candidates=candidates, retrieval=retrieval
    )


def induce(
    space: "StrPath | Space",
    *,
    source: str,
    target: str,
    output: StrPath = "-",
    sources: str | None = None,
    terms: Paths | None = None,
    confidence: float | None = None,
    k: int | None = None,
    candidates: str | None = None,
    encoding: str = "utf-8",
) -> "InduceReport":
    """Write the translations of the vocabulary, or of the lists `terms`, that are sure enough."""
    from mwealign.lexicon.sources import read_sources
    from mwealign.space.induction import induce_lexicon

    settings = InduceSettings.resolve(
        sources=sources, confidence=confidence, k=k, candidates=candidates
    )
    if terms and sources:
        raise UsageError("give either sources or terms")
    space = load(space)
    source, target = space.resolve(source), space.resolve(target)
    space.check_output(output, as_list(terms))
    listed: dict[str, None] = {}
    speller = space.side(source).vocabulary.speller
    for path, entries in read_sources(speller, terms, encoding) if terms else []:
        if not (expressions := [entry.expression for entry in entries if entry.expression]):
            raise FileError(path, "the list holds no term")
        listed |= dict.fromkeys(expressions)
    return induce_lexicon(space, source, target, list(listed) or None, output, settings)


def export(
    space: "StrPath | Space",
    *,
    output: StrPath,
    lang: str | Sequence[str] | None = None,
    threads: int | None = None,
) -> "ExportReport":
    """Write aligned vectors as word2vec text: `output` is a folder, or one .vec file."""
    from mwealign.space.export import export_vectors

    space = load(space)
    wanted = [lang] if isinstance(lang, str) else lang or space.languages
    return export_vectors(space, list(dict.fromkeys(map(space.resolve, wanted))), output, threads)
