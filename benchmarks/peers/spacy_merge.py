"""Merge with spaCy's PhraseMatcher: CORPUS LEXICON OUTPUT [LANG].

With a language, the text is raw: it is tokenised, and matched on lookup lemmas.
"""

import sys
from pathlib import Path

import spacy
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc
from spacy.util import filter_spans

corpus, lexicon, output = map(Path, sys.argv[1:4])
is_raw = len(sys.argv) > 4
nlp = spacy.blank(sys.argv[4] if is_raw else "xx")
if is_raw:
    nlp.add_pipe("lemmatizer", config={"mode": "lookup"})
    nlp.initialize()


def documents(lines):
    if is_raw:
        return nlp.pipe(line.strip().lower() for line in lines)
    return (Doc(nlp.vocab, words=line.split()) for line in lines)


matcher = PhraseMatcher(nlp.vocab, attr="LEMMA" if is_raw else "ORTH")
matcher.add("MWE", list(documents(lexicon.read_text("utf-8").splitlines())))
with corpus.open(encoding="utf-8") as lines, output.open("w", encoding="utf-8") as merged:
    for document in documents(lines):
        words = [token.text for token in document]
        for span in reversed(filter_spans(matcher(document, as_spans=True))):
            words[span.start : span.end] = ["_".join(words[span.start : span.end])]
        merged.write(" ".join(words) + "\n")
