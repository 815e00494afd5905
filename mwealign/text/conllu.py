"""Forms and lemmas from CoNLL-U, and from its extensions such as CUPT."""

import re
from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter

from mwealign.runtime.errors import FileError
from mwealign.runtime.reading import StrPath, numbered_lines

NO_LEMMA = "_"
_STANDARD_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_WORDS_PER_BLOCK = 200_000
_OPENING = re.compile(rb"# *global\.columns *=|(?:#[^\n]*\n|\n)*+1(?:-\d+)?(?:\t[^\t\n]+){9}")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")


def looks_like_conllu(opening: bytes) -> bool:
    return _OPENING.match(opening) is not None


def conllu_blocks(path: StrPath, chunks: Iterable[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """Blocks of forms and their lemmas, word for word, a sentence to a line."""
    forms: list[str] = []
    lemmas: list[str] = []
    for sentence in _sentences(path, chunks):
        for form, lemma in sentence:
            form_words, lemma_words = form.split(), lemma.split()
            forms += form_words
            aligned = len(lemma_words) == len(form_words)
            lemmas += lemma_words if aligned else [NO_LEMMA] * len(form_words)
        forms.append("\n")
        lemmas.append("\n")
        if len(forms) >= _WORDS_PER_BLOCK:
            yield " ".join(forms).encode(), " ".join(lemmas).encode()
            forms, lemmas = [], []
    if forms:
        yield " ".join(forms).encode(), " ".join(lemmas).encode()


def _sentences(path: StrPath, chunks: Iterable[bytes]) -> Iterator[list[tuple[str, str]]]:
    width, pick = _layout(_STANDARD_COLUMNS)
    sentence: list[tuple[str, str]] = []
    for number, line in numbered_lines(chunks):
        if line.startswith("#"):
            name, _, columns = line[1:].partition("=")
            if name.strip() == "global.columns":
                if not {"ID", "FORM"} <= set(columns.split()):
                    raise FileError(path, "global.columns must name ID and FORM", number)
                width, pick = _layout(columns)
        elif line.strip():
            fields = line.split("\t")
            if len(fields) < width:
                cause = f"expected {width} tab-separated columns, found {len(fields)}"
                raise FileError(path, cause, number)
            fields.append(NO_LEMMA)
            word_id, form, lemma = pick(fields)
            if word_id.isdigit():
                sentence.append((form, lemma))
            elif not _RANGE_OR_EMPTY_NODE.fullmatch(word_id):
                raise FileError(path, f"{word_id!r} is not a CoNLL-U word ID", number)
        elif sentence:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _layout(columns: str) -> tuple[int, Callable[[list[str]], tuple[str, ...]]]:
    """The number of columns, and how to pick ID, form and lemma; without one, the last field."""
    names = columns.split()
    places = (names.index(name) if name in names else -1 for name in ("ID", "FORM", "LEMMA"))
    return len(names), itemgetter(*places)
