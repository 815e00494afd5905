"""Wordnets through the `wn` library: WN-LMF files and packages, and installed lexicons."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from mwealign.errors import FileError
from mwealign.lexicon.entries import PARTS_OF_SPEECH, checked
from mwealign.lexicon.wordnet import Sense, synset_of_ili, written_lemma
from mwealign.settings.shared import StrPath
from mwealign.text.languages import is_code_of

INSTALLED = "wn:"
_ILI = re.compile(r"i\d{1,9}")


def read_lmf(path: StrPath, chunks: Iterable[bytes], language: str) -> Iterator[Sense]:
    """One language's senses in a WN-LMF file."""
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "wordnet.xml")  # wn reads no compressed file and no pipe
        with plain.open("wb") as stream:
            stream.writelines(chunks)
        yield from _senses(path, _load(path, plain), language)


def read_packages(path: StrPath, language: str) -> Iterator[Sense]:
    """One language's senses in a folder or tar archive of wordnet packages."""
    import wn.project

    try:
        for package in wn.project.iterpackages(Path(path)):
            file = package.resource_file()
            held = wn.lmf.scan_lexicons(file) if package.type == "wordnet" else []
            if held:
                yield from _senses(path, _load(path, file), language)
    except wn.Error as error:
        raise FileError(path, f"not a wordnet package ({error}); name a file") from error


def read_installed(source: str, language: str) -> Iterator[Sense]:
    """One language's senses in the installed wordnet `wn:ID` or `wn:ID:VERSION`."""
    import wn

    try:
        lexicons = wn.Wordnet(source.removeprefix(INSTALLED), expand="").lexicons()
    except wn.Error as error:
        raise FileError(source, f"{error}; install it with: mwealign download {source}") from error
    for lexicon in lexicons:
        if is_code_of(lexicon.language, language):
            wordnet = wn.Wordnet(lexicon.specifier(), expand="")
            for word in wordnet.words():
                for synset in word.synsets():
                    yield from _sense(source, synset.id, synset.ili, word.lemma(), word.pos)


def _load(path: StrPath, file: Path) -> Any:
    import wn.lmf

    try:
        return wn.lmf.load(file, progress_handler=None)["lexicons"]
    except wn.Error as error:
        line = getattr(error.__cause__, "lineno", None)
        raise FileError(path, f"not valid WN-LMF: {error}", line) from error
    except (AssertionError, KeyError, ValueError) as error:  # how wn reports a missing attribute
        raise FileError(path, "not valid WN-LMF: an element lacks a required part") from error


def _senses(path: StrPath, lexicons: Any, language: str) -> Iterator[Sense]:
    ilis = {s["id"]: s.get("ili") for lexicon in lexicons for s in lexicon.get("synsets", [])}
    for lexicon in lexicons:
        if not is_code_of(lexicon["language"], language):
            continue
        for entry in lexicon.get("entries", []):
            lemma = entry.get("lemma") or {}
            for sense in entry.get("senses", []):
                if "writtenForm" in lemma and (synset := sense.get("synset")):
                    written, pos = lemma["writtenForm"], lemma["partOfSpeech"]
                    yield from _sense(path, synset, ilis.get(synset), written, pos)


def _sense(source: StrPath, synset: str, ili: str | None, lemma: str, pos: str) -> list[Sense]:
    concept = synset_of_ili(ili) if ili and _ILI.fullmatch(ili) else synset
    lemma = checked(written_lemma(str(lemma)), source)
    return [Sense(concept, lemma, PARTS_OF_SPEECH.get(pos, ""))] if lemma else []
