"""Studying one language's MWEs through their vectors: a model file, or a language of a space."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mwealign.api.lookup import load
from mwealign.runtime.errors import FileError, UsageError
from mwealign.runtime.guards import check_output
from mwealign.runtime.reading import Paths, StrPath, as_list, as_texts
from mwealign.settings import TRANSLATIONS, DiversitySettings, Sources, choice, require_range

if TYPE_CHECKING:
    from mwealign.diversity.systems import DiversityReport
    from mwealign.report.plots import PlotReport
    from mwealign.space.exploring import Compositionality, Neighborhood
    from mwealign.space.side import Side


def neighbors(
    vectors: StrPath,
    expressions: Iterable[str],
    *,
    lang: str | None = None,
    k: int = TRANSLATIONS,
    candidates: str = Sources.ALL,
    encoding: str = "utf-8",
) -> list[Neighborhood]:
    """The k nearest entries to each expression, by cosine."""
    from mwealign.space.exploring import neighbors_of

    require_range("k", k, 1)
    among = choice(Sources, candidates)
    return neighbors_of(_side(vectors, lang, encoding), as_texts(expressions), k, among)


def analogy(
    vectors: StrPath,
    a: str,
    b: str,
    c: str,
    *,
    lang: str | None = None,
    k: int = TRANSLATIONS,
    candidates: str = Sources.ALL,
    encoding: str = "utf-8",
) -> Neighborhood:
    """What is to `c` as `b` is to `a`."""
    from mwealign.space.exploring import analogy_of

    require_range("k", k, 1)
    return analogy_of(_side(vectors, lang, encoding), [a, b, c], k, choice(Sources, candidates))


def compositionality(
    vectors: StrPath,
    expressions: Iterable[str] | None = None,
    *,
    lang: str | None = None,
    encoding: str = "utf-8",
) -> list[Compositionality]:
    """How near each MWE, by default every one, lies to the mean of its words."""
    from mwealign.space.exploring import compositionality_of

    side = _side(vectors, lang, encoding)
    if side.weighted:
        raise FileError(vectors, "this space has drawn its MWEs toward their words; name the model")
    if not side.vocabulary.is_mwe.any():
        raise FileError(vectors, "the vocabulary has no MWE; was the corpus tokenised?")
    return compositionality_of(side, as_texts(expressions or ()))


def plot(
    vectors: StrPath,
    *,
    output: StrPath,
    lang: str | None = None,
    expressions: Iterable[str] | None = None,
    labels: Paths | None = None,
    encoding: str = "utf-8",
) -> PlotReport:
    """Draw words, MWEs and their constituents. `labels` are lexicons with the MWEs' categories."""
    from mwealign.lexicon.sources import read_labels
    from mwealign.report.plots import write_plot

    check_output(output, [vectors, *as_list(labels)])
    if Path(vectors).is_dir():
        load(vectors).check_output(output)
    side = _side(vectors, lang, encoding)
    categories = side.vocabulary.categories(read_labels(side.vocabulary.speller, labels, encoding))
    return write_plot(output, side, categories, as_texts(expressions or ()))


def diversity(
    corpora: Paths,
    *,
    vectors: StrPath | None = None,
    gold: StrPath | None = None,
    pooled: bool = False,
    lang: str | None = None,
    orders: Sequence[float] | None = None,
    exponents: Sequence[tuple[float, float]] | None = None,
    encoding: str = "utf-8",
    threads: int | None = None,
) -> DiversityReport:
    """Measure the MWEs of each CUPT file, or of all if `pooled`; given `gold`, the right ones."""
    from mwealign.diversity.systems import diversity_of
    from mwealign.text.corpus import corpus_files

    if gold and pooled:
        raise UsageError("with gold, each file is a system's annotation, and none can be pooled")
    settings = DiversitySettings.resolve(orders=orders or None, exponents=exponents or None)
    files, side = corpus_files(corpora), _side(vectors, lang, encoding) if vectors else None
    return diversity_of(files, gold, pooled, side, settings, encoding, threads)


def _side(vectors: StrPath, lang: str | None, encoding: str) -> Side:
    from mwealign.space.importing import import_side, language_of_model
    from mwealign.text.languages import language_code

    if Path(vectors).is_dir():
        space = load(vectors)
        if not lang:
            raise UsageError(
                f"name one of the space's languages: --lang {'|'.join(space.languages)}"
            )
        return space.side(lang)
    return import_side(
        language_code(lang) if lang else language_of_model(vectors), vectors, encoding
    )
