"""One self-contained HTML page on a space."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from mwealign.errors import UsageError
from mwealign.evaluate.outcomes import Task
from mwealign.evaluate.precision import Evaluation, evaluate
from mwealign.evaluate.predictions import Prediction, predictions_of
from mwealign.files.writing import write_lines
from mwealign.parallel.progress import log
from mwealign.report import layout
from mwealign.results import Result
from mwealign.settings.shared import StrPath
from mwealign.settings.tasks import RankSettings
from mwealign.text.languages import english_name
from mwealign.translate.queries import queries_for
from mwealign.translate.space import Space

_MAPPED, _MAX_MAPPED = 12, 100
_BREAKDOWNS = {
    "pos": "Part of speech",
    "category": "Category",
    "frequency": "Frequency of the source",
    "type": "Source and translation",
}


@dataclass(frozen=True)
class PageReport(Result):
    page: str
    evaluation: Evaluation

    def __str__(self) -> str:
        return f"page: {self.page}"


def write_page(
    path: StrPath,
    space: Space,
    baseline: Space | None,
    task: Task,
    expressions: Sequence[str] | None,
) -> PageReport:
    if len(expressions or ()) > _MAX_MAPPED:
        raise UsageError(f"the map holds at most {_MAX_MAPPED} expressions")
    evaluation, outcomes = evaluate(space, task, baseline, ask_all=True)
    predictions = predictions_of(space, task, outcomes)
    predictions.sort(key=lambda found: (found.status != "covered", -found.answer.count))
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("mwealign.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    averaged = baseline and baseline.manifest["averaged_over"]
    page = templates.get_template("page.html").generate(
        task=task,
        test=Path(task.dictionary.name).name,
        languages=[english_name(language) for language in (task.source, task.target)],
        result=evaluation,
        rivals=("merged", "averaged") if averaged else ("this space", "baseline"),
        titles=_BREAKDOWNS,
        layout=layout,
        **_map(space, task, expressions or _typical(predictions), predictions),
        predictions=predictions,
    )
    write_lines(path, page)
    return PageReport(str(path), evaluation)


def is_page(path: Path) -> bool:
    """Whether `write_page` wrote this file."""
    with path.open("rb") as stream:
        return "· mwealign</title>".encode() in stream.read(1000)


def _typical(predictions: Sequence[Prediction]) -> list[str]:
    """Spread over the commoner half of the covered sources, whether they are hits or not."""
    covered = [found.answer.query for found in predictions if found.status == "covered"]
    return covered[:: max(len(covered) // (2 * _MAPPED), 1)][:_MAPPED]


def _map(
    space: Space, task: Task, expressions: Sequence[str], predictions: Sequence[Prediction]
) -> dict[str, Any]:
    """Each expression and its first translation as labelled points, and the lines between them.

    A pair is wrong if the test has its source, and its translation is no hit.
    """
    direction = task.direction(space)
    answers = space.answers(
        expressions, task.source, task.target, RankSettings(1, exact=True, phrases=task.phrases)
    )
    if lost := [answer.query for answer in answers if not answer]:
        log.warning("not on the map, for want of a vector: %s", ", ".join(lost))
    if not (answers := [answer for answer in answers if answer]):
        return {"marks": [], "links": [], "height": layout.height_for(0)}
    queries = [answer.query for answer in answers]
    found = {answer[0].token: answer[0].text for answer in answers}
    lefts = queries_for(direction, queries)
    rights = queries_for(
        space.direction(task.target, task.source, task.phrases), list(found)
    ).vectors
    key = direction.sides[0].vocabulary.speller.key
    missed = {key(each.answer.query) for each in predictions if each.rank != 1}
    outcomes = ["wrong" if key(query) in missed else "" for query in queries]
    marked = (f"✗ {q}" if wrong else q for q, wrong in zip(queries, outcomes, strict=True))
    labels = [*marked, *found.values()]
    points = layout.lay_out(np.concatenate([lefts.vectors, rights]), labels)
    sides = ["source"] * len(queries) + ["target"] * len(found)
    place_of = dict(zip(found, points[len(queries) :], strict=True))
    ends = [place_of[answer[0].token] for answer in answers]
    return {
        "marks": list(zip(points, labels, sides, strict=True)),
        "links": list(zip(points[: len(queries)], ends, outcomes, strict=True)),
        "height": layout.height_for(len(labels)),
    }
