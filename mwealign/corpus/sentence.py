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
    """A sentence's rows, with all that is needed to write them back unchanged."""

    path: StrPath
    layout: Layout
    fields: list[str]  # the cells of the syntactic words, row after row
    width: int  # cells in a row
    lines: Sequence[str]  # the same rows, as the file has them
    numbers: Sequence[int]  # those lines' numbers in the file
    asides: list[tuple[int, str]]  # the comments, ranges and empty nodes, with line numbers

    @classmethod
    def bare(cls, forms: Sequence[str], lemmas: Sequence[str]) -> Sentence:
        """A sentence that comes from no file, and has only forms and lemmas."""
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
        """Each word's lemma. A missing one is replaced by the word's form.

        Some treebanks give a derived word several rows, with the lemma on a formless row before it.
        Such a word takes that lemma.
        """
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
                beside = zip(tags, column, strict=True)
                tags = [PARTICLE if mark in _PARTICLE_TAGS else tag for tag, mark in beside]
        return tags

    @cached_property
    def heads(self) -> list[int] | None:
        """The index of each word's head, or -1 for a root; None if the sentence is not parsed."""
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
