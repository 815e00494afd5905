"""Tokens of the sorted-lemmas form, such as `_MWE_le_mer_prendre` and `_MWE-IRV_se_trouver`."""

import re
from collections.abc import Iterable

_PREFIX = re.compile(r"_mwe(?:-([^_\s]+))?_(?=.)", re.IGNORECASE)


def sorted_lemma_token(lemmas: Iterable[str], category: str = "") -> str:
    """The MWE's token, with its lemmas in code point order, which is also that of UTF-8."""
    label = "-".join(["_MWE", *category.replace("_", " ").split()])
    return "_".join([label, *sorted(lemmas)])


def without_prefix(token: str) -> str:
    """`_MWE-IRV_se_trouver` as `se_trouver`; any other token as it is."""
    mark = token.startswith("_") and _PREFIX.match(token)
    return token[mark.end() :] if mark else token


def token_category(token: str) -> str:
    """The category in a token's prefix, or "", in PARSEME's case: `LVC.full` for `lvc.full`."""
    mark = _PREFIX.match(token)
    head, dot, rest = ((mark and mark[1]) or "").partition(".")
    return head.upper() + dot + rest
