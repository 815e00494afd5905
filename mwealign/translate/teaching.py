"""What approved pairs teach about other terms that share their words.

The words of an approved pair are linked one to one. `labour law` as `Arbeitsrecht` links `law` to
`Recht`, and then speaks for `Umweltrecht` rather than `Umweltgesetz` as `environmental law`.
"""

from collections import Counter, defaultdict

import numpy as np

from mwealign.dictionary.reading import Pair
from mwealign.kernels.arrays import Floats, Ints
from mwealign.space.direction import Direction
from mwealign.space.phrases import PhraseTable
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import is_word
from mwealign.translate.candidates import Candidates
from mwealign.translate.features.counterparts import word_matches
from mwealign.translate.queries import Queries

_WEIGHT, _LEAST_MATCH = 2, -0.4  # chosen on development terms


class Lessons:
    def __init__(self, direction: Direction) -> None:
        self._direction = direction
        self._pairs: dict[int, set[Pair]] = defaultdict(set)  # by the lemma of a source's word
        self._links: dict[Pair, dict[int, int]] = {}  # from lemma to lemma; made when first needed

    def add(self, pair: Pair) -> None:
        for lemma in self._source_lemmas(pair):
            self._pairs[lemma].add(pair)

    def discard(self, pair: Pair) -> None:
        for lemma in self._source_lemmas(pair):
            self._pairs[lemma].discard(pair)

    def bonus(self, queries: Queries, candidates: Candidates) -> Floats:
        """What is added to the scores, for each word that approved pairs translate as they do."""
        found = np.zeros(candidates.rows.shape, np.float32)
        if not (self._pairs and self._direction.phrases):
            return found
        source, target = self._direction.phrases.tables
        for place, own in enumerate(_lemmas_with_halves(source, queries.parts).tolist()):
            for lemma in self._pairs.keys() & set(own) - {0}:
                pairs = self._pairs[lemma]
                linked = Counter(self._links_of(pair).get(lemma) for pair in pairs)
                theirs = _lemmas_with_halves(target, candidates.parts[place])
                shares = [(theirs == each).any(axis=1) * n for each, n in linked.items() if each]
                found[place] += np.max(shares, axis=0) / (len(pairs) + 1) if shares else 0
        return _WEIGHT * found

    def _source_lemmas(self, pair: Pair) -> set[int]:
        if not (phrases := self._direction.phrases):
            return set()
        rows = _content_rows(phrases.tables[0], pair[0])
        return set(_lemmas_with_halves(phrases.tables[0], rows).tolist()) - {0}

    def _links_of(self, pair: Pair) -> dict[int, int]:
        if pair not in self._links:
            self._links[pair] = _linked_lemmas(pair, self._direction)
        return self._links[pair]


def _linked_lemmas(pair: Pair, direction: Direction) -> dict[int, int]:
    """The best matches first. The side with fewer words has its compounds split."""
    assert direction.phrases
    tables = direction.phrases.tables
    sides = list(map(_content_rows, tables, pair, strict=True))
    if len(sides[0]) != len(sides[1]):
        shorter = int(len(sides[1]) < len(sides[0]))
        halves = tables[shorter].word.halves[sides[shorter]]
        sides[shorter] = np.append(sides[shorter][halves[:, 0] == ABSENT], halves[halves != ABSENT])
    matches, links = word_matches(sides[0], sides[1], direction), {}
    while matches.size and matches.max() > _LEAST_MATCH:
        ours, theirs = np.unravel_index(matches.argmax(), matches.shape)
        lemma = int(tables[0].word.lemma_hashes[sides[0][ours]])
        links[lemma] = int(tables[1].word.lemma_hashes[sides[1][theirs]])
        matches[ours] = matches[:, theirs] = -np.inf
    return links


def _content_rows(table: PhraseTable, text: str) -> Ints:
    words = filter(is_word, table.side.vocabulary.speller.words(text))
    rows = np.fromiter(map(table.nearest_row, words), np.int64)
    return np.asarray(rows[(rows != ABSENT) & ~table.word.is_function[rows]])


def _lemmas_with_halves(table: PhraseTable, rows: Ints) -> np.ndarray:
    """Along the last axis, the hashes of the words' lemmas and of their halves'; 0 for none."""
    halves = np.where((rows != ABSENT)[..., None], table.word.halves[rows], ABSENT)
    rows = np.concatenate([rows, halves[..., 0], halves[..., 1]], axis=-1)
    return np.where(rows == ABSENT, np.uint64(0), table.word.lemma_hashes[rows])
