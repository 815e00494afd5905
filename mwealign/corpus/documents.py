"""From a corpus's file, whatever its format, to running text or CoNLL-U.

Every command that reads a corpus does so through `read_documents`.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from mwealign.corpus import fields, markup
from mwealign.corpus.pdf import pdf_pages, without_running_heads
from mwealign.corpus.sources import CorpusFile
from mwealign.corpus.tmx import translation_units
from mwealign.corpus.web_pages import page_lines
from mwealign.corpus.word import word_lines
from mwealign.errors import UnreadableError
from mwealign.files.archives import unpacked
from mwealign.files.formats import Format
from mwealign.files.inputs import Input, opened
from mwealign.files.reading import is_stream, peeked
from mwealign.settings.shared import StrPath
from mwealign.text.languages import is_code_of

_CHUNK_CHARACTERS, _MAX_TITLE_ROWS = 1 << 20, 6
_PLAIN = (Format.TEXT, Format.CSV, Format.TSV)


class Document(NamedTuple):
    """A file of a corpus, or of one of its archives."""

    path: StrPath
    format: Format
    chunks: Iterator[bytes]  # of UTF-8, to be read before the next document is asked for


def read_documents(path: StrPath, encoding: str, annotated: bool = False) -> Iterator[Document]:
    """The file's text, or that of each file in it. With `annotated`, only CoNLL-U will do.

    A file without readable text is an error if the user named it. If it was only found in a folder
    or an archive, a warning names it.
    """
    file = CorpusFile.of(path)
    with opened(file.path, encoding) as whole:
        for source in unpacked(whole):
            try:
                if source.format is Format.CONLLU or (annotated and source.format in _PLAIN):
                    yield Document(source.path, Format.CONLLU, source.chunks())
                elif annotated:
                    raise UnreadableError(*source.mismatch("CoNLL-U or CUPT").args)
                else:
                    first, chunks = peeked(_running_text(source, file))
                    if not first and source.format not in _PLAIN:
                        raise UnreadableError(source.path, f"found no text in {source.format}")
                    yield Document(source.path, source.format, chunks)
            except UnreadableError as error:
                if source is whole and not file.in_folder:
                    raise
                file.warn(f"skipped {error}")


def is_annotated(files: Iterable[StrPath], encoding: str) -> bool:
    """Whether all the text is CoNLL-U or CUPT. A stream can be read only once, and so is not."""
    return all(
        not is_stream(path)
        and all(d.format is Format.CONLLU for d in read_documents(path, encoding))
        for path in files
    )


def _running_text(source: Input, file: CorpusFile) -> Iterator[bytes]:
    """Formats that mark their own paragraphs have no wrapped lines."""
    match source.format:
        case Format.TEXT:
            return maybe_unwrapped(source.chunks(), file)
        case Format.CSV | Format.TSV:
            return _table_text(source, file)
        case Format.JSON | Format.JSON_LINES:
            return maybe_unwrapped(_chunks(_json_texts(source, file)), file)
        case Format.TAGGED:
            return maybe_unwrapped(_chunks(markup.tagged_lines(source)), file)
        case Format.PDF:
            return maybe_unwrapped(_chunks(_pdf_lines(source, file)), file, is_typeset=True)
        case Format.WORKBOOK:
            return _chunks(fields.workbook_texts(source, file.text_field))
        case Format.VERTICAL:
            return _chunks(markup.vertical_lines(source))
        case Format.XML:
            return _chunks(markup.xml_lines(source))
        case Format.HTML:
            return _chunks(page_lines(source))
        case Format.WORD:
            return _chunks(word_lines(source))
        case Format.TMX:
            return _chunks(_segments(source, file))
    raise UnreadableError(*source.mismatch("text").args)


def maybe_unwrapped(
    chunks: Iterator[bytes], file: CorpusFile, is_typeset: bool = False
) -> Iterator[bytes]:
    if not file.unwrap:
        return chunks
    from mwealign.corpus.unwrapping import unwrapped  # annotated text needs no numba

    return unwrapped(chunks, file.language, is_typeset)


def _chunks(texts: Iterable[str]) -> Iterator[bytes]:
    """Each text as a line or several."""
    batch, size = [], 0
    for text in chain(texts, [None]):
        if text is not None:
            batch.append(text if text.endswith("\n") else text + "\n")
            size += len(text) + 1
        if size > _CHUNK_CHARACTERS or (size and text is None):
            joined = "".join(batch).replace("\r\n", "\n").replace("\r", "\n")
            yield joined.replace("\0", " ").encode(errors="replace")
            batch, size = [], 0


def _table_text(source: Input, file: CorpusFile) -> Iterator[bytes]:
    """The text's column, if a header names one; else the file as it is."""
    first, chunks = peeked(source.chunks())
    for number, line in enumerate(first.decode().split("\n", _MAX_TITLE_ROWS)[:-1], 1):
        delimiter = max("\t,;", key=line.count)
        column = fields.text_column(line.split(delimiter), file.text_field)
        # Further down, only a row of several cells is a header, and not a line of the text.
        if column is not None and (number == 1 or delimiter in line):
            return _chunks(fields.column_texts(source.path, chunks, number, delimiter, column))
    file.warn(f"{source.path}: no column is headed {file.text_field!r}, so all are read as text")
    return chunks


def _json_texts(source: Input, file: CorpusFile) -> Iterator[str]:
    first, nulls = 0, 0
    for line, text in fields.json_texts(source, file.text_field):
        if text is None:
            first, nulls = first or line, nulls + 1
        else:
            yield text
    if nulls:
        file.warn(f"{source.path}:{first}: this record's text is null ({nulls:,} such in all)")


def _pdf_lines(source: Input, file: CorpusFile) -> list[str]:
    pages = pdf_pages(source)
    if not any(pages):
        raise UnreadableError(source.path, "the PDF has no text; if it is a scan, it needs OCR")
    if blank := [str(number) for number, lines in enumerate(pages, 1) if not lines]:
        listed = ", ".join(blank[:20]) + ", …" * (len(blank) > 20)
        file.warn(f"{source.path}: {len(blank)} of {len(pages)} pages have no text: {listed}")
    return without_running_heads(pages)


def _segments(source: Input, file: CorpusFile) -> Iterator[str]:
    if not file.language:
        raise UnreadableError(source.path, "this has several languages; tokenize one of them first")
    tags = set[str]()
    for _, segments in translation_units(source):
        tags.update(tag for tag, _ in segments)
        yield from (text for tag, text in segments if text and is_code_of(tag, file.language))
    if not any(is_code_of(tag, file.language) for tag in tags):
        cause = f"no segment is in {file.language}; there are {', '.join(sorted(tags)[:30])}"
        raise UnreadableError(source.path, cause)
