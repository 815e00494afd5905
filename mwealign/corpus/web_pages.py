"""The text of web pages. This needs the extra `documents`."""

import re
from itertools import accumulate

from mwealign.corpus.markup import INLINE
from mwealign.errors import UnreadableError
from mwealign.extras import import_extra
from mwealign.files.inputs import Input
from mwealign.settings.limits import MAX_HTML_DEPTH

_NOT_TEXT = (
    "head, script, style, noscript, template, svg, iframe, select, rt, nav, [role=navigation]"
)
# Parsing takes time that grows with the square of the depth. Pages leave these tags open.
_OFTEN_OPEN = "a|b|i|u|font|p|li|d[dt]|t[dhr]|option|br|hr|img|input|meta|link|col|source|area|wbr"
_CONTAINER = re.compile(rf"(?i)<(/?)(?!(?:{_OFTEN_OPEN})[\s/>])[a-z][^<>]*+(?<!/)>")
_BREAK = "\uffff"  # no character, and so in no text


def page_lines(source: Input) -> list[str]:
    """A line for each block that a browser shows, but for menus."""
    lexbor = import_extra("selectolax.lexbor", f"reading {source.path}", "selectolax")
    text = source.text()
    depths = accumulate(-1 if tag[1] else 1 for tag in _CONTAINER.finditer(text))
    if max(depths, default=0) > MAX_HTML_DEPTH:
        raise UnreadableError(source.path, f"the page is nested over {MAX_HTML_DEPTH:,} deep")
    page = lexbor.LexborHTMLParser(text)
    for node in reversed(page.css(_NOT_TEXT)):
        node.decompose()
    if page.body is None:
        return []
    for node in page.body.css("*"):
        if node.tag not in (*INLINE, "body"):
            node.insert_before(_BREAK)
            node.insert_after(_BREAK)
    blocks = page.body.text(separator="", strip=False).split(_BREAK)
    return [" ".join(words) for block in blocks if (words := block.split())]
