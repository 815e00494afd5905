"""Putting separated verbs together again: "gab den Plan auf" has `aufgeben`."""

import numpy as np

from mwealign.kernels.arrays import Bytes, offsets_of, ranges
from mwealign.text.lemmas import ListedLemma
from mwealign.text.string_table import StringTable
from mwealign.tokenize.encoding import Tokens
from mwealign.tokenize.gapped.classes import BOUNDARY, DETERMINER, PARTICLE
from mwealign.tokenize.occurrences import Occurrences

_MAX_CLAUSE_WORDS = 25


def separated_verbs(
    tokens: Tokens, flags: Bytes, table: StringTable, listed: ListedLemma
) -> tuple[Occurrences, list[str]]:
    """Join each particle that ends a clause to the first word that makes a known verb with it."""
    ends = np.flatnonzero((flags[:-1] & PARTICLE > 0) & (flags[1:] & BOUNDARY > 0))
    boundaries = np.append(-1, np.flatnonzero(flags & BOUNDARY))
    starts = boundaries[np.searchsorted(boundaries, ends) - 1] + 1
    lengths = np.minimum(ends - starts, _MAX_CLAUSE_WORDS)
    places = ranges(ends - lengths, lengths)
    words, offsets = table.strings(tokens.ids[places]), offsets_of(lengths).tolist()
    possible = ((flags[places] == 0) & tokens.free[places]).tolist()
    # Such a word is mostly a noun, and so is tried last: "das gab er auf", but "die Stelle".
    after_determiner = (flags[places - 1] & DETERMINER > 0).tolist()

    found, verbs = [], list[str]()
    for number, particle in enumerate(table.strings(tokens.ids[ends])):
        clause = range(offsets[number], offsets[number + 1])
        for at in sorted(clause, key=after_determiner.__getitem__):
            if possible[at] and (verb := _joined(particle, words[at], listed)):
                found.append((len(verbs), [int(places[at]), int(ends[number])]))
                verbs.append(verb)
                break
    return Occurrences.of(found), verbs


def _joined(particle: str, word: str, listed: ListedLemma) -> str | None:
    lemma = listed(word)
    if not lemma or not lemma.endswith("n"):
        return None
    verb = particle + lemma
    return verb if verb in (listed(particle + word), listed(verb)) else None
