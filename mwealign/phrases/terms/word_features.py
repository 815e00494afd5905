"""What speaks for a word being a noun, and being of the domain, without a tagger."""

from collections.abc import Iterable

import numpy as np
import stopwordsiso

from mwealign.kernels.arrays import Floats, Ints, numbered
from mwealign.kernels.compiling import kernel
from mwealign.phrases.stream import TokenStream, without_lead
from mwealign.phrases.word_classes import BREAK, CONTENT, FUNCTION, WordClasses
from mwealign.text.function_words import grammar_of
from mwealign.text.general_frequencies import zipf_frequencies
from mwealign.text.languages import CAPITALIZES_NOUNS

type Features = dict[str, np.ndarray]

_ENDING_LETTERS, _STEM_LETTERS = 3, 5
_USUAL_ZIPF = 3.5
_PRIOR_OCCURRENCES = 2  # for so many, the words with the same ending count


def word_features(stream: TokenStream, words: WordClasses, language: str, listed: bool) -> Features:
    """By word. `keyness` is the logarithm of how much commoner it is here than in general.

    Unless the language's words are `listed` with their frequencies, all count as equally common.
    """
    lemmas, counts = words.lemma_numbers, words.counts
    totals = np.bincount(lemmas, counts)[lemmas]
    general = np.full(len(counts), _USUAL_ZIPF)
    if listed:
        general = zipf_frequencies(words.words + words.lemmas, language).reshape(2, -1).max(axis=0)
    keyness = np.log10(totals / counts.sum()) + 9 - general
    weights = np.log1p(totals) * (keyness - 1).clip(0) * (words.classes >= CONTENT)
    stops, openers = stopwordsiso.stopwords(language), grammar_of(language).clause_openers.split()
    return {
        "count": np.log(totals),
        "general": general,
        "keyness": keyness,
        "weight": weights,
        "stem_weight": _most_alike(weights, (w[:_STEM_LETTERS] for w in words.words)),
        "end_weight": _most_alike(weights, (w[-_STEM_LETTERS:] for w in words.lemmas)),
        "letters": np.log([len(word) or 1 for word in words.words]),
        "digit": np.array([not word.isalpha() for word in words.words]),
        "capitals": np.array([spelling.isupper() for spelling in words.spellings]),
        "inflected": np.not_equal(np.array(words.words, object), np.array(words.lemmas, object)),
        "stop_word": np.array([word in stops for word in words.words]),
        "opener": np.array([word in openers for word in words.words]),
        **_neighbours(stream, words, language),
    }


def _neighbours(stream: TokenStream, words: WordClasses, language: str) -> Features:
    """The shares of a word's occurrences that have each kind of neighbour, and a capital."""
    of_token, counts = words.of_token, words.counts

    def beside(values: np.ndarray) -> list[np.ndarray]:
        """The mean value of the words before each word, and of those after it."""
        sums = _sums_beside(stream.ids, values[of_token].astype(np.float32))
        return [np.bincount(of_token, each) / counts for each in sums]

    is_function, is_content = words.classes == FUNCTION, words.classes >= CONTENT
    shares = {}
    for name, values in {"break": words.classes == BREAK, "function": is_function}.items():
        shares[f"after_{name}"], shares[f"before_{name}"] = beside(values)
    # An article is nearly always followed by a content word, and a preposition is not.
    is_article = is_function & (shares["before_function"] + shares["before_break"] < 0.1)
    determiners = grammar_of(language).determiners.split()
    is_article = np.array([w in determiners for w in words.words]) if determiners else is_article
    shares["after_article"], shares["before_article"] = beside(is_article)
    # Nouns are followed by the commonest prepositions, and verbs by rarer words.
    commonness = is_function * ~is_article * counts / counts[is_function].max(initial=1)
    shares["after_common"], shares["before_common"] = beside(commonness)
    shares["after_noun"], shares["before_noun"] = beside(is_content * shares["after_article"])

    endings = numbered([word[-_ENDING_LETTERS:] for word in words.words])[0]
    votes = np.sqrt(counts) * is_content + 1e-6
    features = {}
    for name, own in shares.items():
        alike = (np.bincount(endings, own * votes) / np.bincount(endings, votes))[endings]
        features[f"ending_{name}"] = alike
        features[name] = (own * counts + alike * _PRIOR_OCCURRENCES) / (counts + _PRIOR_OCCURRENCES)
    inner = _sums_beside(stream.ids, ~words.ends_sentence[of_token] * np.float32(1))[0]
    is_capitalized = np.array([without_lead(text)[:1].isupper() for text in stream.written])
    capitalized = np.bincount(of_token, inner * is_capitalized) / (
        np.bincount(of_token, inner) + 0.5
    )
    # Where all nouns have a capital, it does not show a name.
    return features | {"capitalized": capitalized * (language not in CAPITALIZES_NOUNS)}


def _most_alike(values: np.ndarray, keys: Iterable[str]) -> np.ndarray:
    """For each word, the greatest value of any word with its key."""
    groups, distinct = numbered(list(keys))
    most = np.zeros(len(distinct))
    np.maximum.at(most, groups, values)
    return np.asarray(most[groups])


@kernel
def _sums_beside(ids: Ints, values: Floats) -> np.ndarray:
    """For each token, the sum of the values of the tokens before it, and of those after it."""
    sums = np.zeros((2, len(values)))
    for position in range(1, len(ids)):
        left, right = ids[position - 1], ids[position]
        sums[0, right] += values[left]
        sums[1, left] += values[right]
    return sums
