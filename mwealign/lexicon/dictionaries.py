"""Bilingual dictionaries: a user's file, or pairs drawn from the bundled wordnets."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from itertools import product

from mwealign.lexicon.entries import is_multiword
from mwealign.lexicon.wordnet import bundled_table, read_wordnet
from mwealign.runtime.errors import FileError, MwealignError
from mwealign.runtime.reading import StrPath, content_lines
from mwealign.runtime.records import digest_of
from mwealign.text.languages import names_of
from mwealign.text.spelling import JOINT, Speller

Pair = tuple[str, str]

_HEADINGS = {"source", "src", "target", "tgt", "trg", "word", "term", "translation"}


@dataclass(frozen=True)
class Dictionary:
    name: str
    pairs: list[Pair]
    bundled: bool = False

    def digest(self) -> str:
        return digest_of(self.pairs)


def read_dictionary(path: StrPath, source: str, target: str, encoding: str = "utf-8") -> Dictionary:
    """Two columns parted by a tab, a comma, a semicolon or a space; further ones are ignored."""
    lines = [(number, line.strip(" ")) for number, line in content_lines(path, encoding)]
    if lines and lines[0][1].startswith("sep="):  # Excel's hint
        del lines[0]
    delimiter = _delimiter([line for _, line in lines])
    pairs: list[Pair] = []
    for number, line in lines:
        fields = _fields(line, "\t" if "\t" in line.strip() else delimiter)
        if fields is None:
            cause = "ambiguous: part the two sides with a tab, or join an MWE's words with _"
            raise FileError(path, cause, number)
        if not any(fields):
            continue
        if len(fields) < 2 or not all(fields[:2]):
            raise FileError(path, "expected an expression and its translation", number)
        pairs.append((fields[0], fields[1]))

    if pairs and _is_heading(pairs[0], source, target):
        del pairs[0]
    elif pairs and _is_heading(pairs[0], target, source):
        pairs = [(right, left) for left, right in pairs[1:]]
    if not pairs:
        raise FileError(path, "the dictionary is empty")
    return Dictionary(str(path), list(dict.fromkeys(pairs)))


def _delimiter(lines: list[str]) -> str:
    """The separator that most lines have; a word may well hold a comma of its own."""
    for delimiter in "\t;,":
        if 2 * sum(delimiter in line for line in lines) > len(lines):
            return delimiter
    return " "


def _fields(line: str, delimiter: str) -> list[str] | None:
    """The line's columns, or None if spaces alone leave them in doubt."""
    if delimiter == " " or (delimiter == "\t" and "\t" not in line):
        fields = [field for field in line.split(" ") if field]
        scored = len(fields) == 3 and fields[2].lstrip("-").replace(".", "", 1).isdigit()
        return fields if len(fields) <= 2 or scored else None
    if delimiter == "\t" and line.count('"') % 2:  # a lone quote is a word, not quoting
        return [field.strip() for field in line.split("\t")]
    return [
        field.strip()
        for field in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    ]


def _is_heading(pair: Pair, source: str, target: str) -> bool:
    left, right = (field.lower() for field in pair)
    generic = all(field.replace("_", " ").split(" ")[0] in _HEADINGS for field in (left, right))
    return (generic and left != right) or (left in names_of(source) and right in names_of(target))


def bundled_test(source: str, target: str) -> Dictionary:
    """Each MWE of the source language with everything that shares a synset with it."""
    pairs = (
        (JOINT.join(left), JOINT.join(right))
        for lefts, rights in _shared_synsets(source, target)
        for left, right in product(filter(is_multiword, lefts), rights)
    )
    return _bundled(f"bundled {source}-{target} MWEs", list(dict.fromkeys(pairs)))


def bundled_seed(source: str, target: str) -> Dictionary:
    """Single words, from the synsets that are in the test of neither direction."""
    pairs = (
        (left[0], right[0])
        for lefts, rights in _shared_synsets(source, target)
        if all(len(words) == 1 for words in (*lefts, *rights))
        for left, right in product(lefts, rights)
    )
    return _bundled(f"bundled {source}-{target} words", list(dict.fromkeys(pairs)))


def _bundled(name: str, pairs: list[Pair]) -> Dictionary:
    if not pairs:
        raise MwealignError(f"there are no {name}; give a --dictionary")
    return Dictionary(name, pairs, bundled=True)


Members = list[tuple[str, ...]]


def _shared_synsets(source: str, target: str) -> list[tuple[Members, Members]]:
    lefts, rights = _synsets(source), _synsets(target)
    return [(members, rights[synset]) for synset, members in lefts.items() if synset in rights]


def _synsets(language: str) -> dict[str, Members]:
    speller = Speller(language)
    # Elsewhere a single character is a letter's name or a symbol, not a word to translate.
    shortest = 1 if language in ("zh", "ja") else 2
    synsets = defaultdict(list)
    for synset, lemma in read_wordnet(bundled_table(language, "--dictionary"), language):
        words = speller.words(lemma)
        if sum(map(len, words)) >= shortest:
            synsets[synset].append(words)
    return synsets
