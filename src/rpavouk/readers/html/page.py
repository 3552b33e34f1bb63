"""HTML to paragraphs, links and what the page says of itself."""

import re
from collections.abc import Iterable

from rpavouk.document import Metadata
from rpavouk.readers.page import Page, capped
from rpavouk.readers.text import ADDRESS

MAX_FALLBACKS = 4  # <noframes> elements whose links are read
SHORT_SCRIPT_BYTES = 2000  # such as a splash page's; larger programs build their addresses from parts

_IN_SCRIPT = re.compile(ADDRESS.encode())
_SCRIPTED_MOVE = re.compile(rb"""(?:\.href *=|\.replace\(|\.assign\(| *=) *["']([^\s"'<>+]{2,500})["'] *+(?!\+)""")
_REFRESH = re.compile(r"""\s*+[\d.]*+(?=[;,\s])[;,\s]*+(?:url\s*+=\s*+)?+(?:"([^"]+)|'([^']+)|([^"'].*))""", re.I)
_LICENCE = re.compile(r"creativecommons\.org/(?:licenses/(by(?:-n[cd]|-sa)*)|publicdomain/(zero|mark))/?(\d\.\d)?")


def parse_html(text: str, *, rate_content: bool = False) -> Page:
    from rpavouk.readers.html import content, parser  # plain text needs neither, and they take 50 ms to import

    outline = parser.outline_of(text, with_hints=rate_content)
    paragraphs, links, code = outline.paragraphs, outline.links, outline.code
    ratings = content.rate(outline) if rate_content else None
    if title := " ".join((outline.title or "").split()):
        paragraphs, code = [title, *paragraphs], [index + 1 for index in code]
        ratings = None if ratings is None else [0.0, *ratings]
    for fallback in outline.frameless[:MAX_FALLBACKS]:
        links += parser.outline_of(fallback).links
    for script in outline.scripts:
        links += _script_links(script)
    base = language = tdm_reserved = None
    robots: set[str] = set()
    licences = []
    for said in outline.statements:
        name = (said.get("name") or said.get("http-equiv") or "").strip().lower()
        value = said.get("content", "")
        if said[""] == "html":
            language = said.get("lang") or said.get("xml:lang") or language
        elif said[""] == "base":
            base = base or said.get("href")
        elif "license" in said.get("rel", "").lower():
            licences.append(said.get("href", ""))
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
        metadata=Metadata(title=title or None, licence=_licence(licences) or _licence(links)),
        base=base,
        declared_language=language,
        robots=frozenset(robots),
        tdm_reserved=tdm_reserved,
        ratings=ratings,
        code=frozenset(code),
    )


def _script_links(script: bytes) -> list[str]:
    found = [link.rstrip(b".,;:)") for link in _IN_SCRIPT.findall(script)]
    if len(script) < SHORT_SCRIPT_BYTES:
        found += [move[1] for part in script.split(b"location")[1:] if (move := _SCRIPTED_MOVE.match(part))]
    return [link.decode(errors="replace") for link in found]


def _licence(links: Iterable[str]) -> str | None:
    """Links to several licences credit pictures or list choices, and say nothing of the page."""
    names = set()
    for link in links:
        if "creativecommons" in link and (match := _LICENCE.search(link)):
            kind = f"CC {match[1].upper()}" if match[1] else {"zero": "CC0", "mark": "Public Domain Mark"}[match[2]]
            names.add(f"{kind} {match[3] or ''}".strip())
    return names.pop() if len(names) == 1 else None
