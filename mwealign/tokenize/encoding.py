"""Text to token ids, doing the linguistic work once per distinct string.

A string here is what stands between whitespace, such as `School's,`. Each new string is normalised,
segmented and lemmatised; after that, reading it again is a table look-up.
"""

import re
import threading
from dataclasses import dataclass

import numpy as np

from mwealign.corpus.sentence import BLANK
from mwealign.kernels.arrays import Flags, GrowingInts, Ints, offsets_of
from mwealign.kernels.compiling import kernel
from mwealign.text.spelling import JOINT, Speller
from mwealign.text.string_table import local_ids
from mwealign.text.string_tokens import StringTokens
from mwealign.tokenize.matcher import UNKNOWN, Matcher
from mwealign.tokenize.occurrences import Occurrences

_COMPOUND = re.compile(r"(?<![^ \n])[^ \n_-]++[_-][^ \n]+")


@dataclass(frozen=True)
class Tokens:
    """A text as ids in a string table, with the matcher's symbols for each token."""

    ids: Ints
    forms: Ints  # the matcher's symbols
    lemmas: Ints
    free: Flags  # not yet part of an MWE
    strings: Ints  # the text's strings, as indices of `lengths`
    lengths: Ints  # how many tokens each distinct string has

    def take(self, found: Occurrences) -> Occurrences:
        """Hide the occurrences' words from later matching."""
        self.free[found.positions] = False
        self.forms[found.positions] = self.lemmas[found.positions] = UNKNOWN
        return found


class TokenEncoder:
    """Reads text into `Tokens`. Threads may share it."""

    def __init__(self, speller: Speller, matcher: Matcher, segment: bool, literal: bool) -> None:
        """With `segment`, the text is raw. Otherwise `literal` keeps each given token whole."""
        self._known, self._lock = StringTokens(), threading.Lock()
        self.table = self._known.tokens
        self._speller, self._matcher, self._segment = speller, matcher, segment
        self._keeps_tokens = literal and not segment
        self._forms, self._lemmas = GrowingInts(0), GrowingInts(0)

    def __len__(self) -> int:
        return len(self._known.strings)

    def read(self, text: bytes, lemmas: bytes | None = None) -> Tokens:
        """The tokens of `text`; `lemmas`, string for string, replace the lemmatiser's."""
        strings, distinct, lengths = self._locate(text)
        # Look the distinct strings up in the big tables, and the text's tokens in the small result.
        columns = distinct, self._forms.values[distinct], self._lemmas.values[distinct]
        ids, forms, own_lemmas = _expanded(strings, offsets_of(lengths), np.column_stack(columns))
        tokens = Tokens(ids, forms, own_lemmas, np.ones(len(ids), bool), strings, lengths)
        if lemmas is not None:
            lemma_strings, lemma_tokens, lemma_lengths = self._locate(lemmas)
            lengths = lengths[strings]
            usable = (lengths == 1) & (lemma_lengths[lemma_strings] == 1)
            lemma_ids = lemma_tokens[offsets_of(lemma_lengths)[lemma_strings[usable]]]
            given = lemma_ids != self.add_tokens(BLANK.encode())[0]
            places = (np.cumsum(lengths) - 1)[usable]
            tokens.lemmas[places[given]] = self._forms.values[lemma_ids[given]]
        return tokens

    def add_tokens(self, text: bytes) -> Ints:
        """The ids of further tokens, such as merged ones, which `text` has between spaces."""
        with self._lock:
            return self.table.add(text)

    def _locate(self, text: bytes) -> tuple[Ints, Ints, Ints]:
        """A text as indices of its distinct strings, their tokens, and how many each has."""
        distinct, local = local_ids(text)
        with self._lock:
            known = len(self)
            ids, lengths = self._known.look_up(distinct, self._split)
            if len(self) > known:
                new_tokens = self.table.text(self._forms.size).decode().split(" ")[:-1]
                forms, lemmas = self._matcher.symbols(new_tokens)
                self._forms.extend(forms)
                self._lemmas.extend(lemmas)
        return local, ids, lengths

    def _split(self, lines: str) -> str:
        """Normalise and segment strings that were not seen before."""
        lines = self._speller.normalize(lines)
        if self._segment:
            lines = " ".join(self._speller.segment(lines))
        return lines if self._keeps_tokens else self._open_compounds(lines)

    def _open_compounds(self, lines: str) -> str:
        """Split the tokens that spell an entry.

        `hot-dog` is split so that it merges, and a literal `hot_dog` around its underscore, so that
        it cannot pass for a merge.
        """
        tokens = lines.replace("\n", " ").split(" ")
        compounds = _COMPOUND.findall(" ".join([t for t in tokens if "-" in t or JOINT in t]))
        parts = [tuple(compound.replace("-", JOINT).split(JOINT)) for compound in compounds]
        entries = self._matcher.citation_forms(parts) if compounds else []
        opened = {
            compound: compound.replace("-", " ").replace(JOINT, f" {JOINT} ")
            for compound, entry in zip(compounds, entries, strict=True)
            if entry
        }
        return _COMPOUND.sub(lambda m: opened.get(m[0], m[0]), lines) if opened else lines


@kernel
def _expanded(strings: Ints, offsets: Ints, rows: Ints) -> tuple[Ints, Ints, Ints]:
    """Concatenate `rows[offsets[s] : offsets[s + 1]]` for each string s; return the columns."""
    size = 0
    for string in strings:
        size += offsets[np.uint64(string + 1)] - offsets[np.uint64(string)]
    ids = np.empty(size, np.int32)
    forms, lemmas = np.empty_like(ids), np.empty_like(ids)
    at = np.uint64(0)
    for string in strings:
        row, end = np.uint64(offsets[np.uint64(string)]), np.uint64(offsets[np.uint64(string + 1)])
        while row < end:
            ids[at], forms[at], lemmas[at] = rows[row, 0], rows[row, 1], rows[row, 2]
            at, row = at + np.uint64(1), row + np.uint64(1)
    return ids, forms, lemmas
