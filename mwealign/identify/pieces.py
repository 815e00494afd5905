"""Text to token ids, doing the linguistic work once per distinct string.

A piece is what stands between whitespace, such as `School's,`. Each new piece is normalised,
segmented and lemmatised; after that, reading it again is a table look-up.
"""

import re
import threading
from dataclasses import dataclass

import numpy as np

from mwealign.identify.matcher import UNKNOWN, Matcher
from mwealign.identify.occurrences import Occurrences
from mwealign.runtime.arrays import Flags, GrowingInts, Ints, offsets_of, ranges
from mwealign.runtime.kernels import kernel
from mwealign.text.sentence import BLANK
from mwealign.text.spelling import JOINT, Speller
from mwealign.text.strings import NEWLINE, StringTable, local_ids

_COMPOUND = re.compile(r"(?<![^ \n])[^ \n_-]++[_-][^ \n]+")


@dataclass(frozen=True)
class Tokens:
    """A text as ids in a string table, with the matcher's symbols for each token."""

    ids: Ints
    forms: Ints
    lemmas: Ints
    free: Flags  # not yet part of an MWE
    pieces: Ints  # as indices of `lengths`
    lengths: Ints  # how many tokens each distinct piece has

    def take(self, found: Occurrences) -> Occurrences:
        """Hide the occurrences' words from later matching."""
        self.free[found.positions] = False
        self.forms[found.positions] = self.lemmas[found.positions] = UNKNOWN
        return found


class PieceReader:
    """Reads text into `Tokens`. Threads may share it."""

    def __init__(self, speller: Speller, matcher: Matcher, segment: bool, literal: bool) -> None:
        """`segment` is for raw text; if `literal`, given tokens are never split."""
        self.table = StringTable()
        self._speller, self._matcher, self._segment = speller, matcher, segment
        self._keeps_tokens = literal and not segment
        self._lock = threading.Lock()
        self._pieces = StringTable()
        self._piece_starts, self._piece_lengths = GrowingInts(0), GrowingInts(1)
        self._piece_tokens = GrowingInts(NEWLINE)
        self._forms, self._lemmas = GrowingInts(0), GrowingInts(0)

    def __len__(self) -> int:
        return len(self._pieces)

    def read(self, text: bytes, lemmas: bytes | None = None) -> Tokens:
        """The tokens of `text`; `lemmas`, piece for piece, replace the lemmatiser's."""
        pieces, starts, lengths = self._locate(text)
        # Look the distinct pieces up in the big tables, and the text's tokens in the small result.
        distinct = self._piece_tokens.values[ranges(starts, lengths)]
        columns = distinct, self._forms.values[distinct], self._lemmas.values[distinct]
        ids, forms, own_lemmas = _expanded(pieces, offsets_of(lengths), np.column_stack(columns))
        tokens = Tokens(ids, forms, own_lemmas, np.ones(len(ids), bool), pieces, lengths)
        if lemmas is not None:
            lemma_pieces, lemma_starts, lemma_lengths = self._locate(lemmas)
            lengths, lemma_lengths = lengths[pieces], lemma_lengths[lemma_pieces]
            lemma_starts = lemma_starts[lemma_pieces]
            usable = (lengths == 1) & (lemma_lengths == 1)
            lemma_ids = self._piece_tokens.values[lemma_starts[usable]]
            given = lemma_ids != self.add_tokens(BLANK.encode())[0]
            places = (np.cumsum(lengths) - 1)[usable]
            tokens.lemmas[places[given]] = self._forms.values[lemma_ids[given]]
        return tokens

    def add_tokens(self, text: bytes) -> Ints:
        with self._lock:
            return self.table.add(text)

    def _locate(self, text: bytes) -> tuple[Ints, Ints, Ints]:
        """The text as indices of its distinct pieces, and their stretches of `_piece_tokens`."""
        distinct, local = local_ids(text)
        with self._lock:
            known = len(self._pieces)
            pieces = self._pieces.add(distinct)
            if len(self._pieces) > known:
                self._learn(self._pieces.text(known).decode())
        return local, self._piece_starts.values[pieces], self._piece_lengths.values[pieces]

    def _learn(self, new_pieces: str) -> None:
        lines = self._speller.normalize(new_pieces.replace(" ", "\n"))
        if self._segment:
            lines = " ".join(self._speller.segment(lines))
        if not self._keeps_tokens:
            lines = self._open_compounds(lines)
        ids = self.table.add(lines.encode())
        lengths = np.diff(np.flatnonzero(ids == NEWLINE), prepend=-1) - 1
        self._piece_starts.extend(self._piece_tokens.size + np.cumsum(lengths) - lengths)
        self._piece_lengths.extend(lengths)
        self._piece_tokens.extend(ids[ids != NEWLINE])

        new_tokens = self.table.text(self._forms.size).decode().split(" ")[:-1]
        forms, lemmas = self._matcher.symbols(new_tokens)
        self._forms.extend(forms)
        self._lemmas.extend(lemmas)

    def _open_compounds(self, lines: str) -> str:
        """Split the tokens that spell an entry: `hot-dog` so that it merges, and a literal
        `hot_dog` around its underscore, so that it cannot pass for a merge."""
        compounds = _COMPOUND.findall(lines)
        parts = [tuple(compound.replace("-", JOINT).split(JOINT)) for compound in compounds]
        entries = self._matcher.citation_forms(parts) if compounds else []
        opened = {
            compound: compound.replace("-", " ").replace(JOINT, f" {JOINT} ")
            for compound, entry in zip(compounds, entries, strict=True)
            if entry
        }
        return _COMPOUND.sub(lambda m: opened.get(m[0], m[0]), lines) if opened else lines


@kernel
def _expanded(pieces: Ints, offsets: Ints, rows: Ints) -> tuple[Ints, Ints, Ints]:
    """Each piece's stretch of the `rows`, as three columns. Nearly all have one row."""
    size = 0
    for piece in pieces:
        size += offsets[np.uint64(piece + 1)] - offsets[np.uint64(piece)]
    ids, forms, lemmas = (
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
    )
    at = np.uint64(0)
    for piece in pieces:
        row, end = np.uint64(offsets[np.uint64(piece)]), np.uint64(offsets[np.uint64(piece + 1)])
        while row < end:
            ids[at], forms[at], lemmas[at] = rows[row, 0], rows[row, 1], rows[row, 2]
            at, row = at + np.uint64(1), row + np.uint64(1)
    return ids, forms, lemmas
