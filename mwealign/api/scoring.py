"""Testing a stored space."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from mwealign.api.arguments import SpaceOption
from mwealign.api.lookup import load
from mwealign.files.formats import Format, output_format
from mwealign.settings.options import Option, takes_options
from mwealign.settings.shared import (
    OUTPUT,
    DeviceOption,
    EncodingOption,
    LabelsOption,
    Pairs,
    Paths,
    PhrasesOption,
    RetrievalOption,
    ShownOption,
    SourceOption,
    StrPath,
    TargetOption,
    TargetsOption,
)

if TYPE_CHECKING:
    from mwealign.evaluate.outcomes import Task
    from mwealign.evaluate.precision import Evaluation
    from mwealign.report.page import PageReport
    from mwealign.translate.space import Space

TestOption = Annotated[
    StrPath | Pairs | None,
    Option("Gold pairs.", None, "the bundled wordnets' MWEs", metavar="TEST"),
]
BaselineOption = Annotated[
    "StrPath | Space | None",
    Option("Compare with this space on the same queries.", None, metavar="SPACE"),
]


@takes_options
def eval(
    space: SpaceOption,
    *,
    source: SourceOption,
    target: TargetOption,
    dictionary: TestOption,
    baseline: BaselineOption,
    candidates: TargetsOption,
    retrieval: RetrievalOption,
    phrases: PhrasesOption,
    labels: LabelsOption,
    predictions: Annotated[
        StrPath | None, Option("Write each source's answers to a table.", metavar="OUT")
    ] = None,
    encoding: EncodingOption,
    device: DeviceOption,
) -> Evaluation:
    """Measure precision at 1, 5 and 10.

    Example:
        >>> test = [("Holy Spirit", "Espíritu Santo")]
        >>> api.eval("out/space", source="en", target="es", dictionary=test).precision["10"]
        100.0
    """
    from mwealign.evaluate.precision import evaluate
    from mwealign.evaluate.predictions import predictions_of, write_predictions
    from mwealign.files.tables import TABLE_OUTPUTS

    space, other = load(space, device), load(baseline, device) if baseline else None
    if predictions:
        output_format(predictions, TABLE_OUTPUTS)
        _check_output(predictions, [space, other], dictionary, labels)
    task = _task(space, source, target, dictionary, labels, encoding)
    task = replace(task, candidates=candidates, retrieval=retrieval, phrases=phrases)
    evaluation, outcomes = evaluate(space, task, other, ask_all=bool(predictions))
    if predictions:
        write_predictions(predictions, predictions_of(space, task, outcomes))
    return evaluation


@takes_options
def report(
    run: Annotated[StrPath, Option("The folder of a run, or a space.", metavar="DIR")],
    *,
    output: Annotated[
        StrPath | None,
        Option("The page to write.", unset="DIR/report.html", flags=OUTPUT, metavar="PAGE"),
    ] = None,
    source: SourceOption | None = None,
    target: TargetOption | None = None,
    dictionary: TestOption,
    baseline: BaselineOption,
    labels: LabelsOption,
    expressions: ShownOption,
    encoding: EncodingOption,
) -> PageReport:
    """Write an HTML page of scores, a map, and hits and misses.

    Unless told otherwise, it translates from the space's first language into its second.

    Example:
        >>> api.report("out")
        page: out/report.html
    """
    from mwealign.files.guards import refuse_foreign_file
    from mwealign.files.reading import as_texts
    from mwealign.report.page import is_page, write_page
    from mwealign.space.storage import BASELINE, SPACE

    is_run = Path(run, SPACE).is_dir()
    space = load(Path(run, SPACE) if is_run else run)
    other = load(baseline) if baseline else None
    if is_run and not other and Path(run, BASELINE).is_dir():
        # An earlier run's baseline may still lie beside a space that was made again without one.
        own = load(Path(run, BASELINE))
        other = own if own.manifest["averaged_over"] == space.digest else None
    if not output:
        output = Path(run if is_run else ".", "report.html")
        refuse_foreign_file(output, is_page, "report")
    _check_output(output, [space, other], dictionary, labels)
    output_format(output, [Format.HTML])

    named = [space.resolve(language) for language in (source, target) if language]
    unnamed = (language for language in space.languages if language not in named)
    task = _task(
        space, source or next(unnamed), target or next(unnamed), dictionary, labels, encoding
    )
    return write_page(output, space, other, task, as_texts(expressions or ()))


def _check_output(
    output: StrPath, spaces: list[Space | None], dictionary: object, labels: Paths | None
) -> None:
    from mwealign.dictionary.reading import dictionary_files
    from mwealign.lexicon.sources import lexicon_files

    for space in filter(None, spaces):
        space.check_output(output, [*dictionary_files([dictionary]), *lexicon_files(labels)])


def _task(
    space: Space,
    source: str,
    target: str,
    dictionary: StrPath | Pairs | None,
    labels: Paths | None,
    encoding: str,
) -> Task:
    from mwealign.dictionary.reading import load_dictionary
    from mwealign.evaluate.development import default_test
    from mwealign.evaluate.outcomes import Task
    from mwealign.lexicon.sources import read_labels

    source, target = space.resolve(source), space.resolve(target)
    spellers = [side.vocabulary.speller for side in space.direction(source, target).sides]
    test = (
        default_test(*spellers)
        if dictionary is None
        else load_dictionary(dictionary, source, target, encoding)
    )
    return Task(source, target, test, labels=read_labels(spellers[0], labels, encoding))
