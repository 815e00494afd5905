"""Merge with gensim's FrozenPhrases, which knows only two-word entries: CORPUS LEXICON OUTPUT."""

import sys
from pathlib import Path

from gensim.models.phrases import Phrases

corpus, lexicon, output = map(Path, sys.argv[1:])
entries = (line.split() for line in lexicon.read_text("utf-8").splitlines())
phrases = Phrases().freeze()
phrases.phrasegrams = {"_".join(words): float("inf") for words in entries if len(words) == 2}
with corpus.open(encoding="utf-8") as lines, output.open("w", encoding="utf-8") as merged:
    merged.writelines(" ".join(phrases[line.split()]) + "\n" for line in lines)
