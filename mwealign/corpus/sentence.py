"""An annotated sentence, in the columns of CoNLL-U."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

from mwealign.settings.shared import StrPath

BLANK = "_"
PARTICLE = "PRT"  # stands in for the UPOS of a verb's particle, which is ADP or ADV
MWE_COLUMN = "PARSEME:MWE"

_PARTICLE_TAGS = frozenset({"RP", "PTKVZ", "compound:prt", "prt"})

Layout = Mapping[str, int]  # each column's place


@dataclass
class Sentence:
    path: StrPath
    layout: Layout
    fields: list[str]  # of the syntactic words, row after row
    width: int
    lines: Sequence[str]  # the same rows, uncut
    numbers: Sequence[int]  # of those lines
    asides: list[tuple[int, str]]  # the comments, ranges and empty nodes, with their lines

    @classmethod
    def bare(cls, forms: Sequence[str], lemmas: Sequence[str]) -> Sentence:
        return cls(
            "", {"FORM": 0, "LEMMA": 1}, [*chain(*zip(forms, lemmas, strict=True))], 2, (), (), []
        )

    def __len__(self) -> int:
        return len(self.fields) // self.width

    def column(self, name: str) -> list[str]:
        place = self.layout.get(name)
        return [BLANK] * len(self) if place is None else self.fields[place :: self.width]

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
        tags = list(map(_standard_tag, self.column("UPOS")))
        for column in map(self.column, ("XPOS", "DEPREL")):
            if not _PARTICLE_TAGS.isdisjoint(column):
                marked = zip(tags, column, strict=True)
                tags = [PARTICLE if mark in _PARTICLE_TAGS else tag for tag, mark in marked]
        return tags

    @cached_property
    def heads(self) -> list[int] | None:
        """Each word's head's place, or -1; None if the sentence is not parsed."""
        heads = list(map(_head_place, self.column("HEAD")))
        if (highest := max(heads)) >= len(heads):
            return [head if head < len(heads) else -1 for head in heads]
        return heads if highest >= 0 else None


@lru_cache(maxsize=1024)
def _standard_tag(tag: str) -> str:
    return "".join(tag.upper().split()) or BLANK


@lru_cache(maxsize=1024)
def _head_place(head: str) -> int:
    return int(head[:9]) - 1 if head.isdecimal() else -1


def is_verb(tag: str) -> bool:
    return tag.upper().startswith(("VERB", "AUX")) or tag == "V"


def written_words(form: str, lemma: str) -> tuple[list[str], list[str]]:
    """The words of a form, which may hold spaces, and a lemma or `BLANK` for each."""
    if form == BLANK != lemma:  # a step of a derivation, which the next row spells out
        return [], []
    forms, lemmas = form.split(), lemma.split()
    return forms, lemmas if len(lemmas) == len(forms) else [BLANK] * len(forms)
