"""The addresses in sitemaps and in RSS and Atom feeds."""

import contextlib
import html
import re
import zlib
from xml.parsers import expat

from rpavouk.readers.page import Page, Reader, Source

MAX_SITEMAP_BYTES = 64 * 2**20  # the protocol allows 50 MiB
MAX_SITEMAP_LINKS = 100_000  # and 50,000 addresses

_MEDIA_TYPES = tuple(
    f"{kind}{name}+xml" for kind in ("application/", "application/x-", "text/") for name in ("rss", "atom")
)
_ROOT = re.compile(rb"(?:\xef\xbb\xbf|\s|<\?[^>]*>|<!--[^>]*>)*+<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>]")
_FEED_LINK = re.compile(rb"<link\b[^<>]{0,500}?application/(?:rss|atom)\+xml[^<>]{0,500}>", re.I)
_HREF = re.compile(rb"""href\s*=\s*["']?([^"'\s>]+)""", re.I)
_BARE_AMPERSAND = re.compile(rb"<!\[CDATA\[[^\]]*+|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")


def _is_xml_index(body: bytes) -> bool:
    return _ROOT.match(body, 0, 2048) is not None


def feeds_of(page: bytes) -> list[str]:
    """The feeds that an HTML page announces."""
    found = (_HREF.search(tag) for tag in _FEED_LINK.findall(page))
    return [html.unescape(href[1].decode(errors="replace")) for href in found if href]


def _read(source: Source) -> Page:
    """The pages and the further sitemaps that it lists. Of a broken file, those before the break."""
    body = source.body
    if body.startswith(b"\x1f\x8b"):
        with contextlib.suppress(zlib.error):
            body = zlib.decompressobj(wbits=31).decompress(body, MAX_SITEMAP_BYTES)
    if not _is_xml_index(body):  # a sitemap may be a plain list
        lines = body.decode("utf-8-sig", "replace").splitlines()
        return Page([], [line for line in lines if line.startswith(("http://", "https://"))][:MAX_SITEMAP_LINKS])
    pages: list[str] = []
    sitemaps: list[str] = []
    path: list[str] = [""]
    text: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        path.append(name.rpartition(":")[2])
        text.clear()
        if path[-1] == "link" and "href" in attributes and attributes.get("rel", "alternate") == "alternate":
            pages.append(attributes["href"])

    def end(_: str) -> None:
        name = path.pop()
        if (path[-1], name) in (("url", "loc"), ("item", "link"), ("sitemap", "loc")) and text:
            (sitemaps if path[-1] == "sitemap" else pages).append("".join(text).strip())

    parser = expat.ParserCreate()  # a document type, and so any entity, has been ruled out by _is_xml_index
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text.append
    with contextlib.suppress(expat.ExpatError, ValueError, LookupError):
        parser.Parse(_BARE_AMPERSAND.sub(lambda m: b"&amp;" if m[0] == b"&" else m[0], body.lstrip()), True)
    return Page([], pages[:MAX_SITEMAP_LINKS], indexes=sitemaps[:MAX_SITEMAP_LINKS])


READER = Reader(_MEDIA_TYPES, (), lambda body, _: _is_xml_index(body), _read, MAX_SITEMAP_BYTES, is_index=True)
