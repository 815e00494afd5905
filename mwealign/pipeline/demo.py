"""The demo: a whole run on two bundled Bibles."""

from pathlib import Path

from mwealign.dictionary.pairing import bundled_seed
from mwealign.parallel.executors import Executor
from mwealign.pipeline.run import Plan, RunReport, run_pipeline
from mwealign.settings.choices import Model
from mwealign.settings.stages import AlignSettings, PhraseSettings, TrainSettings
from mwealign.tokenize.tokenizer import Tokenizer

_TEXTS = Path(__file__).parent / "bibles"
_TRAINING = TrainSettings(
    model=Model.SKIPGRAM, views=False, dim=96, epochs=8, negatives=5, min_count=3, lr=0.05
)


def run_demo(folder: Path, threads: int | None) -> RunReport:
    tokenizers = {language: Tokenizer(language) for language in ("en", "es")}
    spellers = [tokenizer.speller for tokenizer in tokenizers.values()]
    plan = Plan(
        corpora={language: [_TEXTS / f"{language}.txt.xz"] for language in tokenizers},
        tokenizers=tokenizers,
        seeds={"es": bundled_seed(*spellers)},
        training=_TRAINING,
        alignment=AlignSettings(),
        folder=folder,
        phrases=PhraseSettings(),
        baseline=True,
        executor=Executor(threads),
    )
    return run_pipeline(plan)
