"""What the term extractor is told of each candidate. No feature is a word of any language."""

import numpy as np

from mwealign.kernels.arrays import Floats, Ints
from mwealign.kernels.compiling import kernel
from mwealign.phrases.keys import MAX_WORDS
from mwealign.phrases.statistics import STATISTICS
from mwealign.phrases.terms.candidates import TermCandidates
from mwealign.phrases.terms.word_features import Features, word_features
from mwealign.phrases.word_classes import BREAK, CONTENT, FUNCTION
from mwealign.text.languages import NOUN_FIRST

_OF_LINK = "count", "opener", "before_function", "before_article", "after_function", "after_noun"
_OF_ALL = (
    *("keyness", "weight", "general", "after_article"),
    *("capitalized", "capitals", "digit", "stop_word"),
)
_RARE_ZIPF = 2
_WINDOW, _NEAR = 12, 300  # in tokens


def term_features(candidates: TermCandidates, listed: bool) -> Features:
    """`listed` says whether the language has general word frequencies."""
    stream, words, counted = candidates.stream, candidates.words, candidates.counted
    of_word, lengths = word_features(stream, words, candidates.language, listed), counted.lengths
    # Each candidate's words, filled up with its last.
    places = np.minimum(np.arange(MAX_WORDS)[:, None], lengths - 1)
    parts = words.of_token[stream.ids[candidates.usage.citations + places]]
    is_function, counts = words.classes[parts] == FUNCTION, counted.counts
    is_content = ~is_function & (places == np.arange(MAX_WORDS)[:, None])
    head, other = (parts[0], parts[-1])[:: 1 if candidates.language in NOUN_FIRST else -1]
    link = parts[is_function.argmax(axis=0), np.arange(len(counts))]
    is_linked = is_function.any(axis=0)

    features = {
        "count": np.log(counts),
        "once": counts == 1,
        "one_word": lengths == 1,
        "two_words": lengths == 2,
        "content_words": is_content.sum(axis=0),
        "function_words": is_function.sum(axis=0),
        "linked": is_linked,
        "noun_first": np.full(len(counts), candidates.language in NOUN_FIRST),
        **dict(zip(STATISTICS, candidates.usage.statistics.T / np.float32(255), strict=True)),
        **_surroundings(candidates, of_word),
    }
    for name, values in of_word.items():
        values = values.astype(np.float32)
        features |= {f"head_{name}": values[head], f"other_{name}": values[other]}
        if name in _OF_LINK:
            features[f"link_{name}"] = values[link] * is_linked
        if name in _OF_ALL:
            own = np.where(is_function, values[head], values[parts])
            features |= {f"least_{name}": own.min(axis=0), f"most_{name}": own.max(axis=0)}
    word_counts = of_word["count"][parts]
    features["attachment"] = features["count"] - word_counts.min(axis=0)
    independent = ((word_counts - np.log(len(stream.ids))) * is_content).sum(axis=0)
    features["association"] = (features["count"] - np.log(len(stream.ids)) - independent) / lengths
    return features


def _surroundings(candidates: TermCandidates, of_word: Features) -> Features:
    """Terms stand among terms, not in tables, references or foreign text, and come in bursts."""
    words, counted = candidates.words, candidates.counted
    kinds = {
        "near_weight": of_word["weight"],
        "near_breaks": words.classes == BREAK,
        "near_content": words.classes >= CONTENT,
        "near_capitals": of_word["capitalized"],
        "near_stop_words": of_word["stop_word"],
        "near_rare": (of_word["general"] < _RARE_ZIPF) & (words.classes >= CONTENT),
    }
    values = np.column_stack([*kinds.values()]).astype(np.float32)[words.of_token]
    means = _window_means(
        candidates.stream.ids, values, counted.positions, counted.offsets, counted.lengths
    )
    return dict(zip([*kinds, "bursts"], means.T, strict=True))


@kernel
def _window_means(
    ids: Ints, values: Floats, positions: Ints, offsets: Ints, lengths: Ints
) -> Floats:
    """The tokens' mean values around each phrase, and the share of it that is near the last."""
    means = np.zeros((len(lengths), values.shape[1] + 1), np.float32)
    for phrase, length in enumerate(lengths):
        starts = positions[offsets[phrase] : offsets[phrase + 1]]
        for start in starts:
            for position in range(max(start - _WINDOW, 0), min(start + length + _WINDOW, len(ids))):
                if not start <= position < start + length:
                    for kind in range(values.shape[1]):
                        means[phrase, kind] += values[ids[position], kind]
        means[phrase] /= 2 * _WINDOW * len(starts)
        means[phrase, -1] = (starts[1:] - starts[:-1] < _NEAR).sum() / len(starts)
    return means
