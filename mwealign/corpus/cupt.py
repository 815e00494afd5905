"""The MWE column of PARSEME's CUPT format."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mwealign.corpus.conllu import sentences
from mwealign.corpus.documents import read_documents
from mwealign.corpus.sentence import BLANK, MWE_COLUMN, Layout, Sentence
from mwealign.errors import FileError
from mwealign.settings.shared import StrPath

NO_MWE = "*"

_UNANNOTATED = frozenset({NO_MWE, BLANK, ""})
_CODE = re.compile(r"(\d+)(?::(\S+))?")


class Mention(NamedTuple):
    """An MWE in a sentence."""

    places: tuple[int, ...]  # its words' indices in the sentence, from 0 and rising
    category: str

    @property
    def gap(self) -> int:
        """How many other words stand between its first and its last."""
        return self.places[-1] - self.places[0] + 1 - len(self.places)


Annotated = tuple[Sentence, list[Mention]]


def lemma_multiset(sentence: Sentence, mention: Mention) -> tuple[str, ...]:
    """The mention's sorted, lowercased lemmas. Mentions with the same ones are one MWE."""
    return tuple(sorted(sentence.lemmas[place].lower() for place in mention.places))


def read_sentences(files: Iterable[StrPath], encoding: str) -> Iterator[Sentence]:
    for path in files:
        for document in read_documents(path, encoding, annotated=True):
            yield from at_least_one(document.path, sentences(document.path, document.chunks))


def at_least_one(path: StrPath, found: Iterator[Sentence]) -> Iterator[Sentence]:
    """The sentences, or an error if there are none."""
    if (first := next(found, None)) is None:
        raise FileError(path, "the file holds no sentence")
    yield first
    yield from found


def read_annotated(files: Iterable[StrPath], encoding: str) -> Iterator[Annotated]:
    """Each sentence of the CUPT files with its MWE mentions."""
    return ((sentence, annotation_of(sentence)) for sentence in read_sentences(files, encoding))


def annotation_of(sentence: Sentence) -> list[Mention]:
    """Like `mentions_of`, but a sentence without an MWE column is an error."""
    if _mwe_place(sentence.layout) >= sentence.width:
        cause = f"there is no {MWE_COLUMN} column; MWE annotation is needed here"
        raise FileError(sentence.path, cause, sentence.numbers[0])
    return mentions_of(sentence)


def is_unannotated(sentence: Sentence) -> bool:
    """Whether its MWE column is blank throughout, which is not to say that it has no MWE."""
    return NO_MWE not in sentence.fields[_mwe_place(sentence.layout) :: sentence.width]


def mentions_of(sentence: Sentence) -> list[Mention]:
    """The MWEs annotated in a sentence. A code on a range, such as `2-3`, covers its words."""
    column = _mwe_place(sentence.layout)
    cells = sentence.fields[column :: sentence.width] if column < sentence.width else []
    coded: list[tuple[Iterable[int], str, int]] = [
        ((place,), codes, sentence.numbers[place])
        for place, codes in enumerate(cells)
        if codes not in _UNANNOTATED
    ]
    for number, line in sentence.asides:
        fields = [] if line[0] == "#" else line.split("\t")
        if len(fields) > column and "-" in (span := fields[sentence.layout["ID"]]):
            first, last = map(int, span.split("-"))
            coded.append(
                (range(max(first - 1, 0), min(last, len(sentence))), fields[column], number)
            )

    members: dict[str, set[int]] = defaultdict(set)
    categories: dict[str, str] = {}
    for places, codes, number in coded:
        for code in codes.split(";") if codes.strip() not in _UNANNOTATED else ():
            if not (parsed := _CODE.fullmatch(code.strip())):
                cause = f"{codes[:40]!r} is not an MWE code such as *, 1:VID or 1;2:IRV"
                raise FileError(sentence.path, cause, number)
            members[parsed[1]].update(places)
            if parsed[2]:
                categories.setdefault(parsed[1], parsed[2])
    return [Mention(tuple(sorted(p)), categories.get(key, "")) for key, p in members.items() if p]


def columns_line(layout: Layout) -> str:
    """The comment that declares these columns and the MWE column."""
    return f"# global.columns = {' '.join(dict.fromkeys([*layout, MWE_COLUMN]))}\n"


def cupt_text(sentence: Sentence, mentions: Iterable[Mention]) -> str:
    """The sentence as it was read, but with these mentions in the MWE column."""
    codes = _codes(len(sentence), mentions)
    column, width = _mwe_place(sentence.layout), sentence.width
    if column >= width:
        lines = [f"{line}\t{code}" for line, code in zip(sentence.lines, codes, strict=True)]
    else:
        rows = zip(sentence.lines, sentence.fields[column::width], codes, strict=True)
        after = width - column
        lines = [line if old == new else _replaced(line, after, new) for line, old, new in rows]
    for earlier, (number, line) in enumerate(sentence.asides):
        if line[0] != "#":
            fields = line.split("\t")
            line = "\t".join([*fields[:column], NO_MWE, *fields[column + 1 :]])
        lines.insert(earlier + bisect(sentence.numbers, number), line)
    return "\n".join(lines) + "\n\n"


def _replaced(line: str, from_end: int, code: str) -> str:
    fields = line.rsplit("\t", from_end)
    fields[-from_end] = code
    return "\t".join(fields)


def _codes(size: int, mentions: Iterable[Mention]) -> list[str]:
    """Each word's cell in the MWE column, such as `1:VID`, `1;2` or `*`."""
    codes = [NO_MWE] * size
    for number, (places, category) in enumerate(sorted(mentions), 1):
        for place in places:
            code = f"{number}:{category}" if category and place == places[0] else str(number)
            codes[place] = code if codes[place] == NO_MWE else f"{codes[place]};{code}"
    return codes


def _mwe_place(layout: Layout) -> int:
    """The index of the MWE column. If the file does not declare it, it follows the others."""
    return layout.get(MWE_COLUMN, len(layout))
