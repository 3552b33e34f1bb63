"""HTML and plain text to paragraphs and links."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

KEPT = 0.5  # the rating from which a paragraph is main content
MAX_LINKS = 10_000  # of one page; the rest are ignored

_ADDRESS = r"""https?://[^\s"'`<>\\{}|^$]++"""
_IN_TEXT = re.compile(_ADDRESS)
_IN_SCRIPT = re.compile(_ADDRESS.encode())
_SCRIPTED_MOVE = re.compile(rb"""(?:\.href *=|\.replace\(|\.assign\(| *=) *["']([^\s"'<>+]{2,500})["'] *+(?!\+)""")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n\s*+|\r[^\S\r\n]*+\r\s*+|[\f\u2029]")
_BLANK_LF_LINE = re.compile(r"\n[^\S\n]*+\n\s*+")  # a literal start is found ten times faster
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*+[mK]")
_REFRESH = re.compile(r"""\s*+[\d.]*+(?=[;,\s])[;,\s]*+(?:url\s*+=\s*+)?+(?:"([^"]+)|'([^']+)|([^"'].*))""", re.I)
_LICENCE = re.compile(r"creativecommons\.org/(?:licenses/(by(?:-n[cd]|-sa)*)|publicdomain/(zero|mark))/?(\d\.\d)?")


class Page(NamedTuple):
    paragraphs: list[str]  # the title comes first
    links: Sequence[str] = ()  # as written, without fragments
    base: str | None = None
    title: str | None = None
    language: str | None = None  # as declared
    robots: frozenset[str] = frozenset()
    tdm_reserved: bool | None = None
    licence: str | None = None
    content: list[float] | None = None  # if asked for: how surely each paragraph is main content
    code: frozenset[int] = frozenset()  # the paragraphs that are marked up as code


def split_paragraphs(text: str) -> list[str]:
    """A blank line separates paragraphs."""
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub("", text)
    blank_line = _BLANK_LINE if "\r" in text or "\f" in text or "\u2029" in text else _BLANK_LF_LINE
    return [paragraph for paragraph in blank_line.split(text) if paragraph and not paragraph.isspace()]


def parse_plain(text: str) -> Page:
    paragraphs = split_paragraphs(text)
    links = map(_without_punctuation, _IN_TEXT.findall("\n".join(paragraphs))) if "://" in text else ()
    return Page(paragraphs, _capped(links))


def _without_punctuation(link: str) -> str:
    """The sentence's, that is: the bracket in `/wiki/Most_(město)` belongs to the address."""
    bare = link.rstrip(".,;:!?)]»“”")
    return f"{bare})" if bare.count("(") > bare.count(")") and link.startswith(")", len(bare)) else bare


def parse_html(text: str, *, rate_content: bool = False) -> Page:
    from rpavouk.markup import content, parser  # plain text needs neither, and they take 50 ms to import

    outline = parser.outline_of(text, with_hints=rate_content)
    paragraphs, links, code = outline.paragraphs, outline.links, outline.code
    ratings = content.rate(outline) if rate_content else None
    if title := " ".join((outline.title or "").split()):
        paragraphs, code = [title, *paragraphs], [index + 1 for index in code]
        ratings = None if ratings is None else [0.0, *ratings]
    for fallback in outline.frameless[:4]:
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
    licence = _licence(licences) or _licence(links)
    return Page(
        paragraphs, _capped(links), base, title or None, language, frozenset(robots), tdm_reserved, licence, ratings,
        frozenset(code),
    )  # fmt: skip


def _script_links(script: bytes) -> list[str]:
    found = [link.rstrip(b".,;:)") for link in _IN_SCRIPT.findall(script)]
    if len(script) < 2000:  # a splash page's; larger programs build their addresses from parts
        found += [move[1] for part in script.split(b"location")[1:] if (move := _SCRIPTED_MOVE.match(part))]
    return [link.decode(errors="replace") for link in found]


def _capped(links: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(links))[:MAX_LINKS]


def _licence(links: Iterable[str]) -> str | None:
    """Links to several licences credit pictures or list choices, and say nothing of the page."""
    names = set()
    for link in links:
        if "creativecommons" in link and (match := _LICENCE.search(link)):
            kind = f"CC {match[1].upper()}" if match[1] else {"zero": "CC0", "mark": "Public Domain Mark"}[match[2]]
            names.add(f"{kind} {match[3] or ''}".strip())
    return names.pop() if len(names) == 1 else None
