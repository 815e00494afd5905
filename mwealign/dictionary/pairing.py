"""Dictionaries from wordnets: the words of two languages that share a synset."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product

from mwealign.dictionary.reading import Dictionary, Pair
from mwealign.errors import FileError, MwealignError
from mwealign.lexicon.entries import is_multiword
from mwealign.lexicon.sources import BUNDLED, read_senses
from mwealign.lexicon.wordnet import Sense, bundled_senses, has_bundled_table
from mwealign.parallel.progress import log
from mwealign.settings.choices import Kind
from mwealign.settings.shared import StrPath
from mwealign.text.languages import WRITTEN_WITHOUT_SPACES, is_code_of
from mwealign.text.spelling import JOINT, Speller, WordTuple, is_word

_WITH_LANGUAGE = re.compile(r"([A-Za-z]{2,3})=(.+)")


@dataclass
class Link:
    """A pair of tokens, and what their wordnets say of it."""

    source: str
    target: str
    type: str  # mwe-word, mwe-mwe or word-word
    pos: list[str] = field(default_factory=list)
    synsets: list[str] = field(default_factory=list)
    split: str | None = None


def bundled_test(source: Speller, target: Speller) -> Dictionary:
    """Each MWE of the source language with everything that shares a synset with it."""
    return _bundled(source, target, Kind.MWE)


def bundled_seed(source: Speller, target: Speller) -> Dictionary:
    """Single words, from the synsets that are in the test of neither direction."""
    return _bundled(source, target, Kind.WORDS)


def _bundled(source: Speller, target: Speller, kind: Kind) -> Dictionary:
    name = f"bundled {source.language}-{target.language} {'MWEs' if kind is Kind.MWE else 'words'}"
    senses = [list(bundled_senses(side.language, "--dictionary")) for side in (source, target)]
    links = link_senses(senses[0], senses[1], source, target, kind, disjoint=True)
    if not links:
        raise MwealignError(f"there are no {name}; give a --dictionary")
    return Dictionary(name, [(link.source, link.target) for link in links], bundled=True)


def without_language(source: StrPath) -> tuple[str | None, StrPath]:
    """`de=table.tab` as its two parts; the language is None if there is none."""
    parts = _WITH_LANGUAGE.fullmatch(source) if isinstance(source, str) else None
    return (parts[1], parts[2]) if parts else (None, source)


def gather_senses(
    sources: Sequence[StrPath], languages: Sequence[str], encoding: str
) -> list[list[Sense]]:
    """Each language's senses in all the sources; where they have none, in its bundled wordnet."""
    senses: list[list[Sense]] = [[] for _ in languages]
    for given in sources:
        (code, source), before = without_language(given), sum(map(len, senses))
        for language, found in zip(languages, senses, strict=True):
            meant = code is None or is_code_of(code, language)
            if meant and (source != BUNDLED or has_bundled_table(language)):
                found += read_senses(source, language, encoding, assume_language=bool(code))
        if sum(map(len, senses)) == before:
            raise FileError(source, f"the wordnet has no word of {' or '.join(languages)}")
    for language, found in zip(languages, senses, strict=True):
        if not found:
            found += bundled_senses(language, "--wordnet")
            if sources:
                log.info("no given wordnet has %s: using the bundled one", language)
    return senses


def link_senses(
    lefts: Sequence[Sense],
    rights: Sequence[Sense],
    source: Speller,
    target: Speller,
    kind: Kind,
    disjoint: bool = False,
) -> list[Link]:
    """Every pair of one `kind` that shares a synset.

    If `disjoint`, single words come only from synsets without any MWE.
    """
    shared = {sense.synset for sense in lefts} & {sense.synset for sense in rights}
    sources = _members(lefts, shared, source)
    if kind is Kind.MWE:
        sources = {
            s: mwes for s, all_ in sources.items() if (mwes := [*filter(is_multiword, all_)])
        }
    targets = _members(rights, sources.keys(), target)
    pos_of = {sense.synset: sense.pos for sense in lefts}

    links: dict[Pair, Link] = {}
    for synset, members in sources.items():
        sides = [members, targets.get(synset, [])]
        if kind is Kind.WORDS:
            single: list[list[WordTuple]] = [[w for w in side if len(w) == 1] for side in sides]
            if disjoint and single != sides:
                continue
            sides = single
        for left, right in product(*sides):
            pair = JOINT.join(left), JOINT.join(right)
            if not (link := links.get(pair)):
                link = links[pair] = Link(*pair, f"{_size(left)}-{_size(right)}")
            if synset not in link.synsets:
                link.synsets.append(synset)
            if pos_of[synset] not in ("", *link.pos):
                link.pos.append(pos_of[synset])
    return list(links.values())


def _size(words: WordTuple) -> str:
    return "mwe" if is_multiword(words) else "word"


def _members(
    senses: Sequence[Sense], synsets: Iterable[str], speller: Speller
) -> dict[str, list[WordTuple]]:
    """The expressions in each of the `synsets`."""
    # Elsewhere a single character is a letter's name or a symbol, not a word to translate.
    shortest = 1 if speller.language in WRITTEN_WITHOUT_SPACES else 2
    wanted, words_of = set(synsets), cache(speller.words)
    members = defaultdict(list)
    for synset, lemma, _ in senses:
        if synset in wanted:
            words = words_of(lemma)
            if sum(map(len, words)) >= shortest and is_word(words[0]):
                members[synset].append(words)
    return members
