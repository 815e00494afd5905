"""The demo: a whole run on two bundled Bibles."""

from pathlib import Path

from mwealign.dictionary.pairing import bundled_seed
from mwealign.parallel.executors import Executor
from mwealign.pipeline.documents import SMALL_CORPUS_TRAINING
from mwealign.pipeline.run import Plan, RunReport, run_pipeline
from mwealign.settings.stages import AlignSettings, PhraseSettings
from mwealign.tokenize.tokenizer import Tokenizer

_TEXTS = Path(__file__).parent / "bibles"


def run_demo(folder: Path, threads: int | None) -> RunReport:
    tokenizers = {language: Tokenizer(language) for language in ("en", "es")}
    spellers = [tokenizer.speller for tokenizer in tokenizers.values()]
    plan = Plan(
        corpora={language: [_TEXTS / f"{language}.txt.xz"] for language in tokenizers},
        tokenizers=tokenizers,
        seeds={"es": bundled_seed(*spellers)},
        training=SMALL_CORPUS_TRAINING,
        alignment=AlignSettings(),
        folder=folder,
        phrases=PhraseSettings(),
        baseline=True,
        executor=Executor(threads),
    )
    return run_pipeline(plan)
