"""Wordnet tables in the Open Multilingual Wordnet's tab format, and the bundled ones."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mwealign.errors import FileError, MwealignError
from mwealign.files.reading import is_content, numbered_lines, utf8_chunks
from mwealign.lexicon.entries import PARTS_OF_SPEECH, checked
from mwealign.settings.shared import StrPath
from mwealign.text.languages import RESOURCE_CODES, is_code_of

_PACKAGE = Path(__file__).parents[1]
# Inside the package in a wheel, beside it in a checkout.
_TABLES = (
    _PACKAGE / "lexicons" if (_PACKAGE / "lexicons").is_dir() else _PACKAGE.parent / "lexicons"
)

_LIST_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d)|[;，、]| / | ''or'' ")
_ITALIC_NOTE = re.compile(r"(?<=[^\s'] )''(?!').*")
_GAPS = ("GAP!", "PSEUDOGAP!")
_MORPHEME_BREAK = re.compile(r"(?<=[\u3400-\u9fff])\+(?=\w)|(?<=\w)\+(?=[\u3400-\u9fff])")
_MARKUP = re.compile(r"''+")


class Sense(NamedTuple):
    """One lemma in one synset."""

    synset: str  # WordNet 3.0's offset and part of speech, wherever that has the concept
    lemma: str
    pos: str


def bundled_languages() -> list[str]:
    return sorted(path.name.split(".")[0] for path in _TABLES.glob("*.tab.xz"))


def has_bundled_table(language: str) -> bool:
    return RESOURCE_CODES.get(language, language) in bundled_languages()


def bundled_table(language: str, alternative: str) -> Path:
    """The language's table; if there is none, an error that suggests the option `alternative`."""
    if not has_bundled_table(language):
        raise MwealignError(
            f"no wordnet is bundled for {language!r}, so {alternative} is needed "
            f"(bundled: {', '.join(bundled_languages())})"
        )
    return _TABLES / f"{RESOURCE_CODES.get(language, language)}.tab.xz"


def bundled_senses(language: str, alternative: str) -> Iterator[Sense]:
    """The senses of a language's bundled wordnet; see `bundled_table` for `alternative`."""
    table = bundled_table(language, alternative)
    return read_table(table, utf8_chunks(table), language)


def read_table(
    path: StrPath, chunks: Iterable[bytes], language: str, assume_language: bool = True
) -> Iterator[Sense]:
    """One language's senses in a table.

    A row without a language tag is in the header's language or, with `assume_language`, ours.
    """
    header_tag = language if assume_language else None
    is_wanted: dict[str, bool] = {}
    for number, line in numbered_lines(path, chunks):
        fields = line.split("\t")
        if not is_content(line):
            if len(fields) >= 4 and re.fullmatch(r"[a-z]{2,3}", fields[1]):
                header_tag = fields[1]
                is_wanted.clear()
            continue
        if len(fields) < 2:
            cause = "expected a synset, a type and a lemma, with tabs between"
            raise FileError(path, cause, number)
        if fields[1] not in is_wanted:
            tag, _, kind = fields[1].strip().rpartition(":")
            if kind == "lemma" and not (tag or header_tag):
                cause = f"the table names no language; give it as LANG={path}"
                raise FileError(path, cause, number)
            is_wanted[fields[1]] = kind == "lemma" and _is_in(tag or header_tag, language, path)
        if is_wanted[fields[1]] and len(fields) > 2:
            offset, _, letter = fields[0].strip().rpartition("-")
            synset = f"{offset}-a" if letter == "s" else fields[0].strip()
            for lemma in clean_lemmas(fields[2]):
                yield Sense(synset, checked(lemma, path, number), PARTS_OF_SPEECH.get(letter, ""))


def _is_in(tag: str | None, language: str, path: StrPath) -> bool:
    # The Extended Open Multilingual Wordnet's Arabic table tags itself as Mapudungun.
    mistagged = tag == "arn" and "-arb" in Path(path).name
    return is_code_of("arb" if mistagged else tag or "", language)


def clean_lemmas(cell: str) -> list[str]:
    """The lemmas in a cell scraped from Wiktionary: lists split, markup and usage notes gone."""
    if cell.isalnum():
        return [cell]
    parts = (_ITALIC_NOTE.sub("", part.strip()) for part in _LIST_SEPARATOR.split(cell))
    return [lemma for part in parts if (lemma := written_lemma(_MARKUP.sub("", part).strip()))]


def written_lemma(lemma: str) -> str:
    """Nothing for a lexical gap's mark, and a Chinese word without the `+` before its suffix."""
    if lemma in _GAPS:
        return ""
    return _MORPHEME_BREAK.sub("", lemma) if "+" in lemma else lemma


def synset_of_ili(ili: str) -> str:
    """The WordNet 3.0 synset with this interlingual id; for a newer concept, the id itself."""
    number, synsets = int(ili[1:]), _synsets_by_ili()
    return synsets[number - 1] if 0 < number <= len(synsets) else ili


@cache
def _synsets_by_ili() -> list[str]:
    return b"".join(utf8_chunks(_TABLES / "ili.txt.xz")).decode().split()
