"""All stages in one call."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from mwealign.api.arguments import by_language, require_two_languages, segmenter_for
from mwealign.runtime.devices import CPU
from mwealign.runtime.errors import UsageError
from mwealign.runtime.reading import Paths, StrPath, as_list
from mwealign.settings import AlignSettings, TrainSettings

if TYPE_CHECKING:
    from mwealign.pipeline.demo import DemoReport
    from mwealign.pipeline.run import RunReport


def run(
    corpora: Mapping[str, Paths],
    *,
    output: StrPath,
    preset: str | None = None,
    dictionary: Paths | None = None,
    baseline: bool = False,
    lexicon: Mapping[str, Paths] | None = None,
    form: str | None = None,
    gapped: bool | None = None,
    pretokenized: bool | None = None,
    segmenter: str | None = None,
    method: str | None = None,
    refinements: int | None = None,
    views: bool | None = None,
    compose: bool | None = None,
    rerank: bool | None = None,
    check_language: bool = True,
    encoding: str = "utf-8",
    threads: int | None = None,
    scheduler: str | None = None,
    device: str = CPU,
    **training: float | str | None,
) -> RunReport:
    """Tokenise, train and align into `output`, redoing only what has changed since the last run.

    `corpora` and `lexicon` are by language; `training` takes the fields of `TrainSettings`.
    """
    from mwealign.identify.tokenizer import Tokenizer
    from mwealign.pipeline.run import Plan, run_pipeline
    from mwealign.runtime.executors import executing
    from mwealign.space.seeds import load_seeds
    from mwealign.text.corpus import corpus_files, is_annotated
    from mwealign.text.language_check import check_corpus_language

    require_two_languages(corpora)
    files = {
        language: corpus_files(paths, output) for language, paths in by_language(corpora).items()
    }
    lexicons = by_language(lexicon or {})
    if strays := lexicons.keys() - files.keys():
        raise UsageError(f"there is a lexicon for {min(strays)}, but no corpus")
    training_settings = TrainSettings.resolve(preset, views=views, **training)
    alignment = AlignSettings.resolve(
        preset, method=method, refinements=refinements, views=views, compose=compose, rerank=rerank
    )
    for language, paths in files.items() if check_language else ():
        check_corpus_language(paths, language, encoding)
    tokenizers = {
        language: Tokenizer(
            language,
            lexicons.get(language),
            preset=preset,
            form=form,
            gapped=gapped,
            pretokenized=pretokenized or is_annotated(paths),
            segmenter=segmenter_for(language, segmenter, files),
            encoding=encoding,
        )
        for language, paths in files.items()
    }
    spellers = {language: tokenizer.speller for language, tokenizer in tokenizers.items()}
    seeds = load_seeds(spellers, as_list(dictionary), alignment.method, encoding)
    other_inputs = [path for paths in (dictionary, *lexicons.values()) for path in as_list(paths)]
    with executing(scheduler, threads, device) as executor:
        plan = Plan(
            corpora=files,
            training=training_settings,
            alignment=alignment,
            seeds=seeds,
            tokenizers=tokenizers,
            folder=Path(output),
            executor=executor,
            baseline=baseline,
            encoding=encoding,
            other_inputs=other_inputs,
        )
        return run_pipeline(plan)


def demo(output: StrPath | None = None, *, threads: int | None = None) -> DemoReport:
    """Learn English to Spanish from two bundled Bibles. Without `output`, nothing is kept."""
    from mwealign.pipeline.demo import run_demo

    if output is not None:
        return run_demo(Path(output), keep=True, threads=threads)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return run_demo(Path(folder), keep=False, threads=threads)
