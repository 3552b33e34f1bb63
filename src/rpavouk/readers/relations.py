"""Links that stand outside the text: in `<link>` and `<meta>`, and in the headers that those stand for."""

import re
from collections.abc import Mapping

_NEIGHBOURS = frozenset(("next", "prev", "previous"))
_FEED_TYPE = re.compile(r"\s*+application/(?:x-)?(?:rss|atom)\+xml", re.I)
_REFRESH = re.compile(r"""\s*+[\d.]*+(?=[;,\s])[;,\s]*+(?:url\s*+=\s*+)?+(?:"([^"]+)|'([^']+)|([^"'].*))""", re.I)


def names_page(link: Mapping[str, str]) -> bool:
    """Whether a link with these attributes leads to the next page, the previous one or a translation."""
    relations = link.get("rel", "").lower().split()
    return not _NEIGHBOURS.isdisjoint(relations) or ("hreflang" in link and "alternate" in relations)


def names_feed(link: Mapping[str, str]) -> bool:
    return "type" in link and _FEED_TYPE.match(link["type"]) is not None


def refresh_target(value: str) -> str | None:
    """`/new` of `5; url=/new`."""
    return target[target.lastindex or 0].strip() if (target := _REFRESH.match(value)) else None
