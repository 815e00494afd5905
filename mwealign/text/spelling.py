"""One spelling of an expression, shared by corpus, lexicon, dictionary and query."""

import re
import unicodedata

import regex

from mwealign.errors import UsageError
from mwealign.settings.choices import Segmenter, choice
from mwealign.text import languages
from mwealign.text.encodings import unifier
from mwealign.text.escapes import unescaped
from mwealign.text.segmenters import SCRIPTS, word_finder
from mwealign.text.sorted_lemmas import without_prefix

JOINT = "_"  # between the words of a merged token

# Stored vocabularies name the revision that spelled them, and their queries are spelled by it.
# The second added `escapes` and `encodings`.
REVISION = 2

WordTuple = tuple[str, ...]  # an expression's words

_INVISIBLE = re.compile(r"[\u00ad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Putting marks in order takes time that grows with the square of their number.
_MAX_MARKS = 256
_SURPLUS_MARKS = regex.compile(rf"\p{{M}}(?<!\p{{M}}{{2}})\p{{M}}{{{_MAX_MARKS - 1}}}\K\p{{M}}+")
_LOOKALIKES = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-"}

_LETTER = r"[\p{L}\p{M}\p{N}\u200c\u200d]"
_RUN = rf"{_LETTER}+(?:(?:_+|[·׳״]|(?<=\d)[.,:](?=\d)|(?<=\p{{Hebrew}})\"){_LETTER}+)*"
_ABBREVIATION = rf"(?:\p{{L}}\.){{2,64}}(?!{_LETTER})"
_POSSESSIVE = rf"(?<={_LETTER}|\.|^| )'s(?!{_LETTER})"
_PLAIN = r"\n|\p{L}++(?=[\s,;)]|\.\n)"  # most tokens, and quick to match
_OTHER = rf"(?!(?<={_LETTER})-{_LETTER})[^\s\u200b\p{{Cc}}]"
_HAS_LETTER = regex.compile(r"[\p{L}\p{N}]")
_SPACED_HYPHEN = regex.compile(r" +-+ *|-+ +")
_UNSPACED = regex.compile(SCRIPTS)
_NEEDLESS_SPACE = regex.compile(rf"(?<={SCRIPTS}) | (?={SCRIPTS})")
_MAX_RUN_CHARACTERS = 4096  # that a word finder is given at once


def _token_pattern(language: str) -> str:
    if language == "en":
        word = rf"{_RUN}(?:(?!{_POSSESSIVE})'{_RUN})*|{_POSSESSIVE}"
    elif language in languages.ELIDING:
        word = rf"{_RUN}(?:'(?=\p{{L}}| |$))?"
    else:
        word = rf"{_RUN}(?:'{_RUN})*"
    return f"{_PLAIN}|{_ABBREVIATION}|{word}|{_OTHER}"


def as_one_token(text: str) -> str:
    """`a b` as `a_b`."""
    return JOINT.join(text.split())


def is_word(token: str) -> bool:
    """Whether a token has a letter or a digit."""
    return token.isalnum() or _HAS_LETTER.search(token) is not None


class Speller:
    """Normalises and segments the text of one language."""

    def __init__(
        self, language: str, segmenter: str | None = None, revision: int = REVISION
    ) -> None:
        self.revision = revision
        options = languages.segmenters_of(language)
        self.language, self.segmenter = language, choice(Segmenter, segmenter or options[0])
        if self.segmenter not in options:
            raise UsageError(f"the segmenter for {language} must be {' or '.join(options)}")
        self.finds_words = self.segmenter is not Segmenter.RULES
        self._tokens = regex.compile(_token_pattern(language), regex.MULTILINE)
        self._contractions = languages.CONTRACTIONS.get(language, {})
        marks = languages.OPTIONAL_MARKS.get(language)
        proclitics = languages.PROCLITICS.get(language)
        self.has_contractions = bool(self._contractions or proclitics)
        self._marks = regex.compile(marks) if marks else None
        self._proclitics = regex.compile(f"(?<=_[{proclitics}])_(?=.)") if proclitics else None

    def normalize(self, text: str) -> str:
        """Lowercase NFC, with one encoding of each letter and mark, and nothing invisible."""
        text = unescaped(text) if "&" in text and self.revision > 1 else text
        if not (is_ascii := text.isascii()):
            text = _INVISIBLE.sub("", text)
            text = _SURPLUS_MARKS.sub("", text) if len(text) > _MAX_MARKS else text
            text = unicodedata.normalize("NFC", text).replace("İ", "i")
            for lookalike, plain in _LOOKALIKES.items():
                text = text.replace(lookalike, plain)
        if self.language in languages.DOTLESS_I:
            text = text.replace("I", "ı")
        text = text.lower()
        return text if is_ascii or self.revision == 1 else unifier(self.language)(text)

    def segment(self, normalized: str) -> list[str]:
        """Words, punctuation and newlines. A hyphen inside a word only separates, like a space."""
        if self.finds_words:
            return self.analyze(normalized)[0]
        # Giving up the GIL for each token would cost more than finding it.
        return self._tokens.findall(normalized, concurrent=False)

    def analyze(self, normalized: str) -> tuple[list[str], list[str]]:
        """The tokens and their lemmas, for a speller that `finds_words`."""
        finder = word_finder(self.segmenter)
        tokens: list[str] = []
        lemmas: list[str] = []
        for run in self._tokens.findall(finder.standardize(normalized)):
            if not _UNSPACED.search(run):
                tokens.append(run)
                lemmas.append(run)
                continue
            for start in range(0, len(run), _MAX_RUN_CHARACTERS):
                words, their_lemmas = finder.analyze(run[start : start + _MAX_RUN_CHARACTERS])
                tokens += words
                lemmas += their_lemmas
        return tokens, lemmas

    def standardize(self, text: str) -> str:
        """Text that is already segmented, in the characters that `segment` would give."""
        text = self.normalize(text)
        return word_finder(self.segmenter).standardize(text) if self.finds_words else text

    def closed_up(self, text: str) -> str:
        """The text without the spaces that Chinese and Japanese do not write."""
        return _NEEDLESS_SPACE.sub("", text) if self.language in languages.SEGMENTERS else text

    def unmarked(self, text: str) -> str:
        """The text without the vowel points or stress marks that the language may leave out."""
        return (self._marks and self._marks.sub("", text)) or text

    def words(self, expression: str) -> WordTuple:
        """An entry's or query's tokens, whether spaces, hyphens or underscores part them."""
        text = self.normalize(without_prefix(expression))
        if text.replace(" ", "").isalnum() and not self.finds_words:
            return tuple(text.split())
        text = _SPACED_HYPHEN.sub("-", " ".join(text.replace(JOINT, " ").split()))
        # Another tool's segmentation is undone, so that it meets ours.
        tokens = self.segment(self.closed_up(text) if self.finds_words else text)
        inner = [place for place, token in enumerate(tokens) if is_word(token)]
        return tuple(tokens[inner[0] : inner[-1] + 1] if inner else tokens)

    def key(self, expression: str) -> str:
        """The vocabulary key: `Hot Dog`, `hot-dog` and `hot_dog` all give `hot_dog`."""
        return JOINT.join(self.words(expression))

    def expand_contractions(self, words: WordTuple) -> WordTuple:
        """The words as treebanks write them: `del todo` as `de el todo`."""
        return tuple(" ".join(self._contractions.get(word, word) for word in words).split(" "))

    def is_cut_one_way(self, words: WordTuple) -> bool:
        """Whether no word is a contraction, or could be written without some of its marks."""
        if self._marks and self._marks.search("".join(words)):
            return False
        return not self._contractions or self._contractions.keys().isdisjoint(words)

    def contract(self, key: str) -> str:
        """`de_el_todo` as it is written: `del_todo`."""
        padded = f"{JOINT}{key}{JOINT}"
        for contraction, words in self._contractions.items():
            padded = padded.replace(f" {words} ".replace(" ", JOINT), JOINT + contraction + JOINT)
        if self._proclitics:
            padded = self._proclitics.sub("", padded)
        return padded[1:-1]

    def skeleton(self, key: str) -> str:
        """A looser key, which ignores optional marks, contractions and where words were cut."""
        if self.language in languages.WRITTEN_WITHOUT_SPACES:
            return key.replace(JOINT, "")
        return self.contract(self.unmarked(key))
