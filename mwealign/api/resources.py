"""Lexicons and dictionaries: reading, building, discovering and fetching them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated

from mwealign.api.arguments import by_language, segmenter_for
from mwealign.errors import MwealignError, UsageError
from mwealign.files.formats import output_format
from mwealign.settings.choices import Kind
from mwealign.settings.options import Option, takes_options
from mwealign.settings.shared import (
    OUTPUT,
    EncodingOption,
    LangOption,
    LexiconOption,
    Paths,
    SegmenterOption,
    SourceOption,
    StrPath,
    TargetOption,
)
from mwealign.text.languages import language_code

if TYPE_CHECKING:
    from mwealign.dictionary.downloads import Download
    from mwealign.dictionary.writing import DictionaryReport
    from mwealign.lexicon.export import LexiconReport

LexiconOutputOption = Annotated[
    StrPath | None,
    Option(
        "A .tsv, .csv, .xlsx, .tbx, .txt, .json, .jsonl or .xml file.",
        None,
        flags=OUTPUT,
        metavar="OUT",
    ),
]


@takes_options
def lexicon(
    sources: LexiconOption,
    *,
    lang: LangOption,
    output: LexiconOutputOption,
    segmenter: SegmenterOption,
    encoding: EncodingOption,
) -> LexiconReport:
    """Merge MWE lists, wordnets and annotated corpora into one lexicon.

    Example:
        >>> (entry,) = api.lexicon(mwealign.Texts(["wind farm", "Wind-Farm"]), lang="en").entries
        >>> entry.expression, entry.variants
        ('wind farm', ('wind-farm',))
    """
    from mwealign.files.guards import check_output
    from mwealign.lexicon.export import LEXICON_OUTPUTS, LexiconReport, write_lexicon
    from mwealign.lexicon.sources import lexicon_files, load_lexicon
    from mwealign.text.spelling import Speller

    if output is not None:
        check_output(output, lexicon_files(sources))
        output_format(output, LEXICON_OUTPUTS)
    speller = Speller(language_code(lang), segmenter)
    entries = [entry for _, entry in sorted(load_lexicon(speller, sources, encoding).items())]
    if output is not None:
        write_lexicon(output, entries, speller)
    return LexiconReport.of(speller.language, entries)


@takes_options
def dictionary(
    *,
    source: SourceOption,
    target: TargetOption,
    output: Annotated[
        StrPath | None,
        Option("Labels and splits are written beside it.", flags=OUTPUT, metavar="OUT"),
    ] = None,
    kind: Annotated[Kind, Option("MWEs as sources, or single words only.")] = Kind.MWE,
    wordnet: Annotated[
        Paths | None,
        Option("A table, WN-LMF file or wn:ID.", unset="bundled", metavar="SOURCE", repeated=True),
    ] = None,
    disjoint: Annotated[
        bool, Option("Take no word from a synset with an MWE, as for a seed.")
    ] = False,
    vectors: Annotated[
        Mapping[str, StrPath] | None,
        Option("Keep only what these models cover.", metavar="LANG=MODEL", by_language=True),
    ] = None,
    split: Annotated[
        Sequence[float] | None,
        Option("Shares of the sources, as 80,10,10.", metavar="TRAIN,DEV,TEST", numbers=True),
    ] = None,
    seed: Annotated[int, Option("Random seed of the split.")] = 0,
    segmenter: SegmenterOption,
    encoding: EncodingOption,
) -> DictionaryReport:
    """Build a benchmark dictionary for two languages from wordnets.

    Example:
        >>> pairs = api.dictionary(source="en", target="de").pairs
        >>> "aufgeben" in [pair.target for pair in pairs if pair.source == "give_up"]
        True
    """
    from mwealign.dictionary import pairing, splits
    from mwealign.dictionary.writing import DictionaryFiles, DictionaryReport
    from mwealign.files.reading import as_list
    from mwealign.text.spelling import Speller

    models = by_language(vectors)
    languages = source, target = language_code(source), language_code(target)
    if source == target:
        raise UsageError(f"the source and the target are both {source}")
    if strays := models.keys() - set(languages):
        raise UsageError(f"there are vectors for {min(strays)}, which is neither language")
    shares = splits.split_shares(split)
    files = None if output is None else DictionaryFiles(output, list(shares), languages)
    wordnets = [pairing.without_language(given)[1] for given in as_list(wordnet)]
    outdated = files.check([*wordnets, *models.values()]) if files else []

    left, right = (Speller(each, segmenter_for(each, segmenter, languages)) for each in languages)
    lefts, rights = pairing.gather_senses(as_list(wordnet), languages, encoding)
    links = pairing.link_senses(lefts, rights, left, right, kind, disjoint)
    if not links:
        raise MwealignError(f"the wordnets of {source} and {target} share no synset of kind {kind}")
    for language, model in models.items():
        from mwealign.space.importing import covered_links

        links = covered_links(links, language, language == source, model, encoding)
    if shares:
        splits.assign_splits(links, shares, seed)
    if files:
        files.write(links, outdated)
    return DictionaryReport.of(source, target, links, [*map(str, files.paths())] if files else [])


@takes_options
def download(
    resources: Annotated[
        Sequence[str],
        Option(
            "muse:en-de, paper, or a wordnet such as wn:oewn:2024.",
            metavar="RESOURCE",
            repeated=True,
        ),
    ],
    *,
    output: Annotated[
        StrPath | None,
        Option("Where to keep files.", unset="your cache", flags=OUTPUT, metavar="DIR"),
    ] = None,
    mirror: Annotated[
        str | None, Option("Take MUSE's and the paper's files from here.", metavar="URL")
    ] = None,
) -> list[Download]:
    """Fetch public dictionaries, MWE lists and wordnets.

    Example:
        >>> [each.cached for each in api.download("muse:en-es", output="downloads")]
        [True, True]
    """
    from mwealign.dictionary.downloads import download_all
    from mwealign.files.reading import as_texts

    return download_all(as_texts(resources), output, mirror)
