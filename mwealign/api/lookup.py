"""Translating with a stored space."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from mwealign.api.arguments import SpaceOption
from mwealign.errors import UsageError
from mwealign.files.formats import output_format
from mwealign.settings.options import Option, takes_options
from mwealign.settings.shared import (
    OUTPUT,
    DeviceOption,
    EncodingOption,
    ExpressionsOption,
    Paths,
    SourceOption,
    StrPath,
    TargetOption,
    ThreadsOption,
)
from mwealign.settings.tasks import InduceSettings, RankSettings

if TYPE_CHECKING:
    from mwealign.space.export import ExportReport
    from mwealign.translate.answers import Answer
    from mwealign.translate.induction import InduceReport
    from mwealign.translate.space import Space


@takes_options
def load(space: SpaceOption, device: DeviceOption) -> Space:
    """Open a space. Its vectors are memory-mapped, not read.

    Example:
        >>> mwealign.load("out/space").languages
        ['en', 'es']
    """
    from mwealign.translate.space import Space

    if not isinstance(space, Space):
        return Space(space, device)
    return space if device in (None, space.device) else Space(space.path, device)


@takes_options
def translate(
    space: SpaceOption,
    expressions: ExpressionsOption,
    *,
    source: SourceOption,
    target: TargetOption,
    settings: RankSettings,
    device: DeviceOption,
) -> list[Answer]:
    """Translate words and MWEs.

    Example:
        >>> answers = api.translate("out/space", ["king", "gold"], source="en", target="es")
        >>> [answer[0].text for answer in answers]
        ['rey', 'oro']
    """
    from mwealign.files.reading import as_texts

    return load(space, device).answers(as_texts(expressions), source, target, settings)


@takes_options
def induce(
    space: SpaceOption,
    *,
    source: SourceOption,
    target: TargetOption,
    output: Annotated[
        StrPath,
        Option("A .tsv, .csv, .xlsx, .tbx, .json or .jsonl file.", flags=OUTPUT, metavar="OUT"),
    ] = "-",
    terms: Annotated[
        Paths | None, Option("Translate this term list instead.", metavar="SOURCE", repeated=True)
    ] = None,
    settings: InduceSettings,
    encoding: EncodingOption,
    device: DeviceOption,
) -> InduceReport:
    """Write a bilingual lexicon of the sure translations.

    Example:
        >>> terms = mwealign.Texts(["king", "gold"])
        >>> api.induce("out/space", source="en", target="es", terms=terms, output="terms.csv", k=1)
        2 pairs, for 2 of 2 sources
    """
    from mwealign.dictionary.export import PAIR_OUTPUTS
    from mwealign.lexicon.sources import lexicon_files, read_terms
    from mwealign.translate.induction import induce_lexicon

    output_format(output, PAIR_OUTPUTS)
    if terms and settings.sources:
        raise UsageError("give either sources or terms")
    space = load(space, device)
    source, target = space.resolve(source), space.resolve(target)
    space.check_output(output, lexicon_files(terms))
    speller = space.side(source).vocabulary.speller
    listed = read_terms(speller, terms, encoding) if terms else None
    return induce_lexicon(space, source, target, listed, output, settings)


@takes_options
def export(
    space: SpaceOption,
    *,
    output: Annotated[
        StrPath, Option("A folder for LANG.vec files, or one .vec.", flags=OUTPUT, metavar="OUT")
    ],
    lang: Annotated[
        str | Sequence[str] | None,
        Option("The languages to write.", unset="all", metavar="LANG", repeated=True),
    ] = None,
    threads: ThreadsOption,
) -> ExportReport:
    """Write the aligned vectors as word2vec text.

    Example:
        >>> list(api.export("out/space", output="vectors").files)
        ['vectors/en.vec', 'vectors/es.vec']
    """
    from mwealign.files.reading import as_texts
    from mwealign.space.export import export_vectors

    space = load(space)
    wanted = as_texts(lang or space.languages)
    return export_vectors(space, list(dict.fromkeys(map(space.resolve, wanted))), output, threads)
