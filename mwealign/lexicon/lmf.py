"""Wordnets through the `wn` library: WN-LMF files and packages, and installed lexicons."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from mwealign.errors import FileError
from mwealign.files.archives import is_hidden, unpacked
from mwealign.files.formats import Format
from mwealign.files.inputs import Input, opened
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


def read_archive(archive: Input, language: str) -> Iterator[Sense]:
    """One language's senses in an archive's WN-LMF files."""
    # wn would unpack it without a limit, and leave the files behind when it refuses them.
    return _read_package(archive.path, unpacked(archive), language)


def read_folder(folder: StrPath, language: str) -> Iterator[Sense]:
    """One language's senses in the WN-LMF files of a folder, or else of the folders in it."""

    def wordnets(pattern: str) -> Iterator[Input]:
        for path in sorted(Path(folder).glob(pattern)):
            if path.is_file() and not any(map(is_hidden, path.relative_to(folder).parts)):
                with opened(path) as file:
                    if file.format is Format.LMF:
                        yield file

    return _read_package(folder, wordnets("*" if any(wordnets("*")) else "*/*"), language)


def _read_package(path: StrPath, files: Iterable[Input], language: str) -> Iterator[Sense]:
    has_wordnet = False
    for file in files:
        if file.format is Format.LMF:
            has_wordnet = True
            yield from read_lmf(file.path, file.chunks(), language)
    if not has_wordnet:
        raise FileError(path, "not a wordnet package, since it holds no WN-LMF file; name a file")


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
