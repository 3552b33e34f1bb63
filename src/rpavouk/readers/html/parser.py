"""The one place that knows the HTML parser."""

import re

import turbohtml

from rpavouk.readers.html._outline import Outline, read_outline
from rpavouk.readers.html.rewriting._census import count_tags
from rpavouk.readers.html.rewriting.nesting import MANY_TAGS, MAX_REOPENED, limit_nesting

__all__ = ["Outline", "outline_of", "read_outline"]

XHTML_ROOT_WITHIN = 2048  # characters; XML without <html> this near its start is not XHTML

_XML_START = re.compile(r"\s*+<(?:\?xml|rss\b|feed\b)")
_HTML_ROOT = re.compile(r"<(?:!doctype\s+)?html\b", re.I)
_SELF_CLOSED = re.compile(
    r"<(?=[stivac][ctiefua])"  # the first two letters of the names below, to pass other tags quickly
    r"(script|style|title|textarea|iframe|video|audio|canvas|select)"
    r"(?:\s[^<>]*+(?<=/)|/)>"
)
_BETWEEN_FIELDS = re.compile(r"</(?=[^<>]++>\s*+<[^/])")  # an end tag that a start tag follows


def outline_of(text: str, *, with_hints: bool = False) -> Outline:
    """Parse HTML or XML. `with_hints` is for main content: it reads class names, and leaves out hidden words."""
    text = text.removeprefix("\ufeff")
    if _XML_START.match(text):
        text = _as_html(text)
    tags, unclosed = count_tags(text)
    if tags > MANY_TAGS or tags * unclosed > MAX_REOPENED:  # its own closer look would take a tenth of a page's time
        text = limit_nesting(text)
    tree = turbohtml.parse(text, positions=False, allow_declarative_shadow_roots=False)
    return read_outline(tree.html.encode(errors="replace"), with_hints)


def _as_html(xml: str) -> str:
    """Rewrite XML for an HTML parser, where `<script/>` would swallow the page and fields would run together."""
    xml = _SELF_CLOSED.sub(r"\g<0></\1>", xml)
    if _HTML_ROOT.search(xml, 0, XHTML_ROOT_WITHIN):
        return xml
    return _BETWEEN_FIELDS.sub("<hr></", xml.replace("<![CDATA[", "").replace("]]>", ""))
