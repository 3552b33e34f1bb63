"""The one place that knows the HTML parser."""

import re

import turbohtml

from rpavouk.readers.html._outline import Outline, read_outline
from rpavouk.readers.html.nesting import tamed

_XML_START = re.compile(r"\s*+<(?:\?xml|rss\b|feed\b)")
_HTML_ROOT = re.compile(r"<(?:!doctype\s+)?html\b", re.I)
_SELF_CLOSED = re.compile(
    r"<(?=[stivac][ctiefua])(script|style|title|textarea|iframe|video|audio|canvas|select)(?:\s[^<>]*+(?<=/)|/)>"
)
_BETWEEN_FIELDS = re.compile(r"</(?=[^<>]++>\s*+<[^/])")


def outline_of(text: str, *, with_hints: bool = False) -> Outline:
    """`with_hints` also reads class names, which only the main-content model needs."""
    text = text.removeprefix("\ufeff")
    if _XML_START.match(text):
        text = _as_html(text)
    tree = turbohtml.parse(tamed(text), positions=False, allow_declarative_shadow_roots=False)
    return read_outline(tree.html.encode(errors="replace"), with_hints)


def _as_html(xml: str) -> str:
    """Read as HTML, `<script/>` would swallow the page, and the fields of other XML would run together."""
    xml = _SELF_CLOSED.sub(r"\g<0></\1>", xml)
    if _HTML_ROOT.search(xml, 0, 2048):
        return xml
    return _BETWEEN_FIELDS.sub("<hr></", xml.replace("<![CDATA[", "").replace("]]>", ""))
