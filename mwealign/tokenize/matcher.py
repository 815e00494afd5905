"""Finding lexicon entries in text: Aho-Corasick over lemmas and surface forms.

A word matches on its form or on its lemma, but an automaton reads one symbol per word. So
words that a lemma connects share a class, the automaton proposes every span whose classes fit,
and the proposals are then checked word by word.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat

import numpy as np
from ahocorasick_rs import BytesAhoCorasick

from mwealign.corpus.sidecar import Tokenization
from mwealign.kernels.arrays import Flags, Ints, numbered, offsets_of, ranges
from mwealign.lexicon.entries import ADVERB, is_multiword
from mwealign.settings.choices import Form
from mwealign.text.languages import WITHOUT_ADJECTIVE_AGREEMENT
from mwealign.text.lemmas import lemmatizer, unchanged
from mwealign.text.spelling import JOINT, Speller, WordTuple
from mwealign.tokenize.occurrences import Occurrences

UNKNOWN = 0  # the symbol and the class of every word that no entry has
_NEVER = -1


class Matcher:
    """Finds contiguous occurrences of a lexicon's entries, leftmost-longest."""

    def __init__(self, tokenization: Tokenization, further: Iterable[str] = ()) -> None:
        """Each distinct word gets a number, its symbol; the `further` words too, for gap rules."""
        speller = tokenization.speller()
        use_lemmas = tokenization.lemmas and tokenization.lexicon
        self.lemmatize = (use_lemmas and lemmatizer(speller)) or unchanged

        self.entries, is_adverb, patterns = _patterns(tokenization, speller)
        self._entry = np.fromiter(patterns.values(), np.int32)
        self._lengths = np.fromiter(map(str.count, patterns, repeat(" ")), np.int64) + 1
        self.offsets = offsets_of(self._lengths)
        places, words = numbered(chain.from_iterable(map(str.split, patterns, repeat(" "))))
        del patterns
        self._symbols, self.classes = self._symbolize([*words, *further])
        self._forms, lemmas = (each[places] for each in self.symbols(words))

        # A token matches a pattern's word by its form, or by a lemma that is one of these two.
        self._as_lemma, self._shared_lemma = self._forms.copy(), lemmas
        if tokenization.form is not Form.SURFACE:
            # These forms overwrite the text: "in times" must not become `in_time`,
            # nor "good men" `best_man`.
            fixed_words = is_adverb[self._entry].repeat(self._lengths)
            self._as_lemma[fixed_words] = self._shared_lemma[fixed_words] = _NEVER
            if tokenization.language in WITHOUT_ADJECTIVE_AGREEMENT:
                self._shared_lemma[:] = _NEVER

        # The automaton is built twice as fast from sorted patterns.
        classes = self.pattern_classes()
        spelled, bounds = _as_bytes(classes), 3 * self.offsets
        self._sorted = np.argsort(classes[self.offsets[:-1]], kind="stable")
        pieces = map(slice, bounds[self._sorted], bounds[self._sorted + 1], strict=True)
        self._automaton = BytesAhoCorasick(map(spelled.__getitem__, pieces))

    def pattern_classes(self) -> Ints:
        """The classes of all patterns' words, pattern after pattern; `offsets` has the bounds."""
        return self.classes[self._forms]

    def _symbolize(self, words: Iterable[str]) -> tuple[dict[str, int], Ints]:
        """Number the words and their lemmas; give the same class to all that a lemma connects."""
        symbols: dict[str, int] = {}
        classes = [UNKNOWN]
        for word in dict.fromkeys(words):
            first_new = len(classes)
            while word not in symbols:
                symbols[word] = len(symbols) + 1
                word = self.lemmatize(word)
            reached = symbols[word]
            shared = classes[reached] if reached < first_new else reached
            classes += [shared] * (len(symbols) + 1 - first_new)
        return symbols, np.array(classes, np.int32)

    def symbols(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        """The symbols of the words' forms, and of their lemmas."""
        symbol = self._symbols.get
        forms = [symbol(word, UNKNOWN) for word in words]
        lemmas = forms
        if self.lemmatize is not unchanged:
            lemmas = [symbol(lemma, UNKNOWN) for lemma in map(self.lemmatize, words)]
        return np.array(forms, np.int32), np.array(lemmas, np.int32)

    def classes_of(self, symbols: Ints, fallbacks: Ints) -> Ints:
        """The class of each symbol or, where that is `UNKNOWN`, of its fallback."""
        return self.classes.take(np.where(symbols, symbols, fallbacks))

    def find(self, forms: Ints, lemmas: Ints, places: Ints, own_lemmas: bool) -> Occurrences:
        """The occurrences in a text, given as symbols, that lie within the `places`.

        `own_lemmas` says that the lemmas are the corpus's, not our lemmatiser's.
        """
        patterns, starts = self._matches(forms, lemmas, places, own_lemmas)
        ends = starts + self._lengths[patterns]
        chosen = _leftmost_longest(starts, ends)
        patterns = patterns[chosen]
        lengths = self._lengths[patterns]
        return Occurrences(
            self._entry[patterns], ranges(starts[chosen], lengths), offsets_of(lengths)
        )

    def citation_forms(self, expressions: Sequence[WordTuple]) -> list[str | None]:
        """For each expression, the token of the entry that matches the whole of it, if any."""
        lengths = np.array([len(words) for words in expressions], np.int64)
        tokens = [word for words in expressions for word in (*words, "\n")]
        patterns, starts = self._matches(*self.symbols(tokens), np.arange(len(tokens)))
        spans = zip(starts.tolist(), self._lengths[patterns].tolist(), strict=True)
        best: dict[tuple[int, int], str] = {}
        for span, entry in zip(spans, self._entry[patterns], strict=True):
            best.setdefault(span, self.entries[entry])
        wholes = zip(offsets_of(lengths + 1).tolist(), lengths.tolist(), strict=False)
        return [best.get(span) for span in wholes]

    def _matches(
        self, forms: Ints, lemmas: Ints, places: Ints, own_lemmas: bool = False
    ) -> tuple[Ints, Ints]:
        """All matches as (patterns, starts): leftmost first, then longest, then most literal."""
        readings = [self.classes_of(forms[places], lemmas[places])]
        if own_lemmas:
            # A corpus's own lemmas may put a word in another class than ours do: read it both ways.
            readings.append(self.classes_of(lemmas[places], forms[places]))
        proposals = [self._proposals(classes, places) for classes in readings]
        patterns, starts = np.concatenate(proposals, axis=1)

        lengths = self._lengths[patterns]
        in_text, in_pattern = ranges(starts, lengths), ranges(self.offsets[patterns], lengths)
        literal = forms[in_text] == self._forms[in_pattern]
        lemma = lemmas[in_text]
        fits = literal | (lemma == self._as_lemma[in_pattern])
        fits |= lemma == self._shared_lemma[in_pattern]
        firsts = offsets_of(lengths)[:-1]
        literal_words = np.add.reduceat(literal, firsts, dtype=np.int64)
        order = np.lexsort((patterns, -literal_words, -lengths, starts))
        order = order[np.logical_and.reduceat(fits, firsts)[order]]
        return patterns[order], starts[order]

    def _proposals(self, classes: Ints, places: Ints) -> Ints:
        """The patterns whose classes fit adjacent `places`, and their starts."""
        found = self._automaton.find_matches_as_indexes(_as_bytes(classes), overlapping=True)
        patterns, starts, ends = np.fromiter(chain.from_iterable(found), np.int64).reshape(-1, 3).T
        patterns = self._sorted[patterns]
        firsts, lasts = places[starts // 3], places[ends // 3 - 1]
        unbroken = lasts - firsts + 1 == self._lengths[patterns]
        return np.stack([patterns[unbroken], firsts[unbroken]])


def _patterns(
    tokenization: Tokenization, speller: Speller
) -> tuple[list[str], Flags, dict[str, int]]:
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
    entries = [pattern.replace(" ", JOINT) for pattern in patterns]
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


def _as_bytes(classes: Ints) -> bytes:
    """Three bytes a class. Only the first has its top bit set, so no match starts mid-word."""
    spelled = np.empty((len(classes), 3), np.uint8)
    spelled[:, 0] = classes & 0x7F | 0x80
    spelled[:, 1] = classes >> 7 & 0x7F
    spelled[:, 2] = classes >> 14 & 0x7F
    return spelled.tobytes()


def _tokenizations(speller: Speller, spelling: str) -> Iterable[WordTuple]:
    """How we and other tools' tokenisers would split an entry, with its marks or without."""
    words, spelled = speller.words(spelling), tuple(spelling.replace(JOINT, " ").split())
    plain = tuple(map(speller.unmarked, words))
    variants = [words, spelled, speller.expand_contractions(words), plain]
    if "-" in spelling:
        variants.append(tuple(" ".join(spelled).replace("-", " - ").split()))
    return (variant for variant in variants if is_multiword(variant))
