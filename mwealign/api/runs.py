"""All stages in one call."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from mwealign.api.arguments import (
    SpaceOption,
    by_language,
    reading_for,
    require_two_languages,
    tokenizer_for,
    with_segmenter_for,
)
from mwealign.api.lookup import load
from mwealign.errors import UsageError
from mwealign.settings.options import Option, takes_options
from mwealign.settings.shared import (
    IDENTIFIER_HELP,
    LEXICON_FORMATS,
    OUTPUT,
    ApprovedOption,
    CheckLanguageOption,
    DeviceOption,
    EncodingOption,
    Paths,
    SchedulerOption,
    SeedsOption,
    StrPath,
    ThreadsOption,
)
from mwealign.settings.stages import (
    AlignSettings,
    CorpusSettings,
    PhraseSettings,
    RunSettings,
    TokenizeSettings,
    TrainSettings,
)

if TYPE_CHECKING:
    from mwealign.pipeline.adapting import AdaptReport
    from mwealign.pipeline.run import RunReport
    from mwealign.report.demo import DemoReport

CorporaByLanguageOption = Annotated[
    Mapping[str, Paths],
    Option(
        "Files, folders or archives, by language.",
        metavar="LANG=CORPUS",
        by_language=True,
        repeated=True,
    ),
]


@takes_options
def run(
    corpora: CorporaByLanguageOption,
    *,
    output: Annotated[StrPath, Option("The space goes to DIR/space.", flags=OUTPUT, metavar="DIR")],
    dictionary: SeedsOption,
    baseline: Annotated[
        bool, Option("Also make DIR/baseline, which averages each MWE's words.")
    ] = False,
    lexicon: Annotated[
        Mapping[str, Paths] | None,
        Option(
            LEXICON_FORMATS, unset="bundled", metavar="LANG=SOURCE", by_language=True, repeated=True
        ),
    ] = None,
    identifier: Annotated[
        Mapping[str, StrPath] | None,
        Option(IDENTIFIER_HELP, metavar="LANG=MODEL", by_language=True),
    ] = None,
    reading: CorpusSettings,
    tokenizing: TokenizeSettings,
    training: TrainSettings,
    alignment: AlignSettings,
    steps: RunSettings,
    phrases: PhraseSettings,
    check_language: CheckLanguageOption,
    encoding: EncodingOption,
    threads: ThreadsOption,
    scheduler: SchedulerOption,
    device: DeviceOption,
) -> RunReport:
    """Go from raw corpora to a space. Run it again to resume.

    Only what has changed since the last run into the same folder is made again.

    Example:
        >>> corpora = {"en": "english.txt", "es": "spanish.txt"}
        >>> report = api.run(corpora, output="out", baseline=True)
        >>> report.space, report.made
        ('out/space', [])
    """
    from mwealign.corpus.sources import corpus_files
    from mwealign.dictionary.reading import as_dictionaries, dictionary_files
    from mwealign.lexicon.sources import lexicon_files
    from mwealign.parallel.scheduling import executing
    from mwealign.pipeline.run import Plan, run_pipeline
    from mwealign.pipeline.seeds import load_seeds

    require_two_languages(corpora)
    files = {
        lang: corpus_files(paths, output, lang, reading_for(tokenizing, reading))
        for lang, paths in by_language(corpora).items()
    }
    lexicons, identifiers = by_language(lexicon), by_language(identifier)
    if strays := (lexicons.keys() | identifiers.keys()) - files.keys():
        raise UsageError(f"there is a lexicon or identifier for {min(strays)}, but no corpus")
    tokenizers = {
        lang: tokenizer_for(
            *(paths, lang, with_segmenter_for(lang, tokenizing, files), check_language, encoding),
            lexicons.get(lang),
            identifiers.get(lang),
        )
        for lang, paths in files.items()
    }
    spellers = {lang: tokenizer.speller for lang, tokenizer in tokenizers.items()}
    dictionaries = as_dictionaries(dictionary)
    seeds = load_seeds(spellers, dictionaries, alignment.method, encoding)
    others = [*dictionary_files(dictionaries), *chain(*map(lexicon_files, lexicons.values()))]
    with executing(scheduler, threads, device) as executor:
        plan = Plan(files, tokenizers, seeds, training, alignment, Path(output), executor)
        return run_pipeline(
            replace(
                plan,
                phrases=phrases if steps.phrases else None,
                baseline=baseline,
                encoding=encoding,
                identifiers=identifiers,
                other_inputs=others,
            )
        )


@takes_options
def adapt(
    space: SpaceOption,
    corpora: CorporaByLanguageOption,
    *,
    output: Annotated[StrPath, Option("The space to write.", flags=OUTPUT, metavar="NEW_SPACE")],
    approved: ApprovedOption,
    settings: PhraseSettings,
    reading: CorpusSettings,
    check_language: CheckLanguageOption,
    encoding: EncodingOption,
    threads: ThreadsOption,
    scheduler: SchedulerOption,
    device: DeviceOption,
) -> AdaptReport:
    """Give a copy of a space the phrases and the new words of your own corpora.

    Example:
        >>> corpora = {"en": "documents/en", "es": "documents/es"}
        >>> api.adapt("out/space", corpora, output="shared", examples=False).space
        'shared'
    """
    from mwealign.corpus.language_check import check_corpus_language
    from mwealign.corpus.sources import corpus_files
    from mwealign.dictionary.reading import as_dictionaries
    from mwealign.dictionary.review import load_verdicts
    from mwealign.parallel.scheduling import executing
    from mwealign.pipeline.adapting import adapt_space

    require_two_languages(corpora)
    general = load(space)
    files = {
        general.resolve(lang): corpus_files(paths, output, lang, reading)
        for lang, paths in by_language(corpora).items()
    }
    for language, paths in files.items() if check_language else ():
        check_corpus_language(paths, language, encoding)
    source, target, *_ = files
    verdicts = load_verdicts(as_dictionaries(approved), source, target, encoding)
    with executing(scheduler, threads, device) as executor:
        return adapt_space(general, files, output, settings, encoding, executor, verdicts)


@takes_options
def demo(
    output: Annotated[
        StrPath | None, Option("Keep the run here.", flags=OUTPUT, metavar="DIR")
    ] = None,
    *,
    threads: ThreadsOption,
) -> DemoReport:
    """Learn English to Spanish from two bundled Bibles.

    Example:
        >>> api.demo("demo").answers[0][0].text.lower()  # doctest: +SKIP
        'espíritu santo'
    """
    import tempfile

    from mwealign.pipeline.demo import run_demo
    from mwealign.report.demo import demo_report

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        return demo_report(run_demo(Path(output or scratch), threads), is_kept=bool(output))
