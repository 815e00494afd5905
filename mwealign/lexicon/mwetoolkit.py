"""mwetoolkit's XML: dictionaries of entries, and lists of candidates."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.parsers import expat

from mwealign.corpus.sentence import BLANK
from mwealign.errors import FileError
from mwealign.lexicon.entries import Entry, checked
from mwealign.lexicon.usages import as_written, usable_lemma
from mwealign.parallel.progress import log
from mwealign.settings.shared import StrPath
from mwealign.text.spelling import Speller

_ROOTS = ("dict", "candidates")
_WORD_PLACES = (["dict", "entry"], ["candidates", "cand", "ngram"])
_REFLEXIVES = {"er|es|sie": "sich"}  # German treebanks' lemma for it

Attributes = dict[str, str]


def read_mwetoolkit(path: StrPath, chunks: Iterable[bytes], speller: Speller) -> Iterator[Entry]:
    """Read entries, spelled by their surface forms, or by lemmas where they have only those."""
    unusable = 0
    for line, words in _word_lists(path, chunks):
        forms = [_spelling(word) for word in words]
        if not all(forms):
            unusable += 1
            continue
        tags = " ".join(word.get("pos", "") for word in words).strip()
        yield Entry(
            as_written(forms, speller),
            pos=(tags,) if tags else (),
            origins=(Path(path).name,),
            variants=(checked(" ".join(forms), path, line),),
        )
    if unusable:
        log.warning("%s: skipped %d entries with a word that has no lemma or form", path, unusable)


def mwetoolkit_lines(tokens: Iterable[tuple[str, ...]]) -> Iterator[str]:
    """The lines of an mwetoolkit dictionary, given each entry's words."""
    from xml.sax.saxutils import quoteattr

    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<!DOCTYPE dict SYSTEM "dtd/mwetoolkit-dict.dtd">\n'
    yield '<!-- MWETOOLKIT: filetype="XML" -->\n<dict>\n<meta></meta>\n'
    for words in tokens:
        yield f"<entry>{''.join(f'<w lemma={quoteattr(word)} />' for word in words)}</entry>\n"
    yield "</dict>\n"


def _spelling(word: Attributes) -> str:
    surface, lemma = word.get("surface", ""), word.get("lemma", "")
    if surface not in ("", BLANK):
        return surface
    return usable_lemma(_REFLEXIVES.get(lemma, lemma.partition("|")[0]), "")


def _word_lists(path: StrPath, chunks: Iterable[bytes]) -> list[tuple[int, list[Attributes]]]:
    """Each entry's line number, and the attributes of its `<w>` elements."""
    parser = expat.ParserCreate("utf-8")
    found: list[tuple[int, list[Attributes]]] = []
    inside: list[str] = []

    def start(name: str, attributes: Attributes) -> None:
        if not inside and name not in _ROOTS:
            cause = f"expected mwetoolkit's <dict> or <candidates>, or WN-LMF, not <{name}>"
            raise FileError(path, cause, parser.CurrentLineNumber)
        if name == "w" and inside in _WORD_PLACES:
            found[-1][1].append(attributes)
        inside.append(name)
        if inside in _WORD_PLACES:
            found.append((parser.CurrentLineNumber, []))

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda name: inside.pop()
    try:
        for chunk in chunks:
            parser.Parse(chunk)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = f"not valid XML: {expat.ErrorString(error.code)}"
        raise FileError(path, cause, error.lineno) from None
    return found
