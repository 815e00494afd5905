"""Term lists as gold: reading them, their development and test parts, and what counts as a hit."""

import math
import re
from collections import defaultdict
from functools import cache

import simplemma

from mwealign.dictionary.reading import read_dictionary
from mwealign.evaluate.development import is_development
from mwealign.text.spelling import Speller


def read_gold(path, source, target):
    """Each source with its translations, for the development part and for the test part.

    A pair goes by its English side, so no direction is tested on the other's development pairs.
    """
    parts, key = (defaultdict(list), defaultdict(list)), Speller("en").key
    pairs = read_dictionary(path, source, target).pairs
    chosen = {
        left for left, right in pairs if is_development(key(left if source == "en" else right))
    }
    for left, right in pairs:
        parts[left not in chosen][left].append(right)
    return parts


@cache
def lemmas_of(text, language):
    """For each word, what it may be a form of. This does not use mwealign's own keys."""
    words = re.findall(r"\w+", text.lower())
    return [
        {word, *(simplemma.lemmatize(form, language).lower() for form in (word, word.capitalize()))}
        for word in words
    ]


def has_lemmas_of(text, gold, language):
    ours, theirs = lemmas_of(text, language), lemmas_of(gold, language)
    return len(ours) == len(theirs) and all(map(set.intersection, ours, theirs, strict=True))


def rank_of(texts, golds, language):
    """From 1, or infinity."""
    hits = (
        n for n, text in enumerate(texts, 1) if any(has_lemmas_of(text, g, language) for g in golds)
    )
    return next(hits, math.inf)
