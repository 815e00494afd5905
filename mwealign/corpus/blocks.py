"""Reading plain text or CoNLL-U as a stream of blocks that can be processed apart."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from mwealign.corpus.sections import Section
from mwealign.corpus.sentence import Sentence, written_words
from mwealign.corpus.shards import Shard, shards_of
from mwealign.errors import FileError
from mwealign.files.formats import Format
from mwealign.files.reading import count_lines
from mwealign.settings.limits import MAX_TOKEN_BYTES
from mwealign.settings.shared import StrPath
from mwealign.text.escapes import plain_utf8

MAX_UNBROKEN_BYTES = 1 << 24
_LONG_LINE_BYTES = 1 << 20
_CUT_SEARCH_BYTES = 1 << 16
_FULL_STOP = "。".encode()  # all that breaks a line of Chinese or Japanese
_BREAK = re.compile(rb"\s|" + _FULL_STOP)

Inseparable = Callable[[str, str], bool]  # whether an MWE might hold these two adjacent words


@dataclass(frozen=True)
class Block:
    """UTF-8 text that can be processed without its neighbours."""

    text: bytes
    lemmas: bytes | None = None  # for annotated text: a lemma or `_` for each word of `text`
    tags: bytes | None = None  # likewise the parts of speech, if they were asked for
    sentences: Sequence[Sentence] = ()  # the parsed sentences, if they were asked for


class _OverlongError(FileError):
    """Text that cannot be cut into blocks."""


def never(left: str, right: str) -> bool:
    """The `Inseparable` that lets a line be cut between any two words."""
    return False


def read_blocks(
    files: Iterable[StrPath], encoding: str = "utf-8", tagged: bool = False
) -> Iterator[Block]:
    """The files as blocks of text; with `tagged`, CoNLL-U's parts of speech come too."""
    parts = (part for path in files for part in read_parts(Section(path, encoding), never))
    return (as_block(part, tagged) for part in parts)


def read_parts(section: Section, inseparable: Inseparable) -> Iterator[Block | Shard]:
    """Plain text as blocks, or CoNLL-U as shards that are yet to be parsed.

    An overlong line is cut, but never between two `inseparable` words.
    """
    for path, kind, chunks in section.documents():
        if kind is Format.CONLLU:
            yield from shards_of(path, chunks, section.line, section.columns)
            continue
        try:
            texts = _plain_blocks(path, chunks, section.line, inseparable)
            yield from (Block(plain_utf8(text)) for text in texts)
        except _OverlongError as error:
            # Only a plain file's lines are those of its text.
            raise FileError(
                path, error.cause, error.line if kind is Format.TEXT else None
            ) from None


def as_block(part: Block | Shard, tagged: bool = False, parsed: bool = False) -> Block:
    """Parse a shard, keeping its tags if `tagged` and its sentences if `parsed`."""
    return (
        part if isinstance(part, Block) else _annotated_block([*part.sentences()], tagged, parsed)
    )


def in_batches(found: Iterable[Sentence], words: int) -> Iterator[list[Sentence]]:
    """The sentences in lists, each but the last of at least so many `words`."""
    batch, size = [], 0
    for sentence in found:
        batch.append(sentence)
        if (size := size + len(sentence)) >= words:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _annotated_block(batch: Sequence[Sentence], tagged: bool, parsed: bool) -> Block:
    """The sentences as a block with a line for each."""
    forms: list[str] = []
    lemmas: list[str] = []
    tags: list[str] = []
    for sentence in batch:
        written = map(written_words, sentence.forms, sentence.column("LEMMA"), strict=True)
        for place, (form_words, lemma_words) in enumerate(written):
            forms += form_words
            lemmas += lemma_words
            if tagged:
                tags += [sentence.tags[place]] * len(form_words)
        for column in (forms, lemmas, tags):
            column.append("\n")
    text, given, their_tags = (" ".join(column).encode() for column in (forms, lemmas, tags))
    return Block(text, given, their_tags if tagged else None, batch if parsed else ())


def _plain_blocks(
    path: StrPath, chunks: Iterable[bytes], line: int, inseparable: Inseparable
) -> Iterator[bytes]:
    pending = b""
    for chunk in chunks:
        pending += chunk
        if (start := _overlong_token(pending)) is not None:
            cause = f"over {MAX_TOKEN_BYTES >> 20} MB without a space is too long for a token"
            raise _OverlongError(path, cause, line + pending.count(b"\n", 0, start))
        while end := _block_end(pending, inseparable):
            yield (block := pending[:end])
            pending, line = pending[end:], line + count_lines(block)
        if len(pending) > MAX_UNBROKEN_BYTES:
            cause = f"over {MAX_UNBROKEN_BYTES >> 20} MB of text with no place to break"
            raise _OverlongError(path, cause, line)
    if pending:
        yield pending + b"\n"


def _overlong_token(text: bytes) -> int | None:
    """Where the first token of over `MAX_TOKEN_BYTES` starts, if there is one."""
    start = 0
    while start + MAX_TOKEN_BYTES < len(text):
        limit = start + MAX_TOKEN_BYTES + 1
        near = _BREAK.search(text, limit - 256, limit) or _BREAK.search(text, start, limit)
        if not near:
            return start
        start = near.end()
    return None


def _block_end(text: bytes, inseparable: Inseparable) -> int:
    """Where the text's first block ends, or 0 if more text is needed.

    Where a long line is cut depends on that line alone, not on the chunks that it was read in.
    """
    end = 0
    while further := text.rfind(b"\n", end, end + _LONG_LINE_BYTES) + 1:
        end = further
    if end:
        return end
    line_end = text.find(b"\n") + 1
    for size in range(_LONG_LINE_BYTES, line_end or len(text) + 1, _LONG_LINE_BYTES):
        if cut := _safe_cut(text[:size], inseparable):
            return cut
    return line_end


def _safe_cut(line: bytes, inseparable: Inseparable) -> int:
    """A place near the end where the text may be parted, or 0."""
    if (stop := line.rfind(_FULL_STOP, 0, -1)) >= 0:
        return stop + len(_FULL_STOP)
    tail = line[-_CUT_SEARCH_BYTES:]
    words = tail.split()
    end = tail.rfind(words[-1]) if words else 0
    # The first and the last word may be incomplete.
    for right in range(len(words) - 2, 1, -1):
        end = tail.rfind(words[right], 0, end)
        if not inseparable(words[right - 1].decode(), words[right].decode()):
            return len(line) - len(tail) + end
    return 0
