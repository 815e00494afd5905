"""Leaving out a corpus's sentences that are in another language, as abstracts and references are.

Their words would otherwise pass for their own translations.
"""

import numpy as np

from mwealign.kernels.arrays import Flags, Floats, Ints
from mwealign.kernels.compiling import kernel
from mwealign.phrases.stream import SENTENCE_ENDS, TokenStream
from mwealign.text.string_table import NEWLINE

_MOST_LEANING, _LEAST_SUM, _LEAST_MEAN = 4, 9, 1.5


def drop_foreign(stream: TokenStream, leanings: Floats) -> int:
    """Turn their tokens into line ends, unless they are most of the corpus; give their number.

    `leanings` is by token: the logarithm of how much commoner its word is in another language.
    """
    is_end = np.fromiter(map(SENTENCE_ENDS.__contains__, stream.words), bool)
    given = stream.ids, leanings.clip(-_MOST_LEANING, _MOST_LEANING), is_end
    found = _foreign_tokens(*given, False)
    return _foreign_tokens(*given, True) if 0 < 2 * found < len(stream.ids) else 0


@kernel
def _foreign_tokens(ids: Ints, leanings: Floats, is_end: Flags, erase: bool) -> int:
    found, start, total, words = 0, 0, 0.0, 0
    for position in range(len(ids)):
        token = ids[position]
        if is_end[token]:
            if total >= max(_LEAST_SUM, _LEAST_MEAN * words):
                found += position - start
                if erase:
                    ids[start:position] = NEWLINE
            start, total, words = position + 1, 0.0, 0
        else:
            total, words = total + leanings[token], words + (leanings[token] != 0)
    return found
