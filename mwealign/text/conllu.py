"""CoNLL-U, and its extensions such as CUPT."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from mwealign.runtime.errors import FileError
from mwealign.runtime.reading import StrPath, numbered_lines

BLANK = "_"
PARTICLE = "PRT"  # stands in for the UPOS of a verb's particle, which is ADP or ADV
MWE_COLUMN = "PARSEME:MWE"

_STANDARD_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_OPENING = re.compile(rb"\s*# *global\.columns *=|(?:#[^\n]*\n|\n)*+1(?:-\d+)?(?:\t[^\t\n]+){9}")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_PARTICLE_TAGS = frozenset({"RP", "PTKVZ", "compound:prt", "prt"})

Layout = Mapping[str, int]  # each column's place


@dataclass
class Sentence:
    path: StrPath
    layout: Layout
    rows: list[list[str]]  # the syntactic words' fields
    numbers: list[int]  # their lines
    asides: list[tuple[int, str]]  # the comments, ranges and empty nodes, with their lines

    @classmethod
    def bare(cls, forms: Sequence[str], lemmas: Sequence[str]) -> "Sentence":
        return cls(
            "", {"FORM": 0, "LEMMA": 1}, [*map(list, zip(forms, lemmas, strict=True))], [], []
        )

    def __len__(self) -> int:
        return len(self.rows)

    def column(self, name: str) -> list[str]:
        if (place := self.layout.get(name)) is None:
            return [BLANK] * len(self.rows)
        return [row[place] for row in self.rows]

    @cached_property
    def forms(self) -> list[str]:
        return self.column("FORM")

    @cached_property
    def lemmas(self) -> list[str]:
        """A missing one is the form, or that of the formless rows before it, which derive it."""
        lemmas = self.column("LEMMA")
        if BLANK in lemmas or BLANK in self.forms:
            stem = BLANK
            for place, (form, lemma) in enumerate(zip(self.forms, lemmas, strict=True)):
                stem = stem if lemma == BLANK else lemma
                lemmas[place] = form if BLANK in (form, stem) else stem
                stem = stem if form == BLANK else BLANK
        return lemmas

    @cached_property
    def tags(self) -> list[str]:
        """Universal parts of speech in capitals, with `PARTICLE` for a verb's particles."""
        columns = map(self.column, ("UPOS", "XPOS", "DEPREL"))
        return [
            PARTICLE
            if xpos in _PARTICLE_TAGS or relation in _PARTICLE_TAGS
            else "".join(upos.upper().split()) or BLANK
            for upos, xpos, relation in zip(*columns, strict=True)
        ]

    @cached_property
    def heads(self) -> list[int] | None:
        """Each word's head's place, or -1; None if the sentence is not parsed."""
        heads = [int(head) if head.isdecimal() else 0 for head in self.column("HEAD")]
        return [h - 1 if h <= len(heads) else -1 for h in heads] if any(heads) else None


def looks_like_conllu(opening: bytes) -> bool:
    return _OPENING.match(opening) is not None


def is_verb(tag: str) -> bool:
    return tag.upper().startswith(("VERB", "AUX")) or tag == "V"


def written_words(form: str, lemma: str) -> tuple[list[str], list[str]]:
    """The words of a form, which may hold spaces, and a lemma or `BLANK` for each."""
    if form == BLANK != lemma:  # a step of a derivation, which the next row spells out
        return [], []
    forms, lemmas = form.split(), lemma.split()
    return forms, lemmas if len(lemmas) == len(forms) else [BLANK] * len(forms)


def sentences(path: StrPath, chunks: Iterable[bytes]) -> Iterator[Sentence]:
    layout = _layout(_STANDARD_COLUMNS)
    width, id_place = len(layout), 0
    sentence = Sentence(path, layout, [], [], [])
    for number, line in numbered_lines(path, chunks):
        if not line or line.isspace():
            if sentence.rows:
                yield sentence
                sentence = Sentence(path, layout, [], [], [])
        elif line[0] == "#":
            name, _, columns = line[1:].partition("=")
            if name.strip() != "global.columns":
                sentence.asides.append((number, line))
                continue
            layout = _layout(columns)
            if not layout.keys() >= {"ID", "FORM"}:
                raise FileError(path, "global.columns must name ID and FORM", number)
            width, id_place = len(columns.split()), layout["ID"]
            if not sentence.rows:
                sentence.layout = layout
        else:
            fields = line.split("\t")
            if len(fields) < width:
                cause = f"expected {width} tab-separated columns, found {len(fields)}"
                raise FileError(path, cause, number)
            word = fields[id_place]
            if word.isdigit():
                if word == "1" and sentence.rows:  # files joined without their last blank line
                    later = [a for a in sentence.asides if a[0] > sentence.numbers[-1]]
                    del sentence.asides[len(sentence.asides) - len(later) :]
                    yield sentence
                    sentence = Sentence(path, layout, [], [], later)
                sentence.rows.append(fields)
                sentence.numbers.append(number)
            elif _RANGE_OR_EMPTY_NODE.fullmatch(word):
                sentence.asides.append((number, line))
            else:
                raise FileError(path, f"{word[:40]!r} is not a CoNLL-U word ID", number)
    if sentence.rows:
        yield sentence


def _layout(columns: str) -> Layout:
    return {name: place for place, name in enumerate(columns.split())}
