"""The text of web pages. This needs the extra `documents`."""

from mwealign.corpus.markup import INLINE
from mwealign.extras import import_extra
from mwealign.files.inputs import Input

_NOT_TEXT = (
    "head, script, style, noscript, template, svg, iframe, select, rt, nav, [role=navigation]"
)
_BREAK = "\uffff"  # no character, and so in no text


def page_lines(source: Input) -> list[str]:
    """A line for each block that a browser shows, but for menus."""
    lexbor = import_extra("selectolax.lexbor", f"reading {source.path}", "selectolax")
    page = lexbor.LexborHTMLParser(source.text())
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
