"""Scoring a space on a test dictionary."""

from dataclasses import dataclass, replace

from mwealign.errors import FileError
from mwealign.evaluate.breakdowns import breakdowns, without_identical
from mwealign.evaluate.outcomes import Outcomes, Task, outcomes_of
from mwealign.evaluate.scores import CUTOFFS, ByCutoff, Scores
from mwealign.evaluate.significance import TRIALS, paired_bootstrap
from mwealign.evaluate.text import evaluation_text
from mwealign.kernels.arrays import Flags
from mwealign.parallel.progress import log
from mwealign.results import Result
from mwealign.settings.choices import Retrieval
from mwealign.translate.space import Space
from mwealign.version import __version__

_CONFIDENCES = (0.5, 0.8, 0.9)


@dataclass(frozen=True)
class Comparison:
    """Two spaces on the queries that both cover."""

    queries: int
    precision: ByCutoff
    baseline: ByCutoff
    p_value: ByCutoff


@dataclass(frozen=True)
class Confident:
    """The sources whose first translation has at least some confidence."""

    queries: int
    share: float
    precision: float


@dataclass(frozen=True)
class Evaluation(Result):
    """Percentages from 0 to 100."""

    sources: int
    covered: int  # it and one of its gold targets are vocabulary rows
    coverage: float
    left_out: int  # held by the seed or approved, and so not among `sources`
    # Over the covered sources:
    precision: ByCutoff
    mrr: float
    intervals: dict[str, list[float]]
    # Over all sources, with composed vectors for unseen ones:
    precision_all: ByCutoff
    mrr_all: float
    intervals_all: dict[str, list[float]]

    without_identical: Scores | None
    breakdowns: dict[str, dict[str, Scores]]
    confident: dict[str, Confident]  # of the covered sources
    confident_all: dict[str, Confident]
    signature: str
    comparison: Comparison | None = None

    @property
    def totals(self) -> dict[str, Scores]:
        totals = {
            "covered sources": Scores(self.covered, self.precision, self.mrr, self.intervals),
            "all sources": Scores(
                self.sources, self.precision_all, self.mrr_all, self.intervals_all
            ),
        }
        return totals | ({"without identical pairs": s} if (s := self.without_identical) else {})

    def __str__(self) -> str:
        return evaluation_text(self)


def evaluate(
    space: Space, task: Task, baseline: Space | None = None, ask_all: bool = False
) -> tuple[Evaluation, Outcomes]:
    if baseline and baseline.manifest["averaged_over"] not in (None, space.digest):
        log.warning("%s is the baseline of another space, and has its candidates", baseline.path)
    # Most of a wordnet's MWEs are rare, so low coverage of the bundled test is no sign of a fault.
    ours = outcomes_of(space, task, warn=not task.dictionary.bundled, ask_all=ask_all)
    if not ours.covered().any():
        cause = (
            "every source in the vocabulary is in the seed or approved; test on other words"
            if ours.in_seed.any()
            else "no gold translation is among the candidates"
        )
        raise FileError(task.dictionary.name, cause)
    covered, every = (Scores.of(ours.ranks()[part]) for part in (ours.covered(), ~ours.in_seed))
    evaluation = Evaluation(
        sources=every.queries,
        covered=covered.queries,
        coverage=100 * covered.queries / every.queries,
        left_out=int(ours.in_seed.sum()),
        precision=covered.precision,
        mrr=covered.mrr,
        intervals=covered.intervals,
        precision_all=every.precision,
        mrr_all=every.mrr,
        intervals_all=every.intervals,
        without_identical=without_identical(space, task, ours),
        breakdowns=breakdowns(space, task, ours),
        confident=_confident(ours, ours.covered()),
        confident_all=_confident(ours, ~ours.in_seed),
        signature=_signature(space, task, ours, baseline),
        comparison=_compare(space, ours, baseline, task) if baseline else None,
    )
    return evaluation, ours


def _confident(outcomes: Outcomes, among: Flags) -> dict[str, Confident]:
    if outcomes.ranking.confidences is None:
        return {}
    covered = among[outcomes.asked]
    right = (outcomes.ranks()[outcomes.asked] == 1)[covered]
    sure = {str(least): outcomes.ranking.confidences[covered, 0] >= least for least in _CONFIDENCES}
    return {
        least: Confident(int(kept.sum()), 100 * float(kept.mean()), 100 * float(right[kept].mean()))
        for least, kept in sure.items()
        if kept.any()
    }


def _compare(space: Space, ours: Outcomes, baseline: Space, task: Task) -> Comparison:
    """An averaging baseline is there to show what merging does, so phrases stay out of that."""
    if baseline.manifest["averaged_over"] and task.direction(space).phrases:
        ours = outcomes_of(space, replace(task, phrases=False))
    theirs = outcomes_of(baseline, task)
    shared = ours.covered() & theirs.covered()
    if not shared.any():
        raise FileError(task.dictionary.name, "the two spaces cover no source in common")
    left, right = ours.ranks()[shared], theirs.ranks()[shared]
    p_values = {str(k): paired_bootstrap(left <= k, right <= k) for k in CUTOFFS}
    return Comparison(len(left), Scores.of(left).precision, Scores.of(right).precision, p_values)


def _signature(space: Space, task: Task, outcomes: Outcomes, baseline: Space | None) -> str:
    """What must be equal for two scores to be comparable, and which space was scored."""
    plain = Retrieval.CSLS if task.retrieval is Retrieval.BEST else task.retrieval
    fields = {
        "pair": f"{task.source}-{task.target}",
        "test": task.dictionary.digest()[:8],
        "retrieval": plain if outcomes.ranking.confidences is None else "reranked",
        "candidates": "+".join(
            [task.candidates, *["phrases"] * bool(task.direction(space).phrases)]
        ),
        "form": space.side(task.source).vocabulary.tokenization.form,
        "space": space.digest[:8],
    }
    if baseline:
        fields |= {"baseline": baseline.digest[:8], "bootstrap": str(TRIALS)}
    return "|".join(
        f"{name}:{value}" for name, value in (fields | {"version": __version__}).items()
    )
