"""mwetoolkit's XML: dictionaries of entries, and lists of candidates."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from mwealign.corpus.sentence import BLANK
from mwealign.files.xml_parsing import escaped, xml_records
from mwealign.lexicon.entries import Entry, checked
from mwealign.lexicon.usages import as_written, usable_lemma
from mwealign.parallel.progress import log
from mwealign.settings.shared import StrPath
from mwealign.text.spelling import Speller

_REFLEXIVES = {"er|es|sie": "sich"}  # German treebanks' lemma for it

Attributes = dict[str, str]


def read_mwetoolkit(path: StrPath, chunks: Iterable[bytes], speller: Speller) -> Iterator[Entry]:
    """Read entries, spelled by their surface forms, or by lemmas where they have only those."""
    unusable = 0
    for line, words in _word_lists(path, chunks):
        forms = [_spelling(word) for word in words]
        if not (forms and all(forms)):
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
    """The lines of a list of candidates, given each entry's words."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<!DOCTYPE candidates SYSTEM "dtd/mwetoolkit-candidates.dtd">\n'
    yield '<!-- MWETOOLKIT: filetype="XML" -->\n<candidates>\n<meta></meta>\n'
    for number, words in enumerate(tokens, 1):
        elements = "".join(f'<w lemma="{escaped(word)}" />' for word in words)
        yield f'<cand candid="{number}"><ngram>{elements}</ngram></cand>\n'
    yield "</candidates>\n"


def _spelling(word: Attributes) -> str:
    surface, lemma = word.get("surface", ""), word.get("lemma", "")
    if surface not in ("", BLANK):
        return surface
    return usable_lemma(_REFLEXIVES.get(lemma, lemma.partition("|")[0]), "")


def _word_lists(path: StrPath, chunks: Iterable[bytes]) -> Iterator[tuple[int, list[Attributes]]]:
    """Each entry's line number, and the attributes of its `<w>` elements."""
    for line, entry in xml_records(path, chunks, ("entry", "cand")):
        yield line, [word.attrib for word in entry.findall("w") or entry.findall("ngram/w")]
