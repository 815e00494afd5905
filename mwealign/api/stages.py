"""The three stages, one at a time."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from mwealign.api.arguments import by_language, require_two_languages
from mwealign.runtime.devices import CPU
from mwealign.runtime.guards import check_output
from mwealign.runtime.reading import Paths, StrPath, as_list
from mwealign.settings import AlignSettings, TrainSettings

if TYPE_CHECKING:
    from mwealign.embed.training import TrainReport
    from mwealign.identify.corpus import TokenizeReport
    from mwealign.space.building import AlignReport


def tokenize(
    corpora: Paths,
    *,
    lang: str,
    output: StrPath = "-",
    lexicon: Paths | None = None,
    preset: str | None = None,
    form: str | None = None,
    pretokenized: bool | None = None,
    lemmas: bool | None = None,
    mwe: bool | None = None,
    gapped: bool | None = None,
    identifier: StrPath | None = None,
    categories: bool | None = None,
    segmenter: str | None = None,
    check_language: bool = True,
    encoding: str = "utf-8",
    threads: int | None = None,
    scheduler: str | None = None,
    device: str = CPU,
) -> TokenizeReport:
    """Write the corpora lowercased and segmented, with each MWE as one token.

    `identifier` is a model from `identify_train`, or "gold" for a CUPT corpus's own annotation.
    """
    from mwealign.identify.corpus import tokenize_corpus
    from mwealign.identify.tokenizer import Tokenizer
    from mwealign.runtime.executors import executing
    from mwealign.text.corpus import corpus_files, is_annotated
    from mwealign.text.language_check import check_corpus_language
    from mwealign.text.languages import language_code

    files = corpus_files(corpora)
    check_output(output, [*files, *as_list(lexicon), identifier])
    if check_language:
        check_corpus_language(files, language_code(lang), encoding)
    tokenizer = Tokenizer(
        lang,
        lexicon,
        preset=preset,
        form=form,
        pretokenized=pretokenized or is_annotated(files),
        lemmas=lemmas,
        mwe=mwe,
        gapped=gapped,
        identifier=identifier,
        categories=categories,
        segmenter=segmenter,
        encoding=encoding,
    )
    with executing(scheduler, threads, device) as executor:
        return tokenize_corpus(tokenizer, files, output, encoding, executor)


def train(
    corpora: Paths,
    *,
    output: Paths,
    preset: str | None = None,
    encoding: str = "utf-8",
    threads: int | None = None,
    **settings: float | str | None,
) -> TrainReport:
    """Train fastText vectors on tokenised text. `settings` are the fields of `TrainSettings`."""
    from mwealign.embed.training import train_model
    from mwealign.text.corpus import corpus_files

    resolved = TrainSettings.resolve(preset, **settings)
    return train_model(corpus_files(corpora), as_list(output), resolved, encoding, threads)


def align(
    models: Mapping[str, StrPath],
    *,
    output: StrPath,
    dictionary: Paths | None = None,
    preset: str | None = None,
    method: str | None = None,
    refinements: int | None = None,
    views: bool | None = None,
    compose: bool | None = None,
    rerank: bool | None = None,
    learning_vocab: int | None = None,
    max_vocab: int | None = None,
    average_over: StrPath | None = None,
    check_language: bool = True,
    encoding: str = "utf-8",
    threads: int | None = None,
    scheduler: str | None = None,
    device: str = CPU,
) -> AlignReport:
    """Map the models, given by language, into one space."""
    from mwealign.runtime.executors import executing
    from mwealign.space.building import build_space
    from mwealign.space.importing import speller_of_model
    from mwealign.space.seeds import load_seeds
    from mwealign.space.space import Space

    settings = AlignSettings.resolve(
        preset,
        method=method,
        refinements=refinements,
        views=views,
        compose=compose,
        rerank=rerank,
        learning_vocab=learning_vocab,
        max_vocab=max_vocab,
    )
    require_two_languages(models)
    models = by_language(models)
    spellers = {language: speller_of_model(language, path) for language, path in models.items()}
    seeds = load_seeds(spellers, as_list(dictionary), settings.method, encoding)
    merged = Space(average_over) if average_over else None
    with executing(scheduler, threads, device) as executor:
        return build_space(
            models,
            seeds,
            output,
            settings,
            executor,
            average_over=merged,
            encoding=encoding,
            check_language=check_language,
        )
