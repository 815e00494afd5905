"""Reading CoNLL-U, and its extensions such as CUPT."""

import re
from collections.abc import Iterable, Iterator

from mwealign.corpus.sentence import BLANK, Sentence
from mwealign.errors import FileError
from mwealign.files.reading import line_blocks
from mwealign.settings.shared import StrPath

STANDARD_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
DECLARATION = re.compile(r"\ufeff?#\s*global\.columns\s*=(.*)")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_IDS = list(map(str, range(1, 1000)))


def sentences(
    path: StrPath, chunks: Iterable[bytes], number: int = 1, columns: str = STANDARD_COLUMNS
) -> Iterator[Sentence]:
    """Parse CoNLL-U. The chunks start at line `number`, where these `columns` are in force."""
    reader = _Reader(path, columns)
    for block in line_blocks(path, chunks):
        *paragraphs, rest = block.decode().split("\n\n")
        for paragraph in paragraphs:
            lines = paragraph.split("\n")
            yield from reader.read(lines, number, whole=True)
            number += len(lines) + 1
        lines = rest.split("\n")[:-1]
        yield from reader.read(lines, number, whole=False)
        number += len(lines)
    yield from reader.finish()


class _Reader:
    def __init__(self, path: StrPath, columns: str) -> None:
        self._path = path
        self._rows: list[list[str]] = []
        self._numbers: list[int] = []
        self._asides: list[tuple[int, str]] = []
        self._declare(columns, 0)

    def read(self, lines: list[str], first: int, whole: bool) -> Iterator[Sentence]:
        """Yield the sentences that end in these lines. `whole` says that a blank line follows."""
        for number, line in enumerate(lines, first):
            line = line.removeprefix("\ufeff")  # where files were joined
            if not line or line.isspace():
                yield from self.finish()
            elif line[0] != "#":
                # Most sentences are rows of one width, numbered from 1: cut those in one go.
                if (
                    whole
                    and not self._rows
                    and (found := self._regular(lines[number - first :], number))
                ):
                    yield found
                    return
                if self._is_word(fields := line.split("\t"), number):
                    if self._rows and fields[self._layout["ID"]] == "1":  # a blank line is missing
                        yield from self.finish(keep_later=True)
                    self._rows.append(fields)
                    self._numbers.append(number)
                else:
                    self._asides.append((number, line))
            elif declared := DECLARATION.match(line):
                yield from self.finish(keep_later=True)
                self._declare(declared[1], number)
            else:
                self._asides.append((number, line))
        if whole:
            yield from self.finish()

    def finish(self, keep_later: bool = False) -> Iterator[Sentence]:
        """The sentence so far. With `keep_later`, the lines after its words open the next."""
        if not self._rows:
            return
        width, fields = max(map(len, self._rows)), list[str]()
        for row in self._rows:
            row += [BLANK] * (width - len(row))
            fields += row
        lines = list(map("\t".join, self._rows))
        own = sum(not keep_later or number < self._numbers[-1] for number, _ in self._asides)
        yield Sentence(
            self._path, self._layout, fields, width, lines, self._numbers, self._asides[:own]
        )
        self._rows, self._numbers, self._asides = [], [], self._asides[own:]

    def _regular(self, lines: list[str], first: int) -> Sentence | None:
        """The lines as a sentence, if all are words of one width that are numbered from 1."""
        if len(lines) > len(_IDS):
            return None
        fields, width = "\t".join(lines).split("\t"), lines[0].count("\t") + 1
        if width < self._width or len(fields) != width * len(lines):
            return None
        if fields[self._layout["ID"] :: width] != _IDS[: len(lines)]:
            return None
        asides, self._asides = self._asides, []
        return Sentence(
            self._path, self._layout, fields, width, lines, range(first, first + len(lines)), asides
        )

    def _is_word(self, fields: list[str], number: int) -> bool:
        if len(fields) < self._width:
            cause = f"expected {self._width} tab-separated columns, found {len(fields)}"
            raise FileError(self._path, cause, number)
        word = fields[self._layout["ID"]]
        if not word.isdigit() and not _RANGE_OR_EMPTY_NODE.fullmatch(word):
            raise FileError(self._path, f"{word[:40]!r} is not a CoNLL-U word ID", number)
        return word.isdigit()

    def _declare(self, columns: str, number: int) -> None:
        self._layout = {name: place for place, name in enumerate(columns.split())}
        self._width = len(columns.split())
        if not self._layout.keys() >= {"ID", "FORM"}:
            raise FileError(self._path, "global.columns must name ID and FORM", number)
