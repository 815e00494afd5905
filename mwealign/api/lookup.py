"""Translating with a stored space."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from mwealign.runtime.devices import CPU
from mwealign.runtime.errors import FileError, UsageError
from mwealign.runtime.reading import Paths, StrPath, as_list, as_texts
from mwealign.settings import TRANSLATIONS, Candidates, InduceSettings, Retrieval

if TYPE_CHECKING:
    from mwealign.space.answers import Answer
    from mwealign.space.export import ExportReport
    from mwealign.space.induction import InduceReport
    from mwealign.space.space import Space


def load(space: StrPath | Space, device: str | None = None) -> Space:
    """Open a space; its vectors are memory-mapped, not read. Exact searches run on `device`."""
    from mwealign.space.space import Space

    if not isinstance(space, Space):
        return Space(space, device or CPU)
    return space if device in (None, space.device) else Space(space.path, device or CPU)


def translate(
    space: StrPath | Space,
    expressions: Iterable[str],
    *,
    source: str,
    target: str,
    k: int = TRANSLATIONS,
    candidates: str = Candidates.ALL,
    retrieval: str = Retrieval.BEST,
    exact: bool = False,
    device: str | None = None,
) -> list[Answer]:
    """The k best translations of each expression."""
    return load(space, device).translate_many(
        expressions,
        source=source,
        target=target,
        k=k,
        candidates=candidates,
        retrieval=retrieval,
        exact=exact,
    )


def induce(
    space: StrPath | Space,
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
    device: str | None = None,
) -> InduceReport:
    """Write the translations of the vocabulary, or of the lists `terms`, that are sure enough."""
    from mwealign.lexicon.sources import read_sources
    from mwealign.space.induction import induce_lexicon

    settings = InduceSettings.resolve(
        sources=sources, confidence=confidence, k=k, candidates=candidates
    )
    if terms and sources:
        raise UsageError("give either sources or terms")
    space = load(space, device)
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
    space: StrPath | Space,
    *,
    output: StrPath,
    lang: str | Sequence[str] | None = None,
    threads: int | None = None,
) -> ExportReport:
    """Write aligned vectors as word2vec text: `output` is a folder, or one .vec file."""
    from mwealign.space.export import export_vectors

    space = load(space)
    wanted = as_texts(lang or space.languages)
    return export_vectors(space, list(dict.fromkeys(map(space.resolve, wanted))), output, threads)
