"""Making Chinese and Japanese text agree with the lexicon on where words end.

A segmenter cuts the same characters differently in different sentences, and a treebank
differently again. So whole tokens that together spell an entry are cut as the entry is.
"""

import re
from collections.abc import Iterable
from itertools import accumulate

from ahocorasick_rs import AhoCorasick

from mwealign.corpus.blocks import Block
from mwealign.corpus.sentence import BLANK
from mwealign.text.segmenters import word_finder
from mwealign.text.spelling import JOINT, Speller

_GIVEN_TOKEN = re.compile(r"\S+|\n", re.ASCII)


class Resegmenter:
    """Segments a block, and cuts again the tokens that together spell an entry."""

    def __init__(self, speller: Speller, entries: Iterable[str]) -> None:
        word_finder(speller.segmenter)  # a missing extra is told now, not at the first text
        self._speller = speller
        spelled = {speller.closed_up(entry.replace(JOINT, " ")): entry for entry in entries}
        unspaced = {text: entry for text, entry in spelled.items() if " " not in text}
        self._words = [entry.split(JOINT) for entry in unspaced.values()]
        self._automaton = AhoCorasick(list(unspaced))

    def prepare(self, block: Block, segment: bool) -> Block:
        """The block with spaces between its tokens, and a lemma or `BLANK` for each."""
        speller, text = self._speller, block.text.decode()
        if segment:
            tokens, lemmas = speller.analyze(speller.normalize(text))
        elif block.lemmas is None:
            tokens = _GIVEN_TOKEN.findall(speller.standardize(text))
            lemmas = [token if token == "\n" else BLANK for token in tokens]
        else:
            columns = (speller.standardize(c).split(" ") for c in (text, block.lemmas.decode()))
            words = [word for word in zip(*columns, strict=True) if word[0]]
            tokens, lemmas = [form for form, _ in words], [lemma or BLANK for _, lemma in words]
        tokens, lemmas = self._resegmented(tokens, lemmas)
        return Block(" ".join(tokens).encode(), " ".join(lemmas).encode())

    def _resegmented(self, tokens: list[str], lemmas: list[str]) -> tuple[list[str], list[str]]:
        token_at = {start: k for k, start in enumerate(accumulate(map(len, tokens), initial=0))}
        found = self._automaton.find_matches_as_indexes("".join(tokens), overlapping=True)
        whole = (match for match in found if match[1] in token_at and match[2] in token_at)
        new_tokens: list[str] = []
        new_lemmas: list[str] = []
        copied = reached = 0
        for entry, start, end in sorted(whole, key=lambda match: (match[1], -match[2])):
            if (first := token_at[start]) < reached:
                continue
            reached, words = token_at[end], self._words[entry]
            if tokens[first:reached] != words:
                new_tokens += tokens[copied:first] + words
                new_lemmas += lemmas[copied:first] + words
                copied = reached
        return new_tokens + tokens[copied:], new_lemmas + lemmas[copied:]
