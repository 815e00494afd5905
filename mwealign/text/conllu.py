"""CoNLL-U, and its extensions such as CUPT."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter

from mwealign.runtime.errors import FileError
from mwealign.runtime.reading import StrPath, numbered_lines

BLANK = "_"
PARTICLE = "PRT"  # stands in for the UPOS of a verb's particle, which is ADP or ADV

Word = tuple[str, ...]

_STANDARD_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_WORDS_PER_BLOCK = 200_000
_OPENING = re.compile(rb"\s*# *global\.columns *=|(?:#[^\n]*\n|\n)*+1(?:-\d+)?(?:\t[^\t\n]+){9}")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_PARTICLE_TAGS = frozenset({"RP", "PTKVZ", "compound:prt", "prt"})


def looks_like_conllu(opening: bytes) -> bool:
    return _OPENING.match(opening) is not None


def conllu_blocks(
    path: StrPath, chunks: Iterable[bytes], tagged: bool = False
) -> Iterator[list[bytes]]:
    """Blocks of forms, their lemmas and, if `tagged`, their tags, a sentence to a line."""
    forms: list[str] = []
    lemmas: list[str] = []
    tags: list[str] = []
    columns = (forms, lemmas, tags) if tagged else (forms, lemmas)
    for _, sentence in sentences(path, chunks, ("UPOS", "XPOS", "DEPREL") if tagged else ()):
        for word in sentence:
            form_words, lemma_words = written_words(word[1], word[2])
            forms += form_words
            lemmas += lemma_words
            if tagged:
                tags += [_tag(*word[3:])] * len(form_words)
        for column in columns:
            column.append("\n")
        if len(forms) >= _WORDS_PER_BLOCK:
            yield _drained(columns)
    if forms:
        yield _drained(columns)


def written_words(form: str, lemma: str) -> tuple[list[str], list[str]]:
    """The words of a form, which may hold spaces, and a lemma or `BLANK` for each."""
    if form == BLANK != lemma:  # a step of a derivation, which the next row spells out
        return [], []
    forms, lemmas = form.split(), lemma.split()
    return forms, lemmas if len(lemmas) == len(forms) else [BLANK] * len(forms)


def sentences(
    path: StrPath, chunks: Iterable[bytes], further: Sequence[str] = ()
) -> Iterator[tuple[list[int], list[Word]]]:
    """Each sentence's line numbers and words: ID, form, lemma and the `further` columns."""
    wanted = ("ID", "FORM", "LEMMA", *further)
    width, pick = _layout(_STANDARD_COLUMNS, wanted)
    numbers: list[int] = []
    sentence: list[Word] = []
    for number, line in numbered_lines(path, chunks):
        if line.startswith("#"):
            name, _, columns = line[1:].partition("=")
            if name.strip() == "global.columns":
                if not {"ID", "FORM"} <= set(columns.split()):
                    raise FileError(path, "global.columns must name ID and FORM", number)
                width, pick = _layout(columns, wanted)
        elif line.strip():
            fields = line.split("\t")
            if len(fields) < width:
                cause = f"expected {width} tab-separated columns, found {len(fields)}"
                raise FileError(path, cause, number)
            fields.append(BLANK)
            word = pick(fields)
            if word[0].isdigit():
                if word[0] == "1" and sentence:  # files joined without their last blank line
                    yield numbers, sentence
                    numbers, sentence = [], []
                numbers.append(number)
                sentence.append(word)
            elif not _RANGE_OR_EMPTY_NODE.fullmatch(word[0]):
                raise FileError(path, f"{word[0][:40]!r} is not a CoNLL-U word ID", number)
        elif sentence:
            yield numbers, sentence
            numbers, sentence = [], []
    if sentence:
        yield numbers, sentence


def _layout(columns: str, wanted: Sequence[str]) -> tuple[int, Callable[[list[str]], Word]]:
    """The number of columns, and how to pick the wanted ones; for a missing one, the last field."""
    names = columns.split()
    width = len(names)
    names.append("PARSEME:MWE")  # where CUPT has it, should the file not say
    return width, itemgetter(*(names.index(name) if name in names else -1 for name in wanted))


def _tag(upos: str, xpos: str, relation: str) -> str:
    if xpos in _PARTICLE_TAGS or relation in _PARTICLE_TAGS:
        return PARTICLE
    return "".join(upos.upper().split()) or BLANK


def _drained(columns: Sequence[list[str]]) -> list[bytes]:
    texts = [" ".join(column).encode() for column in columns]
    for column in columns:
        column.clear()
    return texts
