"""Turning the arguments that several commands share into what the packages take."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

from mwealign.errors import UsageError
from mwealign.settings.choices import Segmenter
from mwealign.settings.options import Option
from mwealign.settings.shared import Paths, StrPath
from mwealign.settings.stages import CorpusSettings, TokenizeSettings, WordSettings
from mwealign.text.languages import language_code, segmenters_of

if TYPE_CHECKING:
    from mwealign.tokenize.tokenizer import Tokenizer
    from mwealign.translate.space import Space

SpaceOption = Annotated[
    "StrPath | Space", Option("A folder written by align, or DIR/space of a run.", metavar="SPACE")
]


def by_language[Value](given: Mapping[str, Value] | None) -> dict[str, Value]:
    """`given` under standard language codes."""
    standard = {language_code(language): value for language, value in (given or {}).items()}
    if given and len(standard) < len(given):
        raise UsageError(f"{', '.join(given)} name the same language twice")
    return standard


def require_two_languages(given: Mapping[str, object]) -> None:
    if len(given) < 2:
        raise UsageError("give at least two languages, as in: en=FILE de=FILE")


def segmenter_for(
    language: str, segmenter: Segmenter | None, among: Iterable[str]
) -> Segmenter | None:
    """One `segmenter` option serves several languages, and applies to those that it can."""
    takers = [each for each in among if segmenter in segmenters_of(each)]
    return segmenter if language in takers or not takers else None


def with_segmenter_for(
    language: str, settings: TokenizeSettings, among: Iterable[str]
) -> TokenizeSettings:
    return replace(settings, segmenter=segmenter_for(language, settings.segmenter, among))


def reading_for(words: WordSettings, reading: CorpusSettings) -> CorpusSettings:
    """Text that has been cut into tokens has been cut into sentences too."""
    return replace(reading, unwrap=False) if words.pretokenized else reading


def tokenizer_for(
    files: Sequence[StrPath],
    language: str,
    settings: TokenizeSettings,
    check_language: bool,
    encoding: str,
    lexicon: Paths | None = None,
    identifier: StrPath | None = None,
) -> Tokenizer:
    """The tokeniser of a corpus, once that has passed the check of its language."""
    from mwealign.corpus.documents import is_annotated
    from mwealign.corpus.language_check import check_corpus_language
    from mwealign.tokenize.tokenizer import Tokenizer

    if check_language:
        check_corpus_language(files, language_code(language), encoding)
    pretokenized = settings.pretokenized or is_annotated(files, encoding)
    options = asdict(settings) | {"pretokenized": pretokenized}
    return Tokenizer(language, lexicon, identifier=identifier, encoding=encoding, **options)
