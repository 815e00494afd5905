"""Bilingual dictionaries as people have them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from os import PathLike
from typing import Any

from mwealign.dictionary.columns import Sides, is_dictionary_header, paired_rows
from mwealign.errors import FileError
from mwealign.files.archives import data_files
from mwealign.files.delimited import SPACE
from mwealign.files.inputs import Input, opened
from mwealign.files.records import digest_of
from mwealign.files.tables import tables_of
from mwealign.lexicon.concepts import Concept, languages_of
from mwealign.lexicon.entries import checked
from mwealign.lexicon.headings import wanted_tables
from mwealign.lexicon.termbases import TERMBASE_FORMATS, concepts_of_rows, read_termbase
from mwealign.parallel.progress import log
from mwealign.settings.limits import MAX_PAIRS_OF_ENTRY
from mwealign.settings.shared import Pairs, Paths, StrPath

Pair = tuple[str, str]


@dataclass(frozen=True)
class Dictionary:
    """Pairs of an expression and a translation, and a name for messages."""

    name: str
    pairs: list[Pair]
    bundled: bool = False

    def digest(self) -> str:
        return digest_of(self.pairs)


def load_dictionary(given: StrPath | Pairs, source: str, target: str, encoding: str) -> Dictionary:
    """A dictionary from a file, from a mapping, or from pairs of strings."""
    if isinstance(given, str | PathLike):
        return read_dictionary(given, source, target, encoding)
    name, pairs = "<pairs>", []
    for number, pair in enumerate(given.items() if isinstance(given, Mapping) else given, 1):
        if not (_is_pair(pair) and all(map(str.strip, pair))):
            raise FileError(name, f"expected an expression and its translation: {pair!r}", number)
        pairs.append(
            (checked(pair[0].strip(), name, number), checked(pair[1].strip(), name, number))
        )
    return _distinct(name, pairs)


def as_dictionaries(given: Paths | Pairs | Sequence[Pairs] | None) -> list[Any]:
    """What was given for one dictionary or for several, as a list with an item for each."""
    if given is None or isinstance(given, str | PathLike | Mapping):
        return [] if given is None else [given]
    items = list(given)
    return [items] if any(map(_is_pair, items)) else items


def dictionary_files(given: Iterable[object]) -> list[StrPath]:
    """The given dictionaries that are paths, not pairs or mappings."""
    return [each for each in given if isinstance(each, str | PathLike)]


def _is_pair(item: Any) -> bool:
    is_couple = isinstance(item, tuple | list) and len(item) == 2
    return is_couple and all(isinstance(side, str) for side in item)


def _distinct(name: StrPath, pairs: list[Pair]) -> Dictionary:
    if not pairs:
        raise FileError(name, "the dictionary is empty")
    return Dictionary(str(name), list(dict.fromkeys(pairs)))


def read_dictionary(path: StrPath, source: str, target: str, encoding: str = "utf-8") -> Dictionary:
    """Read the pairs of a table or a termbase, or of an archive of them."""
    with opened(path, encoding) as whole:
        pairs = [pair for file in data_files(whole) for pair in _file_pairs(file, source, target)]
    return _distinct(path, pairs)


def _file_pairs(file: Input, source: str, target: str) -> Iterator[Pair]:
    if file.format in TERMBASE_FORMATS:
        yield from _concept_pairs(file.path, read_termbase(file, [source, target]), source, target)
        return
    tables = tables_of(file, "a dictionary", SPACE)
    for table in wanted_tables(tables, lambda cells: is_dictionary_header(cells, source, target)):
        if (concepts := concepts_of_rows(table, [source, target])) is not None:
            yield from _concept_pairs(table.path, concepts, source, target)
        else:
            yield from _paired(table.path, paired_rows(table, source, target), "row")


def _concept_pairs(path: StrPath, concepts: list[Concept], source: str, target: str) -> list[Pair]:
    entries, deprecated = [], 0
    for concept in concepts:
        targets = concept.terms_in(target)
        approved = [term.text for term in targets if not term.is_deprecated]
        deprecated += len(targets) - len(approved)
        entries.append(Sides(concept.line, [t.text for t in concept.terms_in(source)], approved))
    if not any(entry.sources and entry.targets for entry in entries):
        cause = f"no entry has both {source} and {target}; there are {languages_of(concepts)}"
        raise FileError(path, cause)
    if deprecated:
        log.warning("%s: left out %d translations that are marked as deprecated", path, deprecated)
    return _paired(path, entries, "entry")


def _paired(path: StrPath, entries: Iterable[Sides], unit: str) -> list[Pair]:
    """Every source of an entry with each of its targets. Entries with an empty side are counted."""
    pairs, lacking = list[Pair](), []
    for line, sources, targets in entries:
        if len(sources) * len(targets) > MAX_PAIRS_OF_ENTRY:
            raise FileError(path, f"an entry may give at most {MAX_PAIRS_OF_ENTRY:,} pairs", line)
        if not (sources and targets):
            lacking.append(line)
        lefts, rights = ([checked(t, path, line) for t in side] for side in (sources, targets))
        pairs += product(lefts, rights)
    if lacking and not pairs:
        raise FileError(path, "expected an expression and its translation", lacking[0])
    if lacking:
        message = "%s:%s: skipped this %s, since one side is empty (%d such in all)"
        log.warning(message, path, lacking[0], unit, len(lacking))
    return pairs
