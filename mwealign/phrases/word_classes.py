"""What a corpus shows of each of its words: its lemma, its usual spelling and its class."""

from dataclasses import dataclass

import numpy as np
import stopwordsiso

from mwealign.kernels.arrays import Bytes, Flags, Ints, numbered
from mwealign.kernels.compiling import kernel
from mwealign.phrases.keys import lemma_hash
from mwealign.phrases.stream import SENTENCE_ENDS, TokenStream, without_lead
from mwealign.text.function_words import grammar_of
from mwealign.text.languages import CAPITALIZES_NOUNS
from mwealign.text.lemmas import compound_lemmatizer, lemmatizer, unchanged
from mwealign.text.spelling import JOINT, Speller, is_word
from mwealign.text.string_table import StringTable

# A phrase has no BREAK and no RARE word, and ends on CONTENT unless it is a single word.
BREAK, FUNCTION, CONTENT, RARE = range(4)

_INNER_SYMBOLS = frozenset("+#&")  # as in C++ compiler
_COMMON_SHARE, _VERY_COMMON_SHARE, _SHORT_LETTERS = 1e-4, 3e-3, 4
_MAX_CLOSING_SHARE, _MAX_GOVERNED_SHARE = 0.04, 0.35
_MIN_TO_JUDGE = 100  # a rarer noun may by chance never stand before punctuation


@dataclass(frozen=True)
class WordClasses:
    """By word, but for `of_token` and `spelling_of_token`."""

    of_token: Ints  # each token id's word
    spelling_of_token: Ints  # equal for tokens that differ only in what parts them from the last
    words: list[str]
    counts: Ints
    spellings: list[str]  # the commonest, leaving aside the starts of sentences
    lemmas: list[str]
    lemma_numbers: Ints  # equal where the lemmas are
    lemma_hashes: np.ndarray
    classes: Bytes
    ends_sentence: Flags


def classify_words(stream: TokenStream, speller: Speller, min_count: int) -> WordClasses:
    of_token = _numbers(stream.words)
    words = [stream.words[token] for token in np.unique(of_token, return_index=True)[1].tolist()]
    is_break = np.array([not _may_be_in_phrase(word) for word in words])
    is_end = np.array([word in SENTENCE_ENDS for word in words])
    token_counts, initial = _counts_beside(stream.ids, is_end[of_token])[:2]
    counts = np.bincount(of_token, token_counts).astype(np.int64)

    bare = list(map(without_lead, stream.written))
    of_spelling = _numbers(bare)
    votes = np.bincount(of_spelling, token_counts - 0.99 * initial)[of_spelling]
    commonest = np.empty(len(words), np.int64)
    order = np.argsort(votes, kind="stable")
    commonest[of_token[order]] = order
    spellings = [bare[token] for token in commonest.tolist()]

    lemmas = _lemmas(words, spellings, counts, speller, min_count)
    lemma_numbers, _ = numbered(lemmas)
    is_rare = np.bincount(lemma_numbers, counts)[lemma_numbers] < min_count
    classes = np.where(is_rare, RARE, CONTENT).astype(np.uint8)
    classes[_function_words(stream.ids, of_token, words, counts, is_break, speller)] = FUNCTION
    classes[is_break] = BREAK
    hashes = np.fromiter(map(lemma_hash, lemmas), np.uint64)
    return WordClasses(
        of_token,
        of_spelling,
        words,
        counts,
        spellings,
        lemmas,
        lemma_numbers,
        hashes,
        classes,
        is_end,
    )


def _numbers(strings: list[str]) -> Ints:
    """As `numbered` gives them but faster, for a line end and then strings without white space."""
    text = " ~".join(strings).encode()  # the mark keeps an empty string
    return StringTable(len(strings)).add(text).astype(np.int32)


def _may_be_in_phrase(word: str) -> bool:
    """Years and other long numbers would fill the table with phrases that nobody looks up."""
    if word[:1].isdigit():
        return len(word) < 3 or any(map(str.isalpha, word))
    return (is_word(word) and JOINT not in word) or word in _INNER_SYMBOLS


@kernel
def _counts_beside(ids: Ints, is_marked: Flags) -> Ints:
    """How often each token occurs at all, after a marked token, and before one."""
    counts = np.zeros((len(is_marked), 3), np.int64)
    counts[ids[0], 0] = 1
    for position in range(1, len(ids)):
        left, right = ids[position - 1], ids[position]
        counts[right, 0] += 1
        counts[right, 1] += is_marked[left]
        counts[left, 2] += is_marked[right]
    return counts.T


def _lemmas(
    words: list[str], spellings: list[str], counts: Ints, speller: Speller, min_count: int
) -> list[str]:
    """A word that is another's lemma is its own too: `building` goes with `buildings`."""
    plain = lemmatizer(speller) or unchanged
    nouns = lemmatizer(speller, speller.language in CAPITALIZES_NOUNS) or unchanged
    lemmas = [
        (nouns if spelling[:1].isupper() else plain)(word)
        for word, spelling in zip(words, spellings, strict=True)
    ]
    by_last_part = compound_lemmatizer(speller)
    for number in np.flatnonzero(counts + 1 >= min_count).tolist():
        if lemmas[number] == words[number]:
            lemmas[number] = by_last_part(words[number])
    count_of = dict(zip(words, counts.tolist(), strict=True))
    heads = {
        lemma
        for word, lemma in zip(words, lemmas, strict=True)
        if word != lemma and 100 * count_of[word] > count_of.get(lemma, 0)
    }
    return [word if word in heads else lemma for word, lemma in zip(words, lemmas, strict=True)]


def _function_words(
    ids: Ints, of_token: Ints, words: list[str], counts: Ints, is_break: Flags, speller: Speller
) -> Flags:
    """Articles, prepositions, conjunctions and auxiliaries.

    Stop lists also hold `state` and `first`. But nouns often stand before punctuation, and
    adjectives after the commonest function words.
    """
    grammar, listed = grammar_of(speller.language), stopwordsiso.stopwords(speller.language)
    closed = f"{grammar.determiners} {grammar.clause_openers} {grammar.modals}"
    known = {*closed.split(), *_INNER_SYMBOLS}
    shares = counts / counts.sum()
    is_sure, is_listed = np.array([word in known for word in words]), np.zeros(len(words), bool)
    for number in np.flatnonzero((shares > _COMMON_SHARE) & ~is_break).tolist():
        word, is_listed[number] = words[number], words[number] in listed
        is_short_and_common = shares[number] > _VERY_COMMON_SHARE and len(word) <= _SHORT_LETTERS
        is_sure[number] |= is_short_and_common and (word in listed or not listed)
    governed = np.bincount(of_token, _counts_beside(ids, is_sure[of_token])[1]) / counts.clip(1)
    closing = np.bincount(of_token, _counts_beside(ids, is_break[of_token])[2]) / counts.clip(1)
    is_unlike_content = (closing < _MAX_CLOSING_SHARE) & (governed < _MAX_GOVERNED_SHARE)
    return np.asarray(is_sure | is_listed & is_unlike_content & (counts >= _MIN_TO_JUDGE))
