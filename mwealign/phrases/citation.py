"""Which of a phrase's spellings a dictionary would cite.

Each occurrence votes for its spelling. The vote counts for less after a word that governs the
phrase's form, and falls by a factor of e with each unit of its words' costs.
"""

BARE_VOTE = 4.0  # with no function word before it

_INFLECTION_COST, _LETTER_COST, _SLIGHT_COST, _OBLIQUE_COST = 1.2, 0.8, 0.3, 2.0
# After these, a German adjective has the ending that it is cited with, or a weak one.
_GERMAN_VOTES = {"ein": BARE_VOTE, "eine": BARE_VOTE, "die": BARE_VOTE, "der": 0.02, "das": 0.02}


def inflection_costs(word: str, lemma: str, language: str) -> tuple[float, float]:
    """What speaks against citing an inflected word: within a phrase, and as its last word."""
    cost = _INFLECTION_COST + _LETTER_COST * max(len(word) - len(lemma), 0)
    if language == "de":  # an adjective must have some ending
        return _OBLIQUE_COST * word.endswith(("en", "em")), cost
    if language == "en" and not word.endswith("s"):  # applied research, wind loading
        return _SLIGHT_COST, _SLIGHT_COST
    return cost, cost


def vote_after(function_word: str, language: str) -> float:
    return _GERMAN_VOTES.get(function_word, 1) if language == "de" else 1
