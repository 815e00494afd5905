"""Testing a stored space."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mwealign.api.lookup import load
from mwealign.runtime.guards import refuse_foreign_file
from mwealign.runtime.reading import Paths, StrPath, as_list, as_texts
from mwealign.settings import Candidates, Retrieval, choice

if TYPE_CHECKING:
    from mwealign.evaluate.outcomes import Task
    from mwealign.evaluate.precision import Evaluation
    from mwealign.report.page import PageReport
    from mwealign.space.space import Space


def eval(
    space: StrPath | Space,
    *,
    source: str,
    target: str,
    dictionary: StrPath | None = None,
    baseline: StrPath | Space | None = None,
    candidates: str = Candidates.ALL,
    retrieval: str = Retrieval.BEST,
    labels: Paths | None = None,
    predictions: StrPath | None = None,
    encoding: str = "utf-8",
    device: str | None = None,
) -> Evaluation:
    """Precision at 1, 5 and 10 on a dictionary, by default the bundled wordnets' MWEs.

    `labels` are lexicons with the sources' categories; `predictions` is a table to write.
    """
    from mwealign.evaluate.precision import evaluate
    from mwealign.evaluate.predictions import predictions_of, write_predictions

    space, other = load(space, device), load(baseline, device) if baseline else None
    if predictions:
        for each in filter(None, (space, other)):
            each.check_output(predictions, [dictionary, *as_list(labels)])
    task = _task(space, source, target, dictionary, labels, encoding, candidates, retrieval)
    evaluation, outcomes = evaluate(space, task, other, ask_all=bool(predictions))
    if predictions:
        write_predictions(predictions, predictions_of(space, task, outcomes))
    return evaluation


def report(
    run: StrPath,
    *,
    output: StrPath | None = None,
    source: str | None = None,
    target: str | None = None,
    dictionary: StrPath | None = None,
    baseline: StrPath | None = None,
    labels: Paths | None = None,
    expressions: Sequence[str] | None = None,
    encoding: str = "utf-8",
) -> PageReport:
    """One HTML page on a run's folder or a space, by default from its first language to its second.

    `expressions` are those to show on the map.
    """
    from mwealign.report.page import is_page, write_page
    from mwealign.space.storage import BASELINE, SPACE

    is_run = Path(run, SPACE).is_dir()
    space = load(Path(run, SPACE) if is_run else run)
    if is_run and not baseline and Path(run, BASELINE).is_dir():
        # An earlier run's baseline may still lie beside a space that was made again without one.
        is_current = load(Path(run, BASELINE)).manifest["averaged_over"] == space.digest
        baseline = Path(run, BASELINE) if is_current else None
    other = load(baseline) if baseline else None
    if not output:
        output = Path(run if is_run else ".", "report.html")
        refuse_foreign_file(output, is_page, "report")
    for each in filter(None, (space, other)):
        each.check_output(output, [dictionary, *as_list(labels)])

    named = [space.resolve(language) for language in (source, target) if language]
    unnamed = (language for language in space.languages if language not in named)
    source, target = source or next(unnamed), target or next(unnamed)
    task = _task(space, source, target, dictionary, labels, encoding)
    chosen = as_texts(expressions) if expressions else None
    return write_page(output, space, other, task, chosen)


def _task(
    space: Space,
    source: str,
    target: str,
    dictionary: StrPath | None,
    labels: Paths | None,
    encoding: str,
    candidates: str = Candidates.ALL,
    retrieval: str = Retrieval.BEST,
) -> Task:
    from mwealign.evaluate.outcomes import Task
    from mwealign.lexicon.dictionaries import read_dictionary
    from mwealign.lexicon.pairing import bundled_test
    from mwealign.lexicon.sources import read_labels

    source, target = space.resolve(source), space.resolve(target)
    spellers = [side.vocabulary.speller for side in space.direction(source, target).sides]
    test = (
        read_dictionary(dictionary, source, target, encoding)
        if dictionary
        else bundled_test(*spellers)
    )
    return Task(
        *(source, target, test, choice(Candidates, candidates), choice(Retrieval, retrieval)),
        labels=read_labels(spellers[0], labels, encoding),
    )
