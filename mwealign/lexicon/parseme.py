"""The MWEs annotated in a PARSEME corpus."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from mwealign.corpus.conllu import sentences
from mwealign.corpus.cupt import mentions_of
from mwealign.corpus.sentence import written_words
from mwealign.lexicon.entries import checked
from mwealign.lexicon.usages import Usage
from mwealign.settings.shared import StrPath


def read_cupt(path: StrPath, chunks: Iterable[bytes]) -> Iterator[Usage]:
    """Each annotated occurrence, with its words in the order of the text and without its gaps."""
    for sentence in sentences(path, chunks):
        for places, category in mentions_of(sentence):
            given, universal = sentence.column("LEMMA"), sentence.column("UPOS")
            members = [
                (*word, universal[place])
                for place in places
                for word in zip(*written_words(sentence.forms[place], given[place]), strict=True)
            ]
            if members:
                forms, lemmas, tags = zip(*members, strict=True)
                checked(" ".join(forms), path, sentence.numbers[0])
                yield Usage(forms, lemmas, tags, (category,) * bool(category), (Path(path).name,))
