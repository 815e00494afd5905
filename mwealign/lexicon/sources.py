"""Reading any source of MWEs or of senses."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from mwealign.errors import FileError
from mwealign.files.archives import data_files
from mwealign.files.checksums import file_checksum
from mwealign.files.formats import Format
from mwealign.files.inputs import Input, opened
from mwealign.files.memory import Texts
from mwealign.files.reading import as_list, is_stream
from mwealign.lexicon import lmf, wordnet
from mwealign.lexicon.entries import Entry, Lexicon, add_entries
from mwealign.lexicon.json_lists import read_json_list
from mwealign.lexicon.mwetoolkit import read_mwetoolkit
from mwealign.lexicon.parseme import read_cupt
from mwealign.lexicon.term_lists import read_term_list
from mwealign.lexicon.usages import entries_of
from mwealign.lexicon.wordnet import Sense
from mwealign.settings.shared import Paths, StrPath
from mwealign.text.languages import SEGMENTERS
from mwealign.text.spelling import Speller

BUNDLED, IN_MEMORY = "bundled", "<entries>"


Sourced = list[tuple[StrPath, list[Entry]]]


def load_lexicon(speller: Speller, sources: Paths | None, encoding: str = "utf-8") -> Lexicon:
    """The MWEs of all the sources, by default the bundled wordnet."""
    return united(read_sources(speller, sources, encoding), speller)


def read_sources(
    speller: Speller, sources: Paths | Sequence[StrPath | Entry] | None, encoding: str = "utf-8"
) -> Sourced:
    """Each source with its entries. A source is a file, a wordnet's name, or itself an `Entry`."""
    given = as_list(sources) or [BUNDLED]
    read = [(s, list(_entries(s, speller, encoding))) for s in lexicon_files(given)]
    entries = [each for each in given if isinstance(each, Entry)]
    return [*read, (IN_MEMORY, entries)] if entries else read


def lexicon_files(sources: Paths | Sequence[StrPath | Entry] | None) -> list[StrPath]:
    """The sources that name a file or a wordnet, without any `Entry` objects."""
    return [source for source in as_list(sources) if not isinstance(source, Entry)]


def is_file(source: StrPath | Entry) -> bool:
    """Whether the source is one lasting file, whose bytes alone decide its entries."""
    if isinstance(source, Entry | Texts) or str(source).startswith(lmf.INSTALLED):
        return False
    return source == BUNDLED or (Path(source).is_file() and not is_stream(source))


def checksums_of(files: Sequence[StrPath], language: str) -> list[tuple[str, str]]:
    """The name and checksum of each of the files, and of the wordnet that any may consult."""
    if wordnet.has_bundled_table(language):
        files = [*files, wordnet.bundled_table(language, "")]
    return [(str(file), "" if file == BUNDLED else file_checksum(file)) for file in files]


def read_labels(speller: Speller, sources: Paths | None, encoding: str) -> list[Entry]:
    """All the sources' entries, single words too, for their categories and parts of speech."""
    sourced = read_sources(speller, sources, encoding) if sources else []
    return [entry for _, entries in sourced for entry in entries]


def read_terms(speller: Speller, sources: Paths, encoding: str) -> list[str]:
    """The distinct expressions of all the sources, single words too, as they are spelled there."""
    terms: dict[str, None] = {}
    for path, entries in read_sources(speller, sources, encoding):
        if not (expressions := [entry.expression for entry in entries if entry.expression]):
            raise FileError(path, "the list holds no term")
        terms |= dict.fromkeys(expressions)
    return list(terms)


def united(sourced: Sourced, speller: Speller) -> Lexicon:
    """One lexicon of all the sources' MWEs. A user's source without any is an error."""
    lexicon: Lexicon = {}
    for source, entries in sourced:
        if not add_entries(lexicon, entries, speller) and source != BUNDLED:
            raise FileError(source, f"the lexicon holds no {speller.language} multiword expression")
    return lexicon


def read_senses(
    source: StrPath, language: str, encoding: str, assume_language: bool
) -> Iterator[Sense]:
    """A wordnet's senses in one language, which may be none."""
    if (senses := _named_senses(source, language, "--wordnet")) is not None:
        yield from senses
        return
    with opened(source, encoding) as file:
        if (senses := _file_senses(file, language, assume_language)) is None:
            cause = "not a wordnet: expected WN-LMF or an Open Multilingual Wordnet table"
            raise FileError(source, cause)
        yield from senses


def _entries(source: StrPath, speller: Speller, encoding: str) -> Iterator[Entry]:
    language = speller.language
    if (senses := _named_senses(source, language, "--lexicon")) is not None:
        yield from _sense_entries(source, senses, language)
        return
    with opened(source, encoding) as whole:
        for file in [whole] if whole.format is Format.TAR else data_files(whole):
            if (senses := _file_senses(file, language, assume_language=True)) is not None:
                yield from _sense_entries(file.path, senses, language)
            elif file.format is Format.MWETOOLKIT:
                yield from read_mwetoolkit(file.path, file.chunks(), speller)
            elif file.format in (Format.JSON, Format.JSON_LINES):
                yield from read_json_list(file.path, file.chunks(), speller)
            elif file.format is Format.CONLLU:
                yield from entries_of(read_cupt(file.path, file.chunks()), speller)
            else:
                yield from read_term_list(file, speller)


def _sense_entries(source: StrPath, senses: Iterator[Sense], language: str) -> Iterator[Entry]:
    origins = (Path(source).name,)
    return (
        Entry(lemma, (pos,) if pos else (), origins=origins)
        for _, lemma, pos in senses
        if not lemma.isalnum() or language in SEGMENTERS
    )


def _file_senses(file: Input, language: str, assume_language: bool) -> Iterator[Sense] | None:
    """None if the file is no wordnet."""
    match file.format:
        case Format.LMF:
            return lmf.read_lmf(file.path, file.chunks(), language)
        case Format.TAR | Format.ZIP:
            return lmf.read_archive(file, language)
        case Format.WORDNET_TABLE:
            return wordnet.read_table(file.path, file.chunks(), language, assume_language)
    return None


def _named_senses(source: StrPath, language: str, option: str) -> Iterator[Sense] | None:
    """The senses of the bundled wordnet, an installed one or a folder; None for a file."""
    if source == BUNDLED:
        return wordnet.bundled_senses(language, option)
    if isinstance(source, str) and source.startswith(lmf.INSTALLED):
        return lmf.read_installed(source, language)
    if Path(source).is_dir():
        return lmf.read_folder(source, language)
    if not Path(source).exists() and re.fullmatch(r"[\w-]{2,}:[\w.+*-]+", str(source)):
        return lmf.read_installed(f"{lmf.INSTALLED}{source}", language)
    return None
