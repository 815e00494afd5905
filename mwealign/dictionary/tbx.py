"""TermBase eXchange (ISO 30042:2008), the edition that translation tools most widely import."""

import re
from collections.abc import Iterable, Iterator
from xml.sax.saxutils import escape

from mwealign.files.writing import write_lines
from mwealign.settings.shared import StrPath
from mwealign.version import __version__

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Concept = tuple[str, list[tuple[str, float | None]]]  # a term; its translations and confidences


def write_tbx(path: StrPath, source: str, target: str, concepts: Iterable[Concept]) -> None:
    write_lines(path, _lines(source, target, concepts))


def _lines(source: str, target: str, concepts: Iterable[Concept]) -> Iterator[str]:
    origin = f"Machine translations by mwealign {__version__}"
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<martif type="TBX" xml:lang="{source}">\n'
        f"<martifHeader><fileDesc><sourceDesc><p>{origin}</p></sourceDesc></fileDesc>"
        "</martifHeader>\n<text><body>\n"
    )
    for number, (term, translations) in enumerate(concepts, 1):
        terms = "".join(_term(*translation) for translation in translations)
        yield (
            f'<termEntry id="c{number}">\n'
            f'  <langSet xml:lang="{source}">{_term(term, None)}</langSet>\n'
            f'  <langSet xml:lang="{target}">{terms}</langSet>\n'
            "</termEntry>\n"
        )
    yield "</body></text>\n</martif>\n"


def _term(text: str, confidence: float | None) -> str:
    note = "" if confidence is None else f"<note>confidence: {confidence}</note>"
    spelled = escape(_NOT_IN_XML.sub("\ufffd", text))
    return f"<tig><term>{spelled}</term>{note}</tig>"
