"""The addresses in sitemaps and in RSS and Atom feeds."""

import contextlib
import html
import re
import zlib
from xml.parsers import expat

MAX_SITEMAP_BYTES = 64 * 2**20  # the protocol allows 50 MiB
MAX_SITEMAP_LINKS = 100_000  # and 50,000 addresses

_ROOT = re.compile(rb"(?:\xef\xbb\xbf|\s|<\?[^>]*>|<!--[^>]*>)*+<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>]")
_FEED_LINK = re.compile(rb"<link\b[^<>]{0,500}?application/(?:rss|atom)\+xml[^<>]{0,500}>", re.I)
_HREF = re.compile(rb"""href\s*=\s*["']?([^"'\s>]+)""", re.I)
_BARE_AMPERSAND = re.compile(rb"<!\[CDATA\[[^\]]*+|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")


def is_index(body: bytes) -> bool:
    return _ROOT.match(body, 0, 2048) is not None


def feeds_of(page: bytes) -> list[str]:
    """The feeds that an HTML page announces."""
    found = (_HREF.search(tag) for tag in _FEED_LINK.findall(page))
    return [html.unescape(href[1].decode(errors="replace")) for href in found if href]


def read_index(body: bytes) -> tuple[list[str], list[str]]:
    """The pages, and the further sitemaps. Of a broken file, those before the break."""
    if body.startswith(b"\x1f\x8b"):
        with contextlib.suppress(zlib.error):
            body = zlib.decompressobj(wbits=31).decompress(body, MAX_SITEMAP_BYTES)
    if not is_index(body):  # a sitemap may be a plain list
        lines = body.decode("utf-8-sig", "replace").splitlines()
        return [line for line in lines if line.startswith(("http://", "https://"))][:MAX_SITEMAP_LINKS], []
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

    parser = expat.ParserCreate()  # a document type, and so any entity, has been ruled out by is_index
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text.append
    with contextlib.suppress(expat.ExpatError, ValueError, LookupError):
        parser.Parse(_BARE_AMPERSAND.sub(lambda m: b"&amp;" if m[0] == b"&" else m[0], body.lstrip()), True)
    return pages[:MAX_SITEMAP_LINKS], sitemaps[:MAX_SITEMAP_LINKS]
