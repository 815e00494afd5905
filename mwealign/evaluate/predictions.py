"""What a space answered to each source of a test."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from mwealign.evaluate.outcomes import MISSED, Outcomes, Task
from mwealign.evaluate.scores import CUTOFFS
from mwealign.files.tables import write_table
from mwealign.lexicon.entries import SEPARATOR
from mwealign.settings.shared import StrPath
from mwealign.text.spelling import JOINT
from mwealign.translate.answers import Answer, answers_of
from mwealign.translate.space import Space

_COLUMNS = ("source", "status", "rank", "gold", "prediction", "score", "confidence", "others")


@dataclass(frozen=True)
class Prediction:
    answer: Answer
    gold: list[str]
    status: str
    rank: int | None  # of the best gold translation


def predictions_of(space: Space, task: Task, outcomes: Outcomes) -> list[Prediction]:
    """For every source that was looked up, in the dictionary's order."""
    sources, targets = (space.side(language).vocabulary for language in (task.source, task.target))
    gold = defaultdict(list)
    for number, (_, right) in zip(outcomes.sources.tolist(), task.dictionary.pairs, strict=True):
        gold[number].append(targets.speller.closed_up(right.replace(JOINT, " ")))
    texts = [
        sources.speller.closed_up(outcomes.keys[n].replace(JOINT, " ")) for n in outcomes.asked
    ]
    direction = task.direction(space)
    answers = answers_of(texts, outcomes.queries, outcomes.ranking, direction, max(CUTOFFS))
    ranks, covered = outcomes.ranks().tolist(), outcomes.covered()
    return [
        Prediction(
            answer,
            gold[number],
            "covered" if covered[number] else _why_uncovered(answer),
            ranks[number] if ranks[number] < MISSED else None,
        )
        for number, answer in zip(outcomes.asked.tolist(), answers, strict=True)
    ]


def write_predictions(path: StrPath, predictions: Sequence[Prediction]) -> None:
    def row(prediction: Prediction) -> list[object]:
        found = prediction.answer.translations
        first = [found[0].text, found[0].score, found[0].confidence] if found else [None] * 3
        gold, others = SEPARATOR.join(prediction.gold), SEPARATOR.join(t.text for t in found[1:])
        return [prediction.answer.query, prediction.status, prediction.rank, gold, *first, others]

    write_table(path, _COLUMNS, map(row, predictions))


def _why_uncovered(answer: Answer) -> str:
    if answer.token is not None:
        return "gold absent"
    return "composed" if answer.composed else "no vector"
