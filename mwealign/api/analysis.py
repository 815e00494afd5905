"""Studying one language's MWEs through their vectors: a model file, or a language of a space."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from mwealign.api.lookup import load
from mwealign.errors import FileError, UsageError
from mwealign.settings.options import Option, takes_options
from mwealign.settings.shared import (
    OUTPUT,
    AmongOption,
    CountOption,
    EncodingOption,
    ExpressionsOption,
    LabelsOption,
    Paths,
    ShownOption,
    StrPath,
    ThreadsOption,
)
from mwealign.settings.tasks import DiversitySettings

if TYPE_CHECKING:
    from mwealign.analysis.compositionality import Compositionality
    from mwealign.analysis.diversity.systems import DiversityReport
    from mwealign.analysis.neighbors import Neighborhood
    from mwealign.report.plots import PlotReport
    from mwealign.space.side import Side
    from mwealign.translate.space import Space

VectorsOption = Annotated[StrPath, Option("A .bin or .vec file, or a space.", metavar="MODEL")]
ModelLangOption = Annotated[
    str | None, Option("The language; needed for a space.", None, "the model's", metavar="LANG")
]


@takes_options
def neighbors(
    vectors: VectorsOption,
    expressions: ExpressionsOption,
    *,
    lang: ModelLangOption,
    k: CountOption,
    candidates: AmongOption,
    encoding: EncodingOption,
) -> list[Neighborhood]:
    """Show the nearest words and MWEs, by cosine.

    Example:
        >>> (found,) = api.neighbors("out/space", "gold", lang="en")
        >>> "silver" in [neighbor.text for neighbor in found.neighbors]
        True
    """
    from mwealign.analysis.neighbors import neighbors_of
    from mwealign.files.reading import as_texts

    return neighbors_of(_side(vectors, lang, encoding), as_texts(expressions), k, candidates)


@takes_options
def analogy(
    vectors: VectorsOption,
    a: Annotated[str, Option("The first of a pair, such as man.")],
    b: Annotated[str, Option("The second of that pair, such as king.")],
    c: Annotated[str, Option("The first of the pair to complete, such as woman.")],
    *,
    lang: ModelLangOption,
    k: CountOption,
    candidates: AmongOption,
    encoding: EncodingOption,
) -> Neighborhood:
    """A is to B as C is to what?

    Example:
        >>> api.analogy("out/models/en.bin", "son", "daughter", "brother").query
        'son : daughter :: brother : ?'
    """
    from mwealign.analysis.neighbors import analogy_of

    return analogy_of(_side(vectors, lang, encoding), [a, b, c], k, candidates)


@takes_options
def compositionality(
    vectors: VectorsOption,
    expressions: ExpressionsOption | None = None,
    *,
    lang: ModelLangOption,
    encoding: EncodingOption,
) -> list[Compositionality]:
    """Score how near MWEs, by default all, lie to the mean of their words.

    In a space with phrases, any phrase is scored, by the words around it.

    Example:
        >>> list(api.compositionality("out/models/en.bin", ["Holy Spirit"])[0].words)
        ['holy', 'spirit']
    """
    from mwealign.analysis.compositionality import compositionality_of, phrase_compositionality
    from mwealign.files.reading import as_texts

    side = _side(vectors, lang, encoding)
    if lang and Path(vectors).is_dir() and (table := load(vectors).phrase_table(lang)):
        return phrase_compositionality(table, as_texts(expressions or ()))
    if side.weighted:
        cause = "this space has drawn its MWEs toward their words; name the model, or adapt it"
        raise FileError(vectors, cause)
    if not side.vocabulary.is_mwe.any():
        raise FileError(vectors, "the vocabulary has no MWE; was the corpus tokenised?")
    return compositionality_of(side, as_texts(expressions or ()))


@takes_options
def plot(
    vectors: VectorsOption,
    *,
    output: Annotated[StrPath, Option("A .png, .svg or .pdf file.", flags=OUTPUT, metavar="OUT")],
    lang: ModelLangOption,
    expressions: ShownOption,
    labels: LabelsOption,
    encoding: EncodingOption,
) -> PlotReport:
    """Draw words, MWEs and their distances.

    Example:
        >>> api.plot("out/models/en.bin", output="mwes.png")
        plot: mwes.png
    """
    from mwealign.files.guards import check_output
    from mwealign.files.reading import as_texts
    from mwealign.lexicon.sources import lexicon_files, read_labels
    from mwealign.report.plots import write_plot

    check_output(output, [vectors, *lexicon_files(labels)])
    if Path(vectors).is_dir():
        load(vectors).check_output(output)
    side = _side(vectors, lang, encoding)
    categories = side.vocabulary.categories(read_labels(side.vocabulary.speller, labels, encoding))
    return write_plot(output, side, categories, as_texts(expressions or ()))


@takes_options
def diversity(
    corpora: Annotated[Paths, Option("A column for each file.", metavar="CUPT", repeated=True)],
    *,
    vectors: VectorsOption | None = None,
    gold: Annotated[StrPath | None, Option("Measure only true positives.", metavar="CUPT")] = None,
    pooled: Annotated[bool, Option("Take the files as one corpus.")] = False,
    lang: ModelLangOption,
    settings: DiversitySettings,
    encoding: EncodingOption,
    threads: ThreadsOption,
) -> DiversityReport:
    """Measure the variety and balance of annotated MWEs and, given vectors, their disparity.

    Example:
        >>> api.diversity("train.cupt").systems[0].measures["richness"]
        1
    """
    from mwealign.analysis.diversity.systems import diversity_of
    from mwealign.corpus.sources import corpus_files

    if gold and pooled:
        raise UsageError("with gold, each file is a system's annotation, and none can be pooled")
    files, side = corpus_files(corpora), _side(vectors, lang, encoding) if vectors else None
    return diversity_of(files, gold, pooled, side, settings, encoding, threads)


def _side(vectors: StrPath, lang: str | None, encoding: str) -> Side:
    from mwealign.space.importing import import_side, language_of_model
    from mwealign.text.languages import language_code

    if Path(vectors).is_dir():
        space: Space = load(vectors)
        if not lang:
            raise UsageError(
                f"name one of the space's languages: --lang {'|'.join(space.languages)}"
            )
        return space.side(lang)
    return import_side(
        language_code(lang) if lang else language_of_model(vectors), vectors, encoding
    )
