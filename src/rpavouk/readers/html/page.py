"""HTML to paragraphs, links and what the page says of itself."""

import functools
import re

from rpavouk.document import ParagraphRole
from rpavouk.readers.page import Page, capped
from rpavouk.readers.text import ADDRESS

MAX_FALLBACKS = 4  # <noframes> elements whose links are read
SHORT_SCRIPT_BYTES = 2000  # such as a splash page's; larger programs build their addresses from parts

_IN_SCRIPT = re.compile(ADDRESS.encode())
_SCRIPTED_MOVE = re.compile(rb"""(?:\.href *=|\.replace\(|\.assign\(| *=) *["']([^\s"'<>+]{2,500})["'] *+(?!\+)""")
_REFRESH = re.compile(r"""\s*+[\d.]*+(?=[;,\s])[;,\s]*+(?:url\s*+=\s*+)?+(?:"([^"]+)|'([^']+)|([^"'].*))""", re.I)


def parse_html(text: str, url: str = "", *, rate_content: bool = False) -> Page:
    from rpavouk.readers.html import _layout, content, metadata, parser, structure  # plain text needs none of these

    outline = parser.outline_of(text, with_hints=rate_content)
    paragraphs, links, code = outline.paragraphs, outline.links, outline.code
    ratings = content.rate(outline) if rate_content else None
    roles = _layout.roles_of(outline)
    description = metadata.describe(outline, url)
    headline_at, bylines = description.headline_at, description.bylines
    if title := description.metadata.title:
        headline_at, bylines = None if headline_at is None else headline_at + 1, frozenset(at + 1 for at in bylines)
        paragraphs, code = [title, *paragraphs], [index + 1 for index in code]
        roles = ParagraphRole.HEADING_1 + roles
        ratings = None if ratings is None else [0.0, *ratings]
    offset = int(bool(title))
    for fallback in outline.frameless[:MAX_FALLBACKS]:
        links += parser.outline_of(fallback).links
    for script in outline.scripts:
        links += _script_links(script)
    base = language = tdm_reserved = None
    robots: set[str] = set()
    for said in outline.statements:
        name = (said.get("name") or said.get("http-equiv") or "").strip().lower()
        value = said.get("content", "")
        if said[""] == "html":
            language = said.get("lang") or said.get("xml:lang") or language
        elif said[""] == "base":
            base = base or said.get("href")
        elif name in ("robots", "rpavouk"):
            robots.update(value.lower().replace(",", " ").split())
        elif name == "tdm-reservation":
            tdm_reserved = {"1": True, "0": False}.get(value.strip(), tdm_reserved)
        elif name == "refresh" and (target := _REFRESH.match(value)):
            links.insert(0, target[target.lastindex or 0].strip())
        elif name == "content-language":
            language = language or value
    if "none" in robots:
        robots |= {"noindex", "nofollow"}
    return Page(
        paragraphs=paragraphs,
        links=capped(links),
        metadata=description.metadata,
        base=base,
        declared_language=language,
        robots=frozenset(robots),
        tdm_reserved=tdm_reserved,
        ratings=ratings,
        code=frozenset(code),
        roles=roles,
        headline_at=headline_at,
        bylines=bylines,
        lines={at + offset: text for at, text in outline.lines.items()},
        structure=functools.cache(lambda: structure.structure_of(outline, offset)),
    )


def _script_links(script: bytes) -> list[str]:
    found = [link.rstrip(b".,;:)") for link in _IN_SCRIPT.findall(script)]
    if len(script) < SHORT_SCRIPT_BYTES:
        found += [move[1] for part in script.split(b"location")[1:] if (move := _SCRIPTED_MOVE.match(part))]
    return [link.decode(errors="replace") for link in found]
