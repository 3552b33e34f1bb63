"""Taking out of a page the nesting that would cost the standard's parsing algorithm quadratic time or memory.

Each block searches through the elements that are open, and reopens every style that was left unclosed.
"""

import re

from rpavouk.readers.html import tags
from rpavouk.readers.html.tags import Role

SHORT_PAGE = 20_000  # characters; a shorter page is left alone
FEW_TAGS = 2000  # a page with no more is left alone
MANY_TAGS = 20_000  # a page with more is flattened to MAX_DEPTH
MAX_REOPENED = FEW_TAGS**2  # unclosed styles times tags; past it, a page loses its styling tags
MAX_DEPTH = 120  # a table takes four of the parser's levels, and past 512 of those it stops closing cells and items

_ATTRIBUTES = r"""(?:=\s*+"[^"]{0,4096}+"|=\s*+'[^']{0,4096}+'|[^<>])*+"""
_STYLING = r"<(/?)(?:b|big|em|font|i|nobr|s|small|span|strike|strong|u|code|tt)(?=[\s>])"
_STYLING_START = re.compile(_STYLING, re.I)
_STYLING_TAG = re.compile(f"{_STYLING}{_ATTRIBUTES}>", re.I)
_TAG = re.compile(rf"<(?P<slash>/?)(?P<name>[a-zA-Z][^\s/<>]*+){_ATTRIBUTES}(?<!/)>")
_BLOCKS = tags.having(Role.BLOCK)
# These close themselves, hold nothing, or decide whether their contents are text.
_NEVER_REMOVED = {
    *("p", "li", "dt", "dd", "td", "th", "tr", "option", "title", "textarea"),
    *tags.having(Role.VOID | Role.RAW | Role.UNSEEN | Role.HREF),
}


def limit_nesting(html: str) -> str:
    """Remove the tags that would make parsing slow. An ordinary page comes back as it is."""
    if len(html) < SHORT_PAGE or (tag_count := html.count("<")) <= FEW_TAGS:
        return html
    if _count_unclosed_styles(html) * tag_count > MAX_REOPENED:
        html = _STYLING_TAG.sub("", html)
    return _flattened(html) if tag_count > MANY_TAGS else html


def _count_unclosed_styles(html: str) -> int:
    slashes = _STYLING_START.findall(html)
    end_tags = slashes.count("/")
    start_tags = len(slashes) - end_tags
    return start_tags - end_tags


def _flattened(html: str) -> str:
    """Remove the elements below MAX_DEPTH but not their text. A block leaves `<hr>`, which still ends a paragraph."""
    depth = 0

    def keep_if_shallow(tag: re.Match[str]) -> str:
        nonlocal depth
        if (name := tag["name"].lower()) in _NEVER_REMOVED:
            return tag[0]
        if tag["slash"]:
            own_depth, depth = depth, max(depth - 1, 0)
        else:
            own_depth = depth = depth + 1
        if own_depth <= MAX_DEPTH:
            return tag[0]
        return "<hr>" if name in _BLOCKS else ""

    return _TAG.sub(keep_if_shallow, html)
