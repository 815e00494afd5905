"""Tokens of the sorted-lemmas form, such as `_MWE_le_mer_prendre` and `_MWE-IRV_se_trouver`."""

import re
from collections.abc import Iterable

_PREFIX = re.compile(r"_mwe(?:-([^_\s]+))?_(?=.)", re.IGNORECASE)


def sorted_lemma_token(lemmas: Iterable[str], category: str = "") -> str:
    """Code points sort as their UTF-8 does."""
    label = "-".join(["_MWE", *category.replace("_", " ").split()])
    return "_".join([label, *sorted(lemmas)])


def without_prefix(token: str) -> str:
    mark = token.startswith("_") and _PREFIX.match(token)
    return token[mark.end() :] if mark else token


def token_category(token: str) -> str:
    """Spelled as PARSEME does, though a vocabulary is in lowercase."""
    mark = _PREFIX.match(token)
    head, dot, rest = ((mark and mark[1]) or "").partition(".")
    return head.upper() + dot + rest
