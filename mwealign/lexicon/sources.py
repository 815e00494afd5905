"""Reading any source of MWEs or of senses. Formats are told apart by content, then by name."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from mwealign.corpus.conllu import is_conllu
from mwealign.errors import FileError
from mwealign.files.reading import as_list, format_suffix, peeked, utf8_chunks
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

_JSON = re.compile(rb'(?:\s|#[^\n]*\n)*+(?:\{\s*"|\[\s*[{"])')
_XML = re.compile(rb"\s*<(?:\?xml|!DOCTYPE|!--|dict|candidates)")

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


def read_labels(speller: Speller, sources: Paths | None, encoding: str) -> list[Entry]:
    """All the sources' entries, single words too, for their categories and parts of speech."""
    sourced = read_sources(speller, sources, encoding) if sources else []
    return [entry for _, entries in sourced for entry in entries]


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
        return senses
    opening, chunks = peeked(utf8_chunks(source, encoding))
    if lmf.looks_like_lmf(opening):
        return lmf.read_lmf(source, chunks, language)
    if not _is_table(source, opening):
        raise FileError(
            source, "not a wordnet: expected WN-LMF or an Open Multilingual Wordnet table"
        )
    return wordnet.read_table(source, chunks, language, assume_language)


def _entries(source: StrPath, speller: Speller, encoding: str) -> Iterator[Entry]:
    language = speller.language
    senses = _named_senses(source, language, "--lexicon")
    if senses is None:
        opening, chunks = peeked(utf8_chunks(source, encoding))
        suffix = format_suffix(source)
        if lmf.looks_like_lmf(opening):
            senses = lmf.read_lmf(source, chunks, language)
        elif _XML.match(opening) or suffix == ".xml":
            return read_mwetoolkit(source, chunks, speller)
        elif _JSON.match(opening) or suffix in (".json", ".jsonl"):
            return read_json_list(source, chunks, speller)
        elif is_conllu(source, opening):
            return entries_of(read_cupt(source, chunks), speller)
        elif _is_table(source, opening):
            senses = wordnet.read_table(source, chunks, language)
        else:
            return read_term_list(source, chunks, language)
    origins = (Path(source).name,)
    return (
        Entry(lemma, (pos,) if pos else (), origins=origins)
        for _, lemma, pos in senses
        if not lemma.isalnum() or language in SEGMENTERS
    )


def _named_senses(source: StrPath, language: str, option: str) -> Iterator[Sense] | None:
    """The senses of the bundled wordnet, an installed one or a package; None for a text file."""
    if source == BUNDLED:
        return wordnet.bundled_senses(language, option)
    if isinstance(source, str) and source.startswith(lmf.INSTALLED):
        return lmf.read_installed(source, language)
    if Path(source).is_dir() or format_suffix(source) == ".tar":
        return lmf.read_packages(source, language)
    if not Path(source).exists() and re.fullmatch(r"[\w-]{2,}:[\w.+*-]+", str(source)):
        return lmf.read_installed(f"{lmf.INSTALLED}{source}", language)
    return None


def _is_table(source: StrPath, opening: bytes) -> bool:
    if wordnet.looks_like_table(opening):
        return re.search(rb"(?m)^[\w-]*\d+-[a-z] *\t|:lemma *\t", opening) is not None
    return format_suffix(source) == ".tab" and re.search(rb"(?m)^\d{8}-", opening) is not None
