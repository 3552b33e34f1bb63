"""The one place that knows the HTML parser."""

import turbohtml

from rpavouk.markup._outline import Outline, read_outline


def outline_of(text: str, *, with_hints: bool = False) -> Outline:
    """`with_hints` also reads class names, which only the main-content model needs."""
    tree = turbohtml.parse(text, positions=False, allow_declarative_shadow_roots=False)
    return read_outline(tree.html.encode(errors="replace"), with_hints)
