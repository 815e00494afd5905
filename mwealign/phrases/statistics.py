"""The shares of a phrase's occurrences that tell a whole term from a fragment of one."""

_SIDE = (
    "punctuation",
    "function_word",
    "same_word",  # its commonest content word there
    "same_function_word",
    "bound",  # a word that has a capital, or that no space parts from it
)
STATISTICS = (
    *(f"{name}_before" for name in _SIDE),
    *(f"{name}_after" for name in _SIDE),
    "first_capitalized",  # within a sentence
    "last_capitalized",
    "hyphenated",
)
