"""Identifying verbal MWEs in annotated text."""

from typing import TYPE_CHECKING, Annotated

from mwealign.errors import UsageError
from mwealign.files.formats import Format, output_format
from mwealign.settings.choices import Identifiers
from mwealign.settings.options import Option, takes_options
from mwealign.settings.shared import (
    OUTPUT,
    CorporaOption,
    DeviceOption,
    EncodingOption,
    Paths,
    SchedulerOption,
    StrPath,
    ThreadsOption,
)
from mwealign.settings.tasks import TaggerSettings

if TYPE_CHECKING:
    from mwealign.evaluate.identification import IdentificationScores
    from mwealign.identify.annotation import IdentifierReport, TagReport


@takes_options
def identify_train(
    corpora: Annotated[Paths, Option("Annotated files or folders.", metavar="CUPT", repeated=True)],
    *,
    output: Annotated[StrPath, Option("The folder to write.", flags=OUTPUT, metavar="MODEL")],
    dev: Annotated[
        Paths | None,
        Option(
            "Make the choices on this.", unset="cross-validation", metavar="CUPT", repeated=True
        ),
    ] = None,
    unseen: Annotated[bool, Option("Look for unseen MWEs too, if held-out text gains.")] = True,
    lexicon: Annotated[
        Paths | None, Option("MWEs that help to find unseen ones.", metavar="SOURCE", repeated=True)
    ] = None,
    vectors: Annotated[StrPath | None, Option("A model that does too.", metavar="MODEL")] = None,
    lang: Annotated[str | None, Option("The language of the lexicon and the vectors.")] = None,
    neural: Annotated[
        bool, Option("Also train a tagger, as any option of the tagger does.")
    ] = False,
    tagger: Annotated[
        StrPath | None,
        Option("Copy this identifier's tagger, in place of training one.", metavar="MODEL"),
    ] = None,
    tuning: TaggerSettings | None,
    encoding: EncodingOption,
    threads: ThreadsOption,
    device: DeviceOption,
) -> IdentifierReport:
    """Learn an identifier from annotated text.

    Example:
        >>> api.identify_train("train.cupt", output="identifier").types
        1
    """
    from mwealign.corpus.sources import corpus_files
    from mwealign.files.guards import check_output
    from mwealign.identify.annotation import train_identifier
    from mwealign.identify.unseen.features import Knowledge
    from mwealign.lexicon.sources import lexicon_files
    from mwealign.parallel.scheduling import executing
    from mwealign.pipeline.knowledge import knowledge_from
    from mwealign.text.languages import language_code

    files, development = corpus_files(corpora), corpus_files(dev) if dev else []
    tuning = tuning or (TaggerSettings() if neural else None)
    if tagger and tuning:
        raise UsageError("--tagger is already trained; leave out --neural and the tagger's options")
    knowledge = Knowledge() if unseen else None
    if lexicon or vectors:
        if not (lang and unseen):
            raise UsageError("a lexicon or vectors need --lang, and are for unseen MWEs")
        check_output(output, [*lexicon_files(lexicon), vectors], folder=True)
        knowledge = knowledge_from(language_code(lang), lexicon, vectors, encoding)
    with executing(None, threads, device):
        return train_identifier(
            files, development, output, knowledge, tagger or tuning, encoding, threads
        )


@takes_options
def identify_tag(
    model: Annotated[StrPath, Option("A folder from identify train.")],
    corpora: CorporaOption,
    *,
    output: Annotated[StrPath, Option("Where to write.", flags=OUTPUT, metavar="OUT")] = "-",
    use: Annotated[Identifiers, Option("Which of the model's parts.")] = Identifiers.BOTH,
    encoding: EncodingOption,
    threads: ThreadsOption,
    scheduler: SchedulerOption,
    device: DeviceOption,
) -> TagReport:
    """Write CoNLL-U or CUPT files as one CUPT file, with the MWEs found.

    Example:
        >>> api.identify_tag("identifier", "test.cupt", output="system.cupt")
        1 MWEs in 4 tokens: LVC.full 1
    """
    from mwealign.corpus.sources import corpus_files
    from mwealign.files.guards import check_output
    from mwealign.identify.annotation import tag_files
    from mwealign.identify.identifier import Identifier
    from mwealign.parallel.scheduling import executing

    files = corpus_files(corpora)
    check_output(output, [*files, model])
    output_format(output, [Format.CONLLU, Format.TSV])
    identifier = Identifier.load(model, use)
    with executing(scheduler, threads, device) as executor:
        return tag_files(identifier, files, output, encoding, executor)


@takes_options
def identify_score(
    gold: Annotated[StrPath, Option("The right annotation.")],
    predicted: Annotated[StrPath, Option("A system's annotation of the same text.")],
    *,
    train: Annotated[
        Paths | None, Option("Score seen and unseen MWEs apart.", metavar="CUPT", repeated=True)
    ] = None,
    encoding: EncodingOption,
) -> IdentificationScores:
    """Compare two CUPT files by PARSEME's measures.

    Example:
        >>> api.identify_score("test.cupt", "system.cupt").mwe.f1
        100.0
    """
    from mwealign.evaluate.identification import score_identification
    from mwealign.files.reading import as_list

    if str(gold) == str(predicted) == "-":
        raise UsageError("only one file can be standard input")
    return score_identification(gold, predicted, as_list(train), encoding)
