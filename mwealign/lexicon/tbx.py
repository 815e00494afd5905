"""TermBase eXchange (ISO 30042), in its editions of 2008 and 2019."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mwealign.errors import FileError
from mwealign.files.formats import Format
from mwealign.files.inputs import Input
from mwealign.files.writing import write_lines
from mwealign.files.xml_parsing import escaped, text_of, xml_records
from mwealign.lexicon.concepts import Concept, Term
from mwealign.settings.shared import StrPath

TBX_OUTPUTS = (Format.TBX, Format.TBX_2019)

_PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb")  # those that TBX-Basic allows
_STATUSES = ("administrativeStatus", "normativeAuthorization", "termStatus")
_DEPRECATED = re.compile(r"deprecated|superseded|notRecommended|obsolete|forbidden", re.IGNORECASE)
_FIELD_NOTE = re.compile(r"(\w+): (.*)")


class _Edition(NamedTuple):
    opening: str
    closing: str
    concept: str
    language: str
    term: str


_ORIGIN = "<fileDesc><sourceDesc><p>Written by mwealign</p></sourceDesc></fileDesc>"
_EDITIONS = {
    Format.TBX: _Edition(
        '<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">\n<martif type="TBX" xml:lang="en">\n'
        f"<martifHeader>{_ORIGIN}\n"
        '<encodingDesc><p type="XCSURI">TBXXCSV02.xcs</p></encodingDesc></martifHeader>',
        *("</martif>", "termEntry", "langSet", "tig"),
    ),
    Format.TBX_2019: _Edition(
        '<tbx type="TBX-Basic" style="dca" xml:lang="en" xmlns="urn:iso:std:iso:30042:ed-2">\n'
        f"<tbxHeader>{_ORIGIN}</tbxHeader>",
        *("</tbx>", "conceptEntry", "langSec", "termSec"),
    ),
}


def read_tbx(source: Input) -> Iterator[Concept]:
    """Either edition, with data categories as attributes or as tags."""
    for line, entry in xml_records(source.path, source.chunks(), ("termEntry", "conceptEntry")):
        terms = [
            _read_term(section.get("lang", ""), group, term)
            for section in entry
            if section.tag in ("langSet", "langSec")
            for group in section
            for term in group.iter("term")
        ]
        yield Concept(terms, line)


def _read_term(language: str, group: Element, term: Element) -> Term:
    fields, is_deprecated = {}, False
    for element in group.iter():
        category = element.get("type", element.tag)
        if category == "partOfSpeech":
            fields["pos"] = text_of(element)
        elif category == "context":
            fields["context"] = text_of(element)
        elif category in _STATUSES:
            is_deprecated |= bool(_DEPRECATED.match(text_of(element)))
        elif category == "note" and (note := _FIELD_NOTE.fullmatch(text_of(element))):
            fields[note[1]] = note[2]
    return Term(language, text_of(term), fields, is_deprecated)


def write_tbx(path: StrPath, concepts: Iterable[Concept], edition: Format) -> None:
    """A term's `pos` and `context` go under their data categories, its other fields in notes."""
    write_lines(path, _lines(path, concepts, _EDITIONS[edition]))


def _lines(path: StrPath, concepts: Iterable[Concept], edition: _Edition) -> Iterator[str]:
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{edition.opening}\n<text><body>\n'
    number = 0
    for number, concept in enumerate(concepts, 1):
        yield f'<{edition.concept} id="c{number}">\n'
        for language, terms in groupby(concept.terms, attrgetter("language")):
            yield f'  <{edition.language} xml:lang="{escaped(language)}">\n'
            yield from (f"    <{edition.term}>{_term_xml(t)}</{edition.term}>\n" for t in terms)
            yield f"  </{edition.language}>\n"
        yield f"</{edition.concept}>\n"
    if not number:
        raise FileError(path, "there is no entry to write, and TBX allows no empty termbase")
    yield f"</body></text>\n{edition.closing}\n"


def _term_xml(term: Term) -> str:
    fields = {k: escaped(str(v)) for k, v in term.fields.items() if v is not None and v != ""}
    parts = [f"<term>{escaped(term.text)}</term>"]
    if fields.get("pos") in _PARTS_OF_SPEECH:
        parts.append(f'<termNote type="partOfSpeech">{fields.pop("pos")}</termNote>')
    if term.is_deprecated:
        parts.append('<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote>')
    if "context" in fields:
        parts.append(f'<descrip type="context">{fields.pop("context")}</descrip>')
    return "".join([*parts, *(f"<note>{escaped(k)}: {v}</note>" for k, v in fields.items())])
