"""The demo: a whole run on two bundled Bibles."""

from dataclasses import dataclass
from pathlib import Path

from mwealign.evaluate.outcomes import Task
from mwealign.evaluate.precision import Evaluation, evaluate
from mwealign.identify.tokenizer import Tokenizer
from mwealign.lexicon.pairing import bundled_seed, bundled_test
from mwealign.pipeline.run import Plan, run_pipeline
from mwealign.runtime.executors import Executor
from mwealign.settings import AlignSettings, Model, TrainSettings
from mwealign.space.answers import Answer
from mwealign.space.space import Space
from mwealign.space.storage import BASELINE, SPACE

_TEXTS = Path(__file__).parent / "bibles"
_TRAINING = TrainSettings(
    model=Model.SKIPGRAM, views=False, dim=96, epochs=8, negatives=5, min_count=3, lr=0.05
)
_QUERIES = ("Holy Spirit", "high priest", "in vain", "Red Sea", "went up", "olive oil", "king")


@dataclass(frozen=True)
class DemoReport:
    space: str | None  # None if it was not kept
    answers: list[Answer]
    evaluation: Evaluation


def run_demo(folder: Path, keep: bool, threads: int | None) -> DemoReport:
    tokenizers = {language: Tokenizer(language) for language in ("en", "es")}
    spellers = [tokenizer.speller for tokenizer in tokenizers.values()]
    plan = Plan(
        corpora={language: [_TEXTS / f"{language}.txt.xz"] for language in tokenizers},
        tokenizers=tokenizers,
        seeds={"es": bundled_seed(*spellers)},
        training=_TRAINING,
        alignment=AlignSettings(),
        folder=folder,
        baseline=True,
        executor=Executor(threads),
    )
    run_pipeline(plan)
    space = Space(folder / SPACE)
    answers = space.translate_many(_QUERIES, source="en", target="es", k=3)
    evaluation, _ = evaluate(
        space, Task("en", "es", bundled_test(*spellers)), Space(folder / BASELINE)
    )
    return DemoReport(str(space.path) if keep else None, answers, evaluation)
