"""MWE lexicons: which expressions to merge, and what is known of each."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from mwealign.corpus.sidecar import Tokenization, stored_name
from mwealign.errors import FileError
from mwealign.settings.choices import Form
from mwealign.settings.limits import MAX_ENTRY_CHARACTERS, MAX_ENTRY_WORDS
from mwealign.settings.shared import StrPath
from mwealign.text.spelling import JOINT, Speller, is_word

ADVERB = "r"
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
SEPARATOR = "|"  # between several values in one cell

_LETTERS = {name: letter for letter, name in PARTS_OF_SPEECH.items() if letter != "s"}
_POS_NAMES = PARTS_OF_SPEECH | {"adj": "adjective", "adv": "adverb"} | {n: n for n in _LETTERS}

Values = tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    """One expression of a lexicon, and what its sources say of it."""

    expression: str
    pos: Values = ()
    categories: Values = ()
    origins: Values = ()
    count: int = 0  # its occurrences, if a source gives them
    variants: Values = ()  # other spellings, which are merged into the same token


Lexicon = dict[str, Entry]  # by token


def is_multiword(words: tuple[str, ...]) -> bool:
    """Whether at least two of the tokens are words, not punctuation."""
    return len(words) > 1 and ("".join(words).isalnum() or sum(map(is_word, words)) > 1)


def values_of(cell: str) -> Values:
    """`a | b` as `("a", "b")`."""
    return tuple(value for part in cell.split(SEPARATOR) if (value := part.strip()))


def pos_names(cell: str) -> Values:
    """`N`, `noun` and `n.` as `noun`, and so on; any other label as it is."""
    return tuple(_POS_NAMES.get(pos.lower().rstrip("."), pos) for pos in values_of(cell))


def checked(expression: str, path: StrPath, line: int | None = None) -> str:
    """Return `expression`, or raise an error if it is too long for an entry."""
    if len(expression) > MAX_ENTRY_WORDS and (
        len(expression) > MAX_ENTRY_CHARACTERS
        or len(expression.replace(JOINT, " ").replace("-", " ").split()) > MAX_ENTRY_WORDS
    ):
        limits = f"{MAX_ENTRY_WORDS} words and {MAX_ENTRY_CHARACTERS} characters"
        raise FileError(path, f"an entry may have at most {limits}: {expression[:40]!r}…", line)
    return expression


def add_entries(lexicon: Lexicon, entries: Iterable[Entry], speller: Speller) -> int:
    """Add the multiword entries, uniting those with one key, and return how many were read."""

    def spelled(text: str) -> str:
        return " ".join(speller.normalize(text).split())

    added = 0
    for entry in entries:
        if not is_multiword(words := speller.words(entry.expression)):
            continue
        added += 1
        known = lexicon.get(token := JOINT.join(words))
        if not (known or entry.variants) and entry.expression == " ".join(words):
            lexicon[token] = entry  # most entries, which need no more work
            continue
        known = known or Entry(spelled(entry.expression))
        spellings = map(spelled, (entry.expression, *entry.variants))
        lexicon[token] = replace(
            known,
            pos=_union(known.pos, entry.pos),
            categories=_union(known.categories, entry.categories),
            origins=_union(known.origins, entry.origins),
            count=known.count + entry.count,
            variants=_union(known.variants, (s for s in spellings if s != known.expression)),
        )
    return added


def tokenization_of(
    lexicon: Lexicon, speller: Speller, form: Form = Form.CITATION, lemmas: bool = True
) -> Tokenization:
    """What matching needs of a lexicon."""
    entries = lexicon.values()
    return Tokenization(
        speller.language,
        form,
        lemmas,
        stored_name(speller.segmenter, speller.revision),
        {e.expression: _letters(e.pos) for e in entries},
        {variant: e.expression for e in reversed(entries) for variant in e.variants},
    )


@cache
def _letters(parts_of_speech: Values) -> str:
    return "".join(sorted(_LETTERS.get(pos, "") for pos in parts_of_speech))


def _union(known: Values, more: Iterable[str]) -> Values:
    return tuple(dict.fromkeys((*known, *more)))
