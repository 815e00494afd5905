"""One spelling of an expression, shared by corpus, lexicon, dictionary and query."""

import unicodedata

import regex

from mwealign.text.languages import CONTRACTIONS, DOTLESS_I, ELIDING

SEGMENTER = "rules-1"
JOINT = "_"

_INVISIBLE = regex.compile(r"[\u00ad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_LOOKALIKES = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-"}

_LETTER = r"[\p{L}\p{M}\p{N}\u200c\u200d]"
_RUN = rf"{_LETTER}+(?:(?:_+|[·׳״]|(?<=\d)[.,:](?=\d)|(?<=\p{{Hebrew}})\"){_LETTER}+)*"
_ABBREVIATION = rf"(?:\p{{L}}\.){{2,}}(?!{_LETTER})"
_POSSESSIVE = rf"(?<={_LETTER}|\.|^| )'s(?!{_LETTER})"
_OTHER = rf"\n|(?!(?<={_LETTER})-{_LETTER})[^\s\u200b\p{{Cc}}]"
_HAS_LETTER = regex.compile(r"[\p{L}\p{N}]")
_SPACED_HYPHEN = regex.compile(r" +-+ *|-+ +")


def _token_pattern(language: str) -> str:
    if language == "en":
        word = rf"{_RUN}(?:(?!{_POSSESSIVE})'{_RUN})*|{_POSSESSIVE}"
    elif language in ELIDING:
        word = rf"{_RUN}(?:'(?=\p{{L}}| |$))?"
    else:
        word = rf"{_RUN}(?:'{_RUN})*"
    return f"{_ABBREVIATION}|{word}|{_OTHER}"


def is_word(token: str) -> bool:
    return token.isalnum() or _HAS_LETTER.search(token) is not None


class Speller:
    """Normalises and segments the text of one language."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._tokens = regex.compile(_token_pattern(language), regex.MULTILINE)
        self._contractions = CONTRACTIONS.get(language, {})

    def normalize(self, text: str) -> str:
        """Lowercase NFC with one apostrophe, one hyphen and no invisible marks."""
        if not text.isascii():
            text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).replace("İ", "i")
            for lookalike, plain in _LOOKALIKES.items():
                text = text.replace(lookalike, plain)
        if self.language in DOTLESS_I:
            text = text.replace("I", "ı")
        return text.lower()

    def segment(self, normalized: str) -> list[str]:
        """Words, punctuation and newlines. A hyphen inside a word only separates, like a space."""
        return self._tokens.findall(normalized)

    def words(self, expression: str) -> tuple[str, ...]:
        """An entry's or query's tokens, whether spaces, hyphens or underscores part them."""
        text = self.normalize(expression)
        if text.isalnum():
            return (text,)
        text = " ".join(text.replace(JOINT, " ").split())
        tokens = self.segment(_SPACED_HYPHEN.sub("-", text))
        inner = [place for place, token in enumerate(tokens) if is_word(token)]
        return tuple(tokens[inner[0] : inner[-1] + 1] if inner else tokens)

    def key(self, expression: str) -> str:
        """The vocabulary key: `Hot Dog`, `hot-dog` and `hot_dog` all give `hot_dog`."""
        return JOINT.join(self.words(expression))

    def expand_contractions(self, words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(" ".join(self._contractions.get(word, word) for word in words).split(" "))

    def contract(self, key: str) -> str:
        """`de_el_todo` as it is written: `del_todo`."""
        padded = f"{JOINT}{key}{JOINT}"
        for contraction, words in self._contractions.items():
            padded = padded.replace(f" {words} ".replace(" ", JOINT), JOINT + contraction + JOINT)
        return padded[1:-1]
