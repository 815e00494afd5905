"""How common words are in a language at large, by the `wordfreq` lists."""

from collections.abc import Sequence

import numpy as np

from mwealign.kernels.arrays import Floats

_LISTED_AS = {"no": "nb", "hr": "sh", "sr": "sh", "bs": "sh", "tl": "fil"}


def has_general_frequencies(language: str) -> bool:
    import wordfreq

    return _LISTED_AS.get(language, language) in wordfreq.available_languages()


def zipf_frequencies(words: Sequence[str], language: str) -> Floats:
    """The decimal logarithm of each word's occurrences in a billion.

    A word that the language's list lacks counts as a little rarer than its last.
    """
    import wordfreq
    from wordfreq.preprocess import preprocess_text

    code = _LISTED_AS.get(language, language)
    bands = wordfreq.get_frequency_list(code)  # the nth holds the words of frequency 10^(-n/100)
    spelled = [word if word.isascii() else preprocess_text(word, code) for word in words]
    wanted = set(spelled)
    listed = {
        word: 9 - n / 100 for n, band in enumerate(bands) for word in wanted.intersection(band)
    }
    return np.array([listed.get(word, 8.5 - len(bands) / 100) for word in spelled], np.float32)
