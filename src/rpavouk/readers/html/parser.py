"""From the text of a page, through the HTML parser, to its outline."""

import turbohtml

from rpavouk.readers.html._outline import Outline, read_outline
from rpavouk.readers.html.rewriting import shadow_roots, xml
from rpavouk.readers.html.rewriting._census import count_tags
from rpavouk.readers.html.rewriting.nesting import MANY_TAGS, MAX_REOPENED, limit_nesting

__all__ = ["Outline", "outline_of", "read_outline"]


def outline_of(text: str, *, with_hints: bool = False) -> Outline:
    """Parse HTML or XML. `with_hints` is for main content: it reads class names, and leaves out hidden words."""
    text = text.removeprefix("\ufeff")
    if xml.START.match(text):
        text = xml.as_html(text)
    tags, unclosed = count_tags(text)
    if tags > MANY_TAGS or tags * unclosed > MAX_REOPENED:  # its own closer look would take a tenth of a page's time
        text = limit_nesting(text)
    tree = turbohtml.parse(text, positions=False, allow_declarative_shadow_roots=False)
    outline = read_outline(tree.html.encode(errors="replace"), with_hints)
    if outline.has_shadow_roots:
        shadow_roots.flatten(tree)
        outline = read_outline(tree.html.encode(errors="replace"), with_hints)
    return outline
