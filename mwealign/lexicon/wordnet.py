"""Wordnet tables in the Open Multilingual Wordnet's tab format, and the bundled ones."""

import re
from collections.abc import Iterator
from pathlib import Path

from mwealign.runtime.errors import FileError, MwealignError
from mwealign.runtime.reading import StrPath, content_lines
from mwealign.text.languages import RESOURCE_CODES, language_code

_PACKAGE = Path(__file__).parents[1]
# Inside the package in a wheel, beside it in a checkout.
_TABLES = (
    _PACKAGE / "lexicons" if (_PACKAGE / "lexicons").is_dir() else _PACKAGE.parent / "lexicons"
)

_LIST_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d)|[;，、]| / | ''or'' ")
_ITALIC_NOTE = re.compile(r"(?<=[^\s'] )''(?!').*")
_MARKUP = re.compile(r"''+")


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


def read_wordnet(
    path: StrPath, language: str, encoding: str = "utf-8"
) -> Iterator[tuple[str, str]]:
    """Each (synset, lemma) of the language. Rows tagged with another language are skipped."""
    wanted = {language, RESOURCE_CODES.get(language)}
    is_wanted = {"lemma": True}
    for number, line in content_lines(path, encoding):
        synset, *fields = line.split("\t")
        if not fields:
            raise FileError(
                path, "expected a synset, a type and a lemma, with tabs between", number
            )
        row_type = fields[0]
        if row_type not in is_wanted:
            tag, _, kind = row_type.partition(":")
            is_wanted[row_type] = kind == "lemma" and language_code(tag) in wanted
        if is_wanted[row_type] and len(fields) > 1:
            for lemma in clean_lemmas(fields[1]):
                yield synset, lemma


def clean_lemmas(cell: str) -> list[str]:
    """The lemmas in a cell scraped from Wiktionary: lists split, markup and usage notes gone."""
    if cell.isalnum():
        return [cell]
    parts = (_ITALIC_NOTE.sub("", part.strip()) for part in _LIST_SEPARATOR.split(cell))
    return [lemma for part in parts if (lemma := _MARKUP.sub("", part).strip())]


def part_of_speech(synset: str) -> str:
    """`n`, `v`, `a` or `r`, from an id such as `00002098-a`."""
    return synset.rpartition("-")[2].replace("s", "a")
