"""From raw corpora to a space: tokenise, train and align, skipping what is already done."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

from mwealign.corpus.sources import CorpusFile, corpus_files
from mwealign.dictionary.reading import Dictionary
from mwealign.embed.training import train_model
from mwealign.files.guards import check_output
from mwealign.files.locks import locked
from mwealign.parallel.executors import Executor
from mwealign.parallel.progress import log
from mwealign.pipeline.adapting import add_phrases, check_encoder
from mwealign.pipeline.building import build_space
from mwealign.pipeline.journal import Journal, input_checksums
from mwealign.results import Result
from mwealign.settings.shared import StrPath
from mwealign.settings.stages import AlignSettings, PhraseSettings, TrainSettings
from mwealign.space.storage import BASELINE, SPACE, refuse_foreign_folder
from mwealign.space.stored import StoredSpace
from mwealign.tokenize.corpus import tokenize_corpus
from mwealign.tokenize.identified import GOLD
from mwealign.tokenize.tokenizer import Tokenizer
from mwealign.version import __version__

_MODELS = "models"


@dataclass(frozen=True)
class Plan:
    corpora: Mapping[str, Sequence[StrPath]]
    tokenizers: Mapping[str, Tokenizer]
    seeds: Mapping[str, Dictionary]
    training: TrainSettings
    alignment: AlignSettings
    folder: Path
    executor: Executor
    phrases: PhraseSettings | None = None
    baseline: bool = False
    encoding: str = "utf-8"
    identifiers: Mapping[str, StrPath] = field(default_factory=dict)
    other_inputs: Sequence[StrPath] = ()


@dataclass(frozen=True)
class Stage:
    title: str
    output: str  # within the run's folder
    settings: Any
    needs: list[str]  # the outputs of earlier stages
    make: Callable[[Path], object]  # given where to write
    is_task: bool = False  # whether it goes to a worker whole, rather than share out its own jobs

    @property
    def makes_space(self) -> bool:
        return self.output in (SPACE, BASELINE)


@dataclass(frozen=True)
class RunReport(Result):
    space: str
    baseline: str | None
    made: list[str]
    reused: list[str]

    def __str__(self) -> str:
        return f"space: {self.space}" + (f"\nbaseline: {self.baseline}" if self.baseline else "")


def run_pipeline(plan: Plan) -> RunReport:
    check_output(plan.folder, [], folder=True)
    check_encoder(plan.phrases)
    made: list[str] = []
    with locked(plan.folder):
        stages, journal = _stages(plan), Journal(plan.folder)
        for stage in stages:
            _check_output(plan, journal, stage)
        journal.remove_scratch()
        headings = {s.output: f"[{n}/{len(stages)}] {s.title}" for n, s in enumerate(stages, 1)}
        # Tasks in a row, the trainings, need nothing of each other and may run side by side.
        for are_tasks, alike in groupby(stages, attrgetter("is_task")):
            for wave in [list(alike)] if are_tasks else ([stage] for stage in alike):
                made += _bring_up_to_date(wave, plan, journal, headings)
    baseline = str(plan.folder / BASELINE) if plan.baseline else None
    reused = [stage.output for stage in stages if stage.output not in made]
    return RunReport(str(plan.folder / SPACE), baseline, made, reused)


def _bring_up_to_date(
    wave: Sequence[Stage], plan: Plan, journal: Journal, headings: Mapping[str, str]
) -> list[str]:
    """Make the stages that are due, and return their outputs."""
    with ExitStack() as scratches:
        due = []
        for stage in wave:
            recipe = [__version__, stage.settings, list(map(journal.state, stage.needs))]
            if journal.is_done(stage.output, recipe):
                log.info("%s: up to date", headings[stage.output])
            else:
                scratch = scratches.enter_context(journal.scratch_for(stage.output))
                due.append((stage, recipe, scratch / Path(stage.output).name))
        jobs = [partial(stage.make, draft) for stage, _, draft in due]
        times = (plan.executor.tasks if wave[0].is_task else map)(_timed, jobs)
        for stage, recipe, draft in due:
            log.info("%s", headings[stage.output])
            seconds = next(times)
            _check_output(plan, journal, stage)  # a file may have been put there meanwhile
            journal.publish(draft, stage.output, recipe)
            log.info("      done in %s", timedelta(seconds=round(seconds)))
    return [stage.output for stage, _, _ in due]


def _timed(make: Callable[[], object]) -> float:
    start = time.monotonic()
    make()
    return time.monotonic() - start


def _stages(plan: Plan) -> list[Stage]:
    digests = {language: _corpus_state(files) for language, files in plan.corpora.items()}
    stages = _condition(plan, digests, baseline=False)
    return stages + _condition(plan, digests, baseline=True) if plan.baseline else stages


def _condition(plan: Plan, digests: Mapping[str, list[str]], baseline: bool) -> list[Stage]:
    """The stages of the merged space, or of its baseline. Reading comes first, to fail early."""
    folder, suffix, label = plan.folder, *((".unmerged", " unmerged") if baseline else ("", ""))
    tokenizing, training, models = [], [], {}
    for language, files in plan.corpora.items():
        tokenizer = plan.tokenizers[language]
        tokenizer = tokenizer.without_merging() if baseline else tokenizer
        corpus, model = f"tokenized/{language}{suffix}.txt", f"{_MODELS}/{language}{suffix}.bin"
        settings = [
            digests[language],
            plan.encoding,
            asdict(tokenizer.settings),
            asdict(tokenizer.tokenization),
            None if baseline else _identifier_state(plan.identifiers.get(language)),
        ]
        tokenize = partial(
            tokenize_corpus, tokenizer, files, encoding=plan.encoding, executor=plan.executor
        )
        train = partial(_train, folder.absolute() / corpus, plan.training, plan.executor.threads)
        tokenizing.append(Stage(f"tokenise {language}{label}", corpus, settings, [], tokenize))
        training.append(
            Stage(f"train {language}{label}", model, asdict(plan.training), [corpus], train, True)
        )
        models[language] = model

    output, phrases = (BASELINE, None) if baseline else (SPACE, plan.phrases)

    def align(draft: Path) -> None:
        paths = {language: folder / model for language, model in models.items()}
        merged = StoredSpace(folder / SPACE) if baseline else None
        build_space(
            paths,
            plan.seeds,
            draft,
            plan.alignment,
            plan.executor,
            average_over=merged,
        )
        if phrases:
            given = draft, plan.corpora, phrases, plan.encoding, plan.executor
            add_phrases(*given, ranked=plan.alignment.rerank, is_trained_on=True)

    how: list[Any] = [
        list(models),
        asdict(plan.alignment),
        [seed.digest() for seed in plan.seeds.values()],
    ]
    how += [asdict(phrases), digests, plan.encoding] if phrases else []
    needs = [*models.values(), *([SPACE] if baseline else [])]
    return [
        *tokenizing,
        *training,
        Stage(f"align{label}" + " and count phrases" * bool(phrases), output, how, needs, align),
    ]


def _corpus_state(files: Sequence[StrPath]) -> list[str]:
    """What changes whenever the corpus's text does."""
    first = CorpusFile.of(files[0])
    return [*input_checksums(files), f"{first.text_field} {first.unwrap}"]


def _identifier_state(identifier: StrPath | None) -> object:
    """What changes whenever the identifier does."""
    return (
        input_checksums(corpus_files(identifier))
        if identifier and identifier != GOLD
        else identifier
    )


def _train(corpus: Path, settings: TrainSettings, threads: int | None, model: Path) -> None:
    train_model([corpus], [model], settings, threads=threads)


def _check_output(plan: Plan, journal: Journal, stage: Stage) -> None:
    inputs = [*plan.other_inputs, *(file for files in plan.corpora.values() for file in files)]
    check_output(plan.folder / stage.output, inputs, folder=stage.makes_space)
    if stage.makes_space:
        refuse_foreign_folder(plan.folder / stage.output)
    journal.refuse_foreign(stage.output)
