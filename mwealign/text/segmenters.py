"""Finding the words of Chinese and Japanese, which are written without spaces."""

import threading
import unicodedata
from functools import cache
from pathlib import Path
from typing import Protocol

import regex

from mwealign.extras import import_extra
from mwealign.settings.choices import Segmenter

SCRIPTS = r"[\p{Han}\p{Hiragana}\p{Katakana}ー々〆]"

_WIDTH_VARIANTS = regex.compile(r"[\uff01-\uff9f]+")
# The dictionary's package, and the feature that holds a word's base form as it is written.
_MECAB_DICTIONARIES = {Segmenter.IPADIC: ("ipadic", 6), Segmenter.UNIDIC: ("unidic_lite", 10)}


class WordFinder(Protocol):
    """A dictionary-based segmenter."""

    def standardize(self, text: str) -> str:
        """`text` in the characters that the dictionary uses."""

    def analyze(self, run: str) -> tuple[list[str], list[str]]:
        """The words of a run of letters, and their lemmas."""


class _Jieba:
    def __init__(self) -> None:
        rjieba, opencc = (
            import_extra(name, "Chinese", "rjieba opencc") for name in ("rjieba", "opencc")
        )
        self._cut, self._simplify = rjieba.cut, opencc.OpenCC("t2s").convert

    def standardize(self, text: str) -> str:
        return str(self._simplify(_one_width(text)))

    def analyze(self, run: str) -> tuple[list[str], list[str]]:
        words = self._cut(run)
        return words, words


class _MeCab:
    def __init__(self, package: str, lemma_feature: int) -> None:
        fugashi, dictionary = (
            import_extra(name, "Japanese", "fugashi ipadic unidic-lite")
            for name in ("fugashi", package)
        )
        folder = Path(dictionary.DICDIR).as_posix()
        self._tagger = fugashi.GenericTagger(
            f'-r "{folder}/mecabrc" -d "{folder}" -O "" '
            f'-F "%m %f[{lemma_feature}] " -U "%m %m " -E " "'
        )
        self._lock = threading.Lock()

    def standardize(self, text: str) -> str:
        return _one_width(text)

    def analyze(self, run: str) -> tuple[list[str], list[str]]:
        with self._lock:
            fields = self._tagger.parse(run).split(" ")
        if len(fields) % 2:  # the last word has no base form
            fields.append("")
        words = fields[::2]
        return words, [lemma or word for word, lemma in zip(words, fields[1::2], strict=True)]


@cache
def word_finder(segmenter: Segmenter) -> WordFinder:
    return _Jieba() if segmenter is Segmenter.JIEBA else _MeCab(*_MECAB_DICTIONARIES[segmenter])


def _one_width(text: str) -> str:
    """Full-width Latin letters and half-width kana as the usual ones."""
    return _WIDTH_VARIANTS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
