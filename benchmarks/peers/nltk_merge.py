"""Merge a lexicon's MWEs with NLTK: CORPUS LEXICON OUTPUT."""

import sys
from pathlib import Path

from nltk.tokenize import MWETokenizer

corpus, lexicon, output = map(Path, sys.argv[1:])
tokenizer = MWETokenizer([line.split() for line in lexicon.read_text("utf-8").splitlines()])
with corpus.open(encoding="utf-8") as lines, output.open("w", encoding="utf-8") as merged:
    merged.writelines(" ".join(tokenizer.tokenize(line.split())) + "\n" for line in lines)
