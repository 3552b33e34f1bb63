"""Taking out of a page the nesting that would cost the standard's parsing algorithm quadratic time or memory.

Each block searches through the elements that are open, and reopens every style that was left unclosed.
"""

import re

from rpavouk.readers.html import tags

FEW_TAGS, MANY_TAGS = 2000, 20_000
MAX_DEPTH = 120  # a table takes four of the parser's levels, and past 512 of those it stops closing cells and items

_ATTRIBUTES = r"""(?:=\s*+"[^"]{0,4096}+"|=\s*+'[^']{0,4096}+'|[^<>])*+"""
_STYLING = r"<(/?)(?:b|big|em|font|i|nobr|s|small|span|strike|strong|u|code|tt)(?=[\s>])"
_STYLING_NAME, _STYLING_TAG = re.compile(_STYLING, re.I), re.compile(f"{_STYLING}{_ATTRIBUTES}>", re.I)
_TAG = re.compile(rf"<(/?)([a-zA-Z][^\s/<>]*+){_ATTRIBUTES}(?<!/)>")
# These close themselves, hold nothing, or decide whether their contents are text.
_NEVER_REMOVED = {
    *("p", "li", "dt", "dd", "td", "th", "tr", "option", "title", "textarea"),
    *(name for name, flags in tags.FLAGS.items() if flags & (tags.VOID | tags.RAW | tags.UNSEEN | tags.HREF)),
}


def tamed(html: str) -> str:
    """An ordinary page comes back as it is."""
    if len(html) < 10 * FEW_TAGS or (count := html.count("<")) <= FEW_TAGS:
        return html
    slashes = _STYLING_NAME.findall(html)
    if (len(slashes) - 2 * slashes.count("/")) * count > FEW_TAGS**2:
        html = _STYLING_TAG.sub("", html)
    return _flattened(html) if count > MANY_TAGS else html


def _flattened(html: str) -> str:
    depth = 0

    def keep_if_shallow(tag: re.Match[str]) -> str:
        nonlocal depth
        if (name := tag[2].lower()) in _NEVER_REMOVED:
            return tag[0]
        is_deep = depth + (not tag[1]) > MAX_DEPTH
        depth = max(depth - 1, 0) if tag[1] else depth + 1
        return tag[0] if not is_deep else "<hr>" if tags.FLAGS.get(name, 0) & tags.BLOCK else ""

    return _TAG.sub(keep_if_shallow, html)
