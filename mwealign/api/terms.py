"""From documents to terms, to a glossary, and to its review."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import chain
from typing import TYPE_CHECKING, Annotated

from mwealign.api.arguments import SpaceOption, by_language, reading_for, tokenizer_for
from mwealign.api.lookup import load
from mwealign.api.resources import LexiconOutputOption
from mwealign.api.runs import CorporaByLanguageOption
from mwealign.errors import UsageError
from mwealign.files.formats import output_format
from mwealign.settings.options import Option, takes_options
from mwealign.settings.shared import (
    OUTPUT,
    ApprovedOption,
    CheckLanguageOption,
    CorporaOption,
    DeviceOption,
    EncodingOption,
    LangOption,
    Paths,
    SeedsOption,
    StrPath,
    ThreadsOption,
)
from mwealign.settings.stages import CorpusSettings, PhraseSettings, TokenizeSettings, WordSettings
from mwealign.settings.tasks import DiscoverSettings, GlossarySettings

if TYPE_CHECKING:
    from mwealign.phrases.term_lists import DiscoverReport
    from mwealign.pipeline.glossary import GlossaryReport
    from mwealign.serve.server import ServeReport
    from mwealign.translate.space import Space


@takes_options
def discover(
    corpora: CorporaOption,
    *,
    lang: LangOption,
    output: LexiconOutputOption,
    settings: DiscoverSettings,
    pattern: Annotated[
        Sequence[str] | None,
        Option("For CoNLL-U: tags, as in 'NOUN ADP ADJ* NOUN'.", metavar="TAGS", repeated=True),
    ] = None,
    known: Annotated[
        Paths | None,
        Option(
            "Score the list against these terms.",
            flags=("--known", "--lexicon"),
            metavar="SOURCE",
            repeated=True,
        ),
    ] = None,
    segmenting: WordSettings,
    reading: CorpusSettings,
    check_language: CheckLanguageOption,
    encoding: EncodingOption,
    threads: ThreadsOption,
) -> DiscoverReport:
    """Find a corpus's terms, and write them as a lexicon.

    Example:
        >>> terms = api.discover("english.txt", lang="en", top=100).candidates
        >>> "burnt offering" in [term.expression for term in terms]
        True
    """
    from mwealign.corpus.sources import corpus_files
    from mwealign.files.guards import check_output
    from mwealign.files.reading import as_texts
    from mwealign.lexicon.export import LEXICON_OUTPUTS
    from mwealign.lexicon.sources import lexicon_files, read_labels
    from mwealign.parallel.executors import Executor
    from mwealign.phrases.discovery import Discovery, Ranked, discover_mwes
    from mwealign.phrases.term_lists import DiscoverReport, write_candidates
    from mwealign.phrases.terms.extraction import TERMHOOD, extract_terms
    from mwealign.phrases.terms.scores import TermScore
    from mwealign.phrases.terms.term import spellings_of

    if pattern and settings.words:
        raise UsageError("a pattern finds only expressions of several words; leave out --words")
    files = corpus_files(corpora, None, lang, reading_for(segmenting, reading))
    if output is not None:
        check_output(output, [*files, *lexicon_files(known)])
        output_format(output, LEXICON_OUTPUTS)
    by_measure = bool(settings.measure or pattern)
    lexicon = known if by_measure else None
    merging = TokenizeSettings(mwe=bool(lexicon), **asdict(segmenting))
    tokenizer = tokenizer_for(files, lang, merging, check_language, encoding, lexicon)
    speller, gold = tokenizer.speller, read_labels(tokenizer.speller, known, encoding)
    if by_measure:
        ranked, patterns = Ranked.of(settings), as_texts(pattern or ())
        segmenter, scorer = tokenizer.without_merging(), tokenizer if known else None
        report = discover_mwes(
            files, Discovery(segmenter, ranked, patterns, scorer, encoding, threads)
        )
    else:
        terms, tokens = extract_terms(files, speller, settings, encoding, Executor(threads))
        report = DiscoverReport(speller.language, tokens, TERMHOOD, terms, [])
    if output is not None:
        write_candidates(output, report.candidates, speller)
    spellings = (text for entry in gold for text in (entry.expression, *entry.variants) if text)
    score = TermScore.of(spellings_of(report.candidates), spellings) if known else None
    return replace(report, score=score)


@takes_options
def glossary(
    corpora: CorporaByLanguageOption,
    *,
    output: Annotated[
        StrPath, Option("An .xlsx, .csv, .tsv or .tbx file.", flags=OUTPUT, metavar="OUT")
    ],
    space: Annotated[
        StrPath | Space | None,
        Option("A general space to adapt.", unset="learn from the documents", metavar="SPACE"),
    ] = None,
    terms: Annotated[
        Paths | None, Option("Translate this term list instead.", metavar="SOURCE", repeated=True)
    ] = None,
    approved: ApprovedOption,
    keep_space: Annotated[
        StrPath | None, Option("Keep the adapted space, for serve and translate.", metavar="DIR")
    ] = None,
    dictionary: SeedsOption,
    settings: GlossarySettings,
    phrases: PhraseSettings,
    reading: CorpusSettings,
    check_language: CheckLanguageOption,
    encoding: EncodingOption,
    threads: ThreadsOption,
    device: DeviceOption,
) -> GlossaryReport:
    """Find the first language's terms in your documents, and translate them into the second.

    Example:
        >>> corpora = {"en": "documents/en", "es": "documents/es"}
        >>> api.glossary(corpora, space="out/space", output="glossary.xlsx", top=50).terms
        50
    """
    from mwealign.corpus.language_check import check_corpus_language
    from mwealign.corpus.sources import corpus_files
    from mwealign.dictionary.reading import as_dictionaries, dictionary_files
    from mwealign.dictionary.review import load_verdicts
    from mwealign.lexicon.sources import lexicon_files, read_terms
    from mwealign.parallel.scheduling import executing
    from mwealign.pipeline.glossary import GlossaryPlan, check_outputs, make_glossary
    from mwealign.text.spelling import Speller

    if len(corpora) != 2:
        raise UsageError("give two languages, the terms' first, as in: en=FOLDER de=FOLDER")
    if space and dictionary:
        raise UsageError("a space is aligned already; give your own pairs with --approved")
    general = load(space) if space else None
    files = {
        general.resolve(lang) if general else lang: corpus_files(paths, keep_space, lang, reading)
        for lang, paths in by_language(corpora).items()
    }
    (source, target), own, seeds = files, as_dictionaries(approved), as_dictionaries(dictionary)
    inputs = [*chain(*files.values()), *lexicon_files(terms), *dictionary_files([*own, *seeds])]
    check_outputs(output, keep_space, general, inputs, source, target)
    speller = general.side(source).vocabulary.speller if general else Speller(source)
    listed = read_terms(speller, terms, encoding) if terms else None
    verdicts = load_verdicts(own, source, target, encoding)
    for language, paths in files.items() if check_language else ():
        check_corpus_language(paths, language, encoding)
    with executing(None, threads, device) as executor:
        plan = GlossaryPlan(
            *(files, general, speller, listed, verdicts, seeds),
            *(settings, phrases, encoding, executor, device),
        )
        return make_glossary(plan, output, keep_space)


@takes_options
def serve(
    space: SpaceOption,
    *,
    glossary: Annotated[StrPath | None, Option("A glossary to review.", metavar="FILE")] = None,
    port: Annotated[
        int, Option("On this computer; 0 for any free one.", least=0, most=65535)
    ] = 8642,
    encoding: EncodingOption,
) -> ServeReport:
    """Look terms up, and review a glossary, in your browser. It runs until Ctrl+C.

    Example:
        >>> api.serve("out/space", glossary="glossary.xlsx")  # doctest: +SKIP
        Open http://127.0.0.1:8642/ in your browser. Ctrl+C stops the page.
    """
    from mwealign.serve.server import run_server

    return run_server(load(space), glossary, port, encoding)
