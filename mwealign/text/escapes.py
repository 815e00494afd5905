"""What stands in a text for its plain characters: markup's entities, and type's ligatures."""

import html
import re
import unicodedata
from html.entities import html5

# Text that went through two programs is escaped twice, as in `&amp;nbsp;`.
ENTITY = r"&(?:amp;){0,3}(?:#\d{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
_ENTITY, _ENTITY_BYTES = re.compile(ENTITY), re.compile(ENTITY.encode())
_LIGATURE_BYTES = re.compile(rb"\xef\xac[\x80-\x86]")


def unescaped(text: str) -> str:
    """`R&amp;D` as `R&D`. Only entities that end in `;` count, so `R&D` and `&copy=1` stay."""
    return _ENTITY.sub(lambda entity: _character(entity[0]), text) if "&" in text else text


def plain_utf8(text: bytes) -> bytes:
    """The text unescaped, and with `ﬁ` as `fi`."""
    pieces, copied, start = [], 0, -1
    # Finding one byte is many times faster than a search by pattern.
    while (start := text.find(b"&", start + 1)) >= 0:
        if entity := _ENTITY_BYTES.match(text, start):
            pieces += [text[copied:start], _character(entity[0].decode()).encode()]
            copied = entity.end()
    text = b"".join([*pieces, text[copied:]]) if pieces else text
    if (first := text.find(b"\xef")) >= 0 and text.find(b"\xef\xac", first) >= 0:
        return _LIGATURE_BYTES.sub(
            lambda found: unicodedata.normalize("NFKC", found[0].decode()).encode(), text
        )
    return text


def _character(entity: str) -> str:
    name = entity[:-1].removeprefix("&").rpartition(";")[2] + ";"
    if name.startswith("#"):
        character = html.unescape(f"&{name}")
    else:
        character = html5.get(name) or html5.get(name.lower()) or f"&{name}"
    # Lines and tokens have been counted by their ASCII white space, so none is added.
    return "\xa0" if character.isspace() else character
