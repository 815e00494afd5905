"""The three stages, one at a time."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

from mwealign.api.arguments import by_language, reading_for, require_two_languages, tokenizer_for
from mwealign.files.formats import Format, output_format
from mwealign.settings.options import Option, takes_options
from mwealign.settings.shared import (
    OUTPUT,
    CheckLanguageOption,
    CorporaOption,
    DeviceOption,
    EncodingOption,
    IdentifierOption,
    LangOption,
    LexiconOption,
    Paths,
    SchedulerOption,
    SeedsOption,
    StrPath,
    TextFieldOption,
    ThreadsOption,
)
from mwealign.settings.stages import AlignSettings, CorpusSettings, TokenizeSettings, TrainSettings

if TYPE_CHECKING:
    from mwealign.embed.training import TrainReport
    from mwealign.pipeline.building import AlignReport
    from mwealign.tokenize.corpus import TokenizeReport


@takes_options
def tokenize(
    corpora: CorporaOption,
    *,
    lang: LangOption,
    output: Annotated[StrPath, Option("Where to write.", flags=OUTPUT, metavar="OUT")] = "-",
    lexicon: LexiconOption,
    identifier: IdentifierOption,
    settings: TokenizeSettings,
    reading: CorpusSettings,
    check_language: CheckLanguageOption,
    encoding: EncodingOption,
    threads: ThreadsOption,
    scheduler: SchedulerOption,
    device: DeviceOption,
) -> TokenizeReport:
    """Merge each MWE of a corpus into one token.

    The output is lowercased, with spaces between tokens and a line for each line of the text.

    Example:
        >>> api.tokenize(mwealign.Texts(["They gave up."]), lang="en", output="en.tokens")
        3 tokens; merged 1 MWEs of 1 types
        most frequent: give_up 1
    """
    from mwealign.corpus.sources import corpus_files
    from mwealign.files.guards import check_output
    from mwealign.lexicon.sources import lexicon_files
    from mwealign.parallel.scheduling import executing
    from mwealign.tokenize.corpus import tokenize_corpus

    files = corpus_files(corpora, None, lang, reading_for(settings, reading))
    check_output(output, [*files, *lexicon_files(lexicon), identifier])
    output_format(output, [Format.TEXT])
    tokenizer = tokenizer_for(files, lang, settings, check_language, encoding, lexicon, identifier)
    with executing(scheduler, threads, device) as executor:
        return tokenize_corpus(tokenizer, files, output, encoding, executor)


@takes_options
def train(
    corpora: CorporaOption,
    *,
    output: Annotated[
        Paths, Option("A .bin or .vec file, or both.", flags=OUTPUT, metavar="MODEL", repeated=True)
    ],
    settings: TrainSettings,
    text_field: TextFieldOption,
    encoding: EncodingOption,
    threads: ThreadsOption,
) -> TrainReport:
    """Train fastText vectors on tokenised text.

    Example:
        >>> api.train("out/tokenized/en.txt", output="en.vec", dim=32, epochs=1, views=False).dim
        32
    """
    from mwealign.corpus.sources import corpus_files
    from mwealign.embed.training import train_model
    from mwealign.files.reading import as_list

    files = corpus_files(corpora, settings=CorpusSettings(text_field, unwrap=False))
    return train_model(files, as_list(output), settings, encoding, threads)


@takes_options
def align(
    models: Annotated[
        Mapping[str, StrPath],
        Option("A .bin or .vec file for each language.", metavar="LANG=MODEL", by_language=True),
    ],
    *,
    output: Annotated[StrPath, Option("The folder to write.", flags=OUTPUT, metavar="SPACE")],
    dictionary: SeedsOption,
    settings: AlignSettings,
    average_over: Annotated[
        StrPath | None, Option("Make the averaging baseline of this space.", metavar="SPACE")
    ] = None,
    check_language: CheckLanguageOption,
    encoding: EncodingOption,
    threads: ThreadsOption,
    scheduler: SchedulerOption,
    device: DeviceOption,
) -> AlignReport:
    """Map the vectors of several languages into one space.

    Example:
        >>> models = {"en": "out/models/en.bin", "es": "out/models/es.bin"}
        >>> list(api.align(models, output="plain", preset="paper").vocabulary)
        ['en', 'es']
    """
    from mwealign.parallel.scheduling import executing
    from mwealign.pipeline.building import build_space
    from mwealign.pipeline.seeds import load_seeds
    from mwealign.space.importing import speller_of_model
    from mwealign.space.stored import StoredSpace

    require_two_languages(models)
    models = by_language(models)
    spellers = {language: speller_of_model(language, path) for language, path in models.items()}
    seeds = load_seeds(spellers, dictionary, settings.method, encoding)
    merged = StoredSpace(average_over) if average_over else None
    with executing(scheduler, threads, device) as executor:
        return build_space(
            *(models, seeds, output, settings, executor),
            average_over=merged,
            encoding=encoding,
            check_language=check_language,
        )
