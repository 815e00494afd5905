"""Cutting CoNLL-U between sentences, so that its parts can be parsed apart."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from mwealign.corpus.conllu import DECLARATION, STANDARD_COLUMNS, sentences
from mwealign.corpus.sentence import Sentence
from mwealign.errors import FileError
from mwealign.files.reading import line_blocks
from mwealign.settings.shared import StrPath

_TAIL_BYTES = 1 << 12


@dataclass(frozen=True)
class Shard:
    """Whole lines of a CoNLL-U file, with the first one's number and the columns in force."""

    path: StrPath
    text: bytes
    line: int = 1
    columns: str = STANDARD_COLUMNS

    def sentences(self) -> Iterator[Sentence]:
        return sentences(self.path, [self.text], self.line, self.columns)

    def after(self, cut: int) -> Shard:
        """The rest of the shard, from byte `cut` on."""
        line = self.line + self.text.count(b"\n", 0, cut)
        return Shard(self.path, self.text[cut:], line, self._columns_at(cut))

    def _columns_at(self, end: int) -> str:
        while (end := self.text.rfind(b"global.columns", 0, end)) >= 0:
            start = self.text.rfind(b"\n", 0, end) + 1
            if declared := DECLARATION.match(
                self.text[start : self.text.index(b"\n", end)].decode()
            ):
                return declared[1]
        return self.columns


def shards_of(
    path: StrPath, chunks: Iterable[bytes], line: int = 1, columns: str = STANDARD_COLUMNS
) -> Iterator[Shard]:
    """Cut CoNLL-U into at least one shard. Each holds a sentence, unless the file has none."""
    pending, searched = Shard(path, b"", line, columns), 0
    for block in line_blocks(path, chunks):
        # An endless sentence is searched again only when it has doubled.
        if len(pending.text) > 2 * searched:
            rest = _from_last_sentence(pending)
            if cut := len(pending.text) - len(rest.text):
                yield replace(pending, text=pending.text[:cut])
            pending, searched = rest, 0 if cut else len(rest.text)
        pending = replace(pending, text=pending.text + block)
    yield pending


def _from_last_sentence(shard: Shard) -> Shard:
    """The shard from its last sentence on, which may be unfinished. Only its end is parsed."""
    text, size = shard.text, _TAIL_BYTES
    while True:
        start = text.rfind(b"\n", 0, max(len(text) - size, 0)) + 1
        tail = shard.after(start)
        try:
            found = list(tail.sentences())
        except FileError:
            return tail.after(len(tail.text))  # whoever parses it all reports its first fault
        if len(found) > 1:
            first = min([found[-1].numbers[0], *(number for number, _ in found[-1].asides)])
            return tail.after(len(tail.text) - len(tail.text.split(b"\n", first - tail.line)[-1]))
        if start == 0:
            return shard
        size *= 4
