"""A page's headline, and the paragraph that shows it."""

import re

from rpavouk.document import HEADING_ROLES
from rpavouk.readers.html import _layout
from rpavouk.readers.html.parser import Outline

MAX_HEADLINE = 300  # characters

_WORD = re.compile(r"[^\W_]+")
_SEPARATOR = re.compile(r"\s(?:[-–—|·•»«/]|::)+\s|\|")


def find_headline(outline: Outline) -> tuple[str | None, int | None]:
    said = {each.get("property") or each.get("name"): each.get("content", "") for each in outline.statements}
    titles = [title[:MAX_HEADLINE] for title in (said.get("og:title"), outline.title) if title]
    keys, site = list(map(_key, titles)), _key(said.get("og:site_name", ""))
    parts = {_key(part) for title in titles for part in _SEPARATOR.split(title)}
    links = _layout.links_of(outline)
    best, best_score = None, 1.0
    for index, (text, role) in enumerate(zip(outline.paragraphs, _layout.roles_of(outline), strict=True)):
        if len(text) > MAX_HEADLINE or not (key := _key(text)) or key == site:
            continue
        score = {"1": 3.0, "2": 1.5}.get(role, 1.0) if role in HEADING_ROLES else 0.0
        share = max((len(key) / len(title) for title in keys if key in title), default=0)
        score += 2 * share + 2 * (key in parts) + any(title.startswith(key) for title in keys)
        if index in links:
            score -= 6 if links[index][0].rstrip("/").count("/") in (0, 2) else 1
        if score > best_score:
            best, best_score = index, score
    if best is None:
        return (max(_SEPARATOR.split(titles[0]), key=len).strip() or None if titles else None), None
    return outline.paragraphs[best], best


def _key(text: str) -> str:
    return "".join(_WORD.findall(text.casefold()))
