"""Development gold for a space that is adapted to another domain: that of the bundled Bibles.

Their verses are aligned by length, and two words or phrases are taken to translate each other if
they nearly always stand in the same verses. So the gold is model-labelled. The corpora are made of
different passages, and hold no translations of each other.
"""

import lzma
import re
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

import numba
import numpy as np
import stopwordsiso
from scipy.sparse import csr_array

import mwealign
from mwealign.text.lemmas import lemmatizer
from mwealign.text.spelling import Speller

LANGUAGES = "en", "es"
PASSAGE_VERSES, LEAST_VERSES, LEAST_DICE, MOST_WORDS = 60, 5, 0.5, 4
GAP_OPENING, GAP_EXTENSION = 0.8, 0.05


@cache
def aligned_verses():
    folder = Path(mwealign.__file__).parent / "pipeline" / "bibles"
    texts = [lzma.decompress((folder / f"{each}.txt.xz").read_bytes()) for each in LANGUAGES]
    english, spanish = (text.decode().splitlines() for text in texts)
    lengths = (np.log([len(verse) + 10 for verse in each]) for each in (english, spanish))
    return [(english[left], spanish[right]) for left, right in alignment(*lengths)]


@numba.njit
def alignment(longer, shorter):
    """Pairs of verses that are alike in length. The English Bible has more books."""
    slack, surplus = 60, len(longer) - len(shorter)
    width = surplus + 2 * slack  # a column is how far the longer is ahead, plus the slack
    came_from = np.empty((len(shorter), width), np.int16)
    costs = np.abs(np.arange(width) - slack) * GAP_OPENING
    for verse, length in enumerate(shorter):
        new, jump, origin = np.empty(width), np.inf, 0
        for column in range(width):
            best, source = costs[column], column
            if jump < best:
                best, source = jump, origin
            if column + 1 < width and costs[column + 1] + GAP_OPENING < best:
                best, source = costs[column + 1] + GAP_OPENING, column + 1
            partner = min(max(verse + column - slack, 0), len(longer) - 1)
            new[column], came_from[verse, column] = best + abs(longer[partner] - length), source
            jump += GAP_EXTENSION
            if costs[column] + GAP_OPENING < jump:
                jump, origin = costs[column] + GAP_OPENING, column
        costs = new
    pairs, column = [], slack + surplus
    for verse in range(len(shorter) - 1, -1, -1):
        pairs.append((min(max(verse + column - slack, 0), len(longer) - 1), verse))
        column = came_from[verse, column]
    return pairs[::-1]


def corpora():
    """Every other passage in each language."""
    return {
        language: [
            pair[side] for n, pair in enumerate(aligned_verses()) if n // PASSAGE_VERSES % 2 == side
        ]
        for side, language in enumerate(LANGUAGES)
    }


@cache
def pairs():
    """Each is the other's best by Dice's coefficient. Most names are left out, as too easy."""
    (lefts, ours), (rights, theirs) = (phrases_by_verse(side) for side in range(2))
    both = (ours.T @ theirs).tocoo()
    dice = 2 * both.data / (ours.sum(axis=0)[both.row] + theirs.sum(axis=0)[both.col])
    order = np.argsort(-dice, kind="stable")
    firsts = (order[np.unique(each[order], return_index=True)[1]] for each in (both.row, both.col))
    best = np.intersect1d(*firsts)
    found = ((lefts[both.row[n]], rights[both.col[n]]) for n in best[dice[best] >= LEAST_DICE])
    return [(left, right) for n, (left, right) in enumerate(found) if left.islower() or n % 8 == 0]


def phrases_by_verse(side):
    """The frequent phrases, and which verses hold each. A lemma is preferred as a spelling."""
    speller = Speller(LANGUAGES[side])
    lemma, stops = cache(lemmatizer(speller)), stopwordsiso.stopwords(LANGUAGES[side])
    verses, spellings = defaultdict(set), defaultdict(Counter)
    for number, pair in enumerate(aligned_verses()):
        for clause in re.split(r"[^\w\s]", pair[side]):
            words = clause.split()
            keys = [lemma(word.lower()) for word in words]
            edges = [n for n, w in enumerate(words) if w.lower() not in stops]
            for first, last in combinations_with_replacement(edges, 2):
                if last - first < MOST_WORDS:
                    key = tuple(keys[first : last + 1])
                    verses[key].add(number)
                    spellings[key][" ".join(words[first : last + 1])] += 1
    kept = [key for key, found in verses.items() if len(found) >= LEAST_VERSES]
    rows = np.concatenate([list(verses[key]) for key in kept])
    columns = np.repeat(np.arange(len(kept)), [len(verses[key]) for key in kept])
    shape = len(aligned_verses()), len(kept)
    holds = csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)
    return [cited(key, spellings[key]) for key in kept], holds


def cited(lemmas, spellings):
    return max(spellings, key=lambda text: (text.lower() == " ".join(lemmas), spellings[text]))
