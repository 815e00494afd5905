"""Refusing text that is plainly in another language than it is said to be.

Languages are told apart by their function words. The lists overlap and differ in length, so two
languages are compared only on the words that one of them has and the other lacks.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import regex
import stopwordsiso

from mwealign.corpus.blocks import read_blocks
from mwealign.corpus.sources import describe
from mwealign.errors import FileError
from mwealign.files.reading import is_stream
from mwealign.settings.shared import StrPath
from mwealign.text.languages import english_name

# Chinese and Japanese function words are mostly single characters.
_WORD = regex.compile(r"(?V1)[\p{Han}\p{Hiragana}]|[\w--[\p{Han}\p{Hiragana}_]]+")
_LIST_CODES = {"nb": "no", "nn": "no", "fil": "tl"}
_MIN_WORDS, _MIN_DISTINCT_CUES = 200, 12
_MIN_FOREIGN_SHARE = 0.15  # of all words
_MAX_OWN_SHARE = 0.1  # own function words for each foreign one; text with more is mixed
_STRETCH_BYTES, _SAMPLE_BYTES, _STEP_BYTES = 1 << 19, 1 << 10, 1 << 14
_VECTOR_WORDS = 1000


def check_corpus_language(files: Sequence[StrPath], language: str, encoding: str) -> None:
    """Refuse a corpus that is plainly in another language.

    Sampling stops once the text does not look foreign. Streams can be read only once, and pass.
    """
    if any(map(is_stream, files)) or not _function_words(language):
        return
    counts, unjudged = Counter[str](), 0
    for block in read_blocks(files, encoding):
        for start in range(0, len(block.text), _STEP_BYTES):
            end = start + (_SAMPLE_BYTES if len(block.text) > _STRETCH_BYTES else _STEP_BYTES)
            counts.update(_WORD.findall(block.text[start:end].decode(errors="ignore").lower()))
        if (unjudged := unjudged + len(block.text)) > _STRETCH_BYTES:
            if not other_language(counts, language):
                return
            counts, unjudged = Counter(dict(counts.most_common(1 << 14))), 0
    _refuse_other(counts, language, describe(files))


def check_vocabulary_language(words: Sequence[str], language: str, model: StrPath) -> None:
    """Refuse a model of another language. `words`, commonest first, are weighted by Zipf's law."""
    ranked = enumerate(words[:_VECTOR_WORDS], 10)
    counts = {word: 10 * _VECTOR_WORDS // rank for rank, word in ranked if word.isalpha()}
    _refuse_other(counts, language, model)


def other_language(counts: Mapping[str, int], language: str) -> str | None:
    """The language that words with these counts are plainly in, unless it is `language`."""

    def occurrences(words: set[str]) -> int:
        return sum(counts[word] for word in words)

    words, total = {word for word in counts if not word.isdigit()}, sum(counts.values())
    if total < _MIN_WORDS or not _function_words(language):
        return None
    cues = {code: _function_words(code) & words for code in sorted(stopwordsiso.langs())}
    own, best = _function_words(language) & words, max(cues, key=lambda c: occurrences(cues[c]))
    foreign = cues[best] - own
    is_plain = (
        len(foreign) >= _MIN_DISTINCT_CUES
        and occurrences(foreign) >= _MIN_FOREIGN_SHARE * total
        and occurrences(own - cues[best]) < _MAX_OWN_SHARE * occurrences(foreign)
    )
    return best if is_plain else None


def _refuse_other(counts: Mapping[str, int], language: str, path: StrPath) -> None:
    if other := other_language(counts, language):
        cause = (
            f"this looks like {english_name(other)} ({other}), not {english_name(language)} "
            f"({language}); name its language, or pass --no-check-language"
        )
        raise FileError(path, cause)


def _function_words(language: str) -> set[str]:
    return stopwordsiso.stopwords(_LIST_CODES.get(language, language))
