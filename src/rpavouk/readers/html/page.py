"""HTML to paragraphs, links and what the page says of itself."""

import functools
import re

from rpavouk.document import ParagraphRole
from rpavouk.readers import relations
from rpavouk.readers.page import Page, capped

MAX_FALLBACKS = 4  # <noframes> elements whose links are read

_MAY_REFUSE = re.compile(r"no[ _-]?(?:index|follow)|none")


def parse_html(text: str, url: str = "", *, rate_content: bool = False) -> Page:
    from rpavouk.readers.html import _layout, content, metadata, parser, structure  # plain text needs none of these
    from rpavouk.readers.script_links import script_links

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
        links += script_links(script)
    base = language = tdm_reserved = None
    robots: list[tuple[str, str]] = []
    feeds: list[str] = []
    for said in outline.statements:
        if said[""] == "link":
            if relations.names_feed(said):
                feeds.append(said.get("href", ""))
            elif relations.names_page(said) and (address := said.get("href", "").partition("#")[0].strip()):
                links.append(address)
            continue
        name = (said.get("name") or said.get("http-equiv") or "").strip().lower()
        value = said.get("content", "")
        if said[""] == "html":
            language = said.get("lang") or said.get("xml:lang") or language
        elif said[""] == "base":
            base = base or said.get("href")
        elif name == "tdm-reservation":
            tdm_reserved = {"1": True, "0": False}.get(value.strip(), tdm_reserved)
        elif name == "refresh" and (target := relations.refresh_target(value)):
            links.insert(0, target)
        elif name == "content-language":
            language = language or value
        elif name and _MAY_REFUSE.search(value := value.lower()):
            robots.append((name, value))
    return Page(
        paragraphs=paragraphs,
        links=capped(links),
        metadata=description.metadata,
        base=base,
        declared_language=language,
        robots=robots,
        tdm_reserved=tdm_reserved,
        ratings=ratings,
        code=frozenset(code),
        indexes=capped(filter(None, feeds)),
        roles=roles,
        headline_at=headline_at,
        bylines=bylines,
        lines={at + offset: text for at, text in outline.lines.items()},
        structure=functools.cache(lambda: structure.structure_of(outline, offset)),
    )
