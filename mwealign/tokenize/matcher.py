"""Finding lexicon entries in text: a trie over lemmas and surface forms.

A word matches on its form or on its lemma, but a trie reads one symbol per word. So
words that a lemma connects share a class, the trie proposes every span whose classes fit,
and the proposals are then checked word by word.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, count, repeat
from typing import Self

import numpy as np

from mwealign.corpus.sidecar import Tokenization
from mwealign.files.cache import Arrays
from mwealign.files.records import rendered
from mwealign.kernels.arrays import Flags, Ints, numbered, offsets_of, ranges
from mwealign.lexicon.entries import ADVERB, is_multiword
from mwealign.settings.choices import Form
from mwealign.text.languages import WITHOUT_ADJECTIVE_AGREEMENT
from mwealign.text.lemmas import Lemmatize, lemmas_of, lemmatizer, unchanged
from mwealign.text.packed import PackedStrings
from mwealign.text.spelling import JOINT, Speller, WordTuple
from mwealign.tokenize.occurrences import Occurrences
from mwealign.tokenize.trie import Trie

UNKNOWN = 0  # the symbol and the class of every word that no entry has
_NEVER = -1


class Matcher:
    """Finds contiguous occurrences of a lexicon's entries, leftmost-longest."""

    def __init__(self, tokenization: Tokenization, further: Iterable[str] = ()) -> None:
        """Each distinct word gets a number, its symbol; the `further` words too, for gap rules."""
        self._open(_compiled(tokenization, further))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        """The matcher that had these `arrays`."""
        matcher = cls.__new__(cls)
        matcher._open(arrays)
        return matcher

    def _open(self, arrays: Arrays) -> None:
        self.arrays, self.entries = arrays, PackedStrings.named("entries", arrays)
        manner = Tokenization.from_record(json.loads(arrays["manner"].tobytes()))
        self.speller = manner.speller()
        self.lemmatize = _lemmatizer(manner.lemmas and len(self.entries) > 0, self.speller)
        self._symbols = dict(zip(PackedStrings.named("words", arrays), count(1)))
        self.classes = arrays["classes"]  # by symbol
        self._entry, self.offsets = arrays["entry"], arrays["offsets"]  # by pattern
        self._forms, self._as_lemma = arrays["forms"], arrays["as lemma"]  # by a pattern's word
        self._shared_lemma = arrays["shared lemma"]
        self._trie = Trie(arrays["wholes"], arrays["sequences"], arrays["prefixes"])

    def pattern_classes(self) -> Ints:
        """The classes of all patterns' words, pattern after pattern; `offsets` has the bounds."""
        return self.classes[self._forms]

    def symbols(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        """The symbols of the words' forms, and of their lemmas."""
        forms = _looked_up(self._symbols, words)
        if self.lemmatize is unchanged:
            return forms, forms.copy()
        return forms, _looked_up(self._symbols, lemmas_of(words, self.speller))

    def classes_of(self, symbols: Ints, fallbacks: Ints) -> Ints:
        """The class of each symbol or, where that is `UNKNOWN`, of its fallback."""
        return self.classes.take(np.where(symbols, symbols, fallbacks))

    def find(self, forms: Ints, lemmas: Ints, places: Ints, own_lemmas: bool) -> Occurrences:
        """The occurrences in a text, given as symbols, that lie within the `places`.

        `own_lemmas` says that the lemmas are the corpus's, not our lemmatiser's.
        """
        matches = self._matches(forms, lemmas, places, own_lemmas)
        patterns, starts, lengths = matches[:, _leftmost_longest(matches[1], matches[1:].sum(0))]
        return Occurrences(self._entry[patterns], ranges(starts, lengths), offsets_of(lengths))

    def citation_forms(self, expressions: Sequence[WordTuple]) -> list[str | None]:
        """For each expression, the token of the entry that matches the whole of it, if any."""
        return [None if n is None else self.entries[n] for n in self.entry_numbers(expressions)]

    def entry_numbers(self, expressions: Sequence[WordTuple]) -> list[int | None]:
        """As `citation_forms`, but each entry's place in `entries`."""
        sizes = np.array([len(words) for words in expressions], np.int64)
        tokens = [word for words in expressions for word in (*words, "\n")]
        patterns, starts, lengths = self._matches(*self.symbols(tokens), np.arange(len(tokens)))
        spans = zip(starts.tolist(), lengths.tolist(), strict=True)
        best: dict[tuple[int, int], int] = {}
        for span, entry in zip(spans, self._entry[patterns].tolist(), strict=True):
            best.setdefault(span, entry)
        wholes = zip(offsets_of(sizes + 1).tolist(), sizes.tolist(), strict=False)
        return [best.get(span) for span in wholes]

    def _matches(self, forms: Ints, lemmas: Ints, places: Ints, own_lemmas: bool = False) -> Ints:
        """Rows of patterns, starts and lengths: leftmost first, then longest, then most literal."""
        readings = [self.classes_of(forms[places], lemmas[places])]
        if own_lemmas:
            # A corpus's own lemmas may put a word in another class than ours do: read it both ways.
            readings.append(self.classes_of(lemmas[places], forms[places]))
        proposals = np.hstack([self._trie.find(classes, places) for classes in readings])
        patterns, _, lengths = proposals
        proposals = proposals[:, self.offsets[patterns + 1] - self.offsets[patterns] == lengths]

        patterns, starts, lengths = proposals
        in_text, in_pattern = ranges(starts, lengths), ranges(self.offsets[patterns], lengths)
        literal = forms[in_text] == self._forms[in_pattern]
        lemma = lemmas[in_text]
        fits = literal | (lemma == self._as_lemma[in_pattern])
        fits |= lemma == self._shared_lemma[in_pattern]
        firsts = offsets_of(lengths)[:-1]
        literal_words = np.add.reduceat(literal, firsts, dtype=np.int64)
        order = np.lexsort((patterns, -literal_words, -lengths, starts))
        return proposals[:, order[np.logical_and.reduceat(fits, firsts)[order]]]


def _compiled(tokenization: Tokenization, further: Iterable[str]) -> Arrays:
    speller = tokenization.speller()
    lemmatize = _lemmatizer(tokenization.lemmas and bool(tokenization.lexicon), speller)
    entries, is_adverb, patterns = _patterns(tokenization, speller)
    entry = np.fromiter(patterns.values(), np.int32)
    lengths = np.fromiter(map(str.count, patterns, repeat(" ")), np.int64) + 1
    places, words = numbered(chain.from_iterable(map(str.split, patterns, repeat(" "))))
    del patterns
    symbols, classes = _symbolized([*words, *further], lemmatize)

    # A token matches a pattern's word by its form, or by a lemma that is one of these two.
    forms = _looked_up(symbols, words)[places]
    as_lemma, shared_lemma = forms.copy(), _looked_up(symbols, map(lemmatize, words))[places]
    if tokenization.form is not Form.SURFACE:
        # These forms overwrite the text: "in times" must not become `in_time`,
        # nor "good men" `best_man`.
        fixed_words = is_adverb[entry].repeat(lengths)
        as_lemma[fixed_words] = shared_lemma[fixed_words] = _NEVER
        if tokenization.language in WITHOUT_ADJECTIVE_AGREEMENT:
            shared_lemma[:] = _NEVER

    manner = rendered(replace(tokenization, lexicon={}, variants={}))
    return {
        "manner": np.frombuffer(manner, np.uint8),
        **entries.arrays("entries"),
        **PackedStrings.of(symbols).arrays("words"),
        "classes": classes,
        "entry": entry,
        "offsets": (offsets := offsets_of(lengths)),
        "forms": forms,
        "as lemma": as_lemma,
        "shared lemma": shared_lemma,
        **vars(Trie.of(classes[forms], offsets)),
    }


def _lemmatizer(wanted: bool, speller: Speller) -> Lemmatize:
    return (wanted and lemmatizer(speller)) or unchanged


def _looked_up(symbols: dict[str, int], words: Iterable[str]) -> Ints:
    return np.fromiter(map(symbols.get, words, repeat(UNKNOWN)), np.int32)


def _symbolized(words: Iterable[str], lemmatize: Lemmatize) -> tuple[dict[str, int], Ints]:
    """Number the words and their lemmas; give the same class to all that a lemma connects."""
    symbols: dict[str, int] = {}
    classes = [UNKNOWN]
    for word in dict.fromkeys(words):
        first_new = len(classes)
        while word not in symbols:
            symbols[word] = len(symbols) + 1
            word = lemmatize(word)
        reached = symbols[word]
        shared = classes[reached] if reached < first_new else reached
        classes += [shared] * (len(symbols) + 1 - first_new)
    return symbols, np.array(classes, np.int32)


def _patterns(
    tokenization: Tokenization, speller: Speller
) -> tuple[PackedStrings, Flags, dict[str, int]]:
    """The entries' tokens, which are only adverbs, and the entry of each pattern.

    A pattern is a way to cut an entry into words, with spaces between them.
    """
    patterns, others, is_adverb = dict[str, int](), [], list[bool]()
    for spelling, pos in tokenization.lexicon.items():
        words = speller.words(spelling)
        is_plain = (pattern := " ".join(words)) == spelling
        entry = patterns.setdefault(spelling if is_plain else pattern, len(patterns))
        if entry == len(is_adverb):
            is_adverb.append(True)
        is_adverb[entry] &= bool(pos) and not pos.strip(ADVERB)
        if not (is_plain and speller.is_cut_one_way(words)):
            others.append((spelling, spelling))
    entries = PackedStrings.of(pattern.replace(" ", JOINT) for pattern in patterns)
    for spelling, cited in chain(tokenization.variants.items(), others):
        for words in _tokenizations(speller, spelling):
            patterns.setdefault(" ".join(words), patterns[" ".join(speller.words(cited))])
    return entries, np.array(is_adverb, bool), patterns


def _leftmost_longest(starts: Ints, ends: Ints) -> Flags:
    """Which matches to keep, of those sorted by start and preference."""
    # A match that starts after all earlier ones have ended is always kept; few are left to decide.
    chosen = np.ones(len(starts), bool)
    chosen[1:] = starts[1:] >= np.maximum.accumulate(ends)[:-1]
    reached = 0
    for match in np.flatnonzero(~chosen).tolist():
        if chosen[match - 1]:
            reached = ends[match - 1]
        chosen[match] = starts[match] >= reached
    return chosen


def _tokenizations(speller: Speller, spelling: str) -> Iterable[WordTuple]:
    """How we and other tools' tokenisers would split an entry, with its marks or without."""
    words, spelled = speller.words(spelling), tuple(spelling.replace(JOINT, " ").split())
    plain = tuple(map(speller.unmarked, words))
    variants = [words, spelled, speller.expand_contractions(words), plain]
    if "-" in spelling:
        variants.append(tuple(" ".join(spelled).replace("-", " - ").split()))
    return (variant for variant in variants if is_multiword(variant))
