"""Plain text: paragraphs between blank lines, and the addresses that it spells out."""

import re

from rpavouk.readers.page import Page, Reader, capped
from rpavouk.readers.sniffing import is_binary

ADDRESS = r"""https?://[^\s"'`<>\\{}|^$]++"""
_IN_TEXT = re.compile(ADDRESS)
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n\s*+|\r[^\S\r\n]*+\r\s*+|[\f\u2029]")
_BLANK_LF_LINE = re.compile(r"\n[^\S\n]*+\n\s*+")  # a literal start is found ten times faster
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*+[mK]")


def split_paragraphs(text: str) -> list[str]:
    """A blank line separates paragraphs."""
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub("", text)
    blank_line = _BLANK_LINE if "\r" in text or "\f" in text or "\u2029" in text else _BLANK_LF_LINE
    return [paragraph for paragraph in blank_line.split(text) if paragraph and not paragraph.isspace()]


def parse_plain(text: str) -> Page:
    paragraphs = split_paragraphs(text)
    links = map(_without_punctuation, _IN_TEXT.findall("\n".join(paragraphs))) if "://" in text else ()
    return Page(paragraphs, capped(links))


def _without_punctuation(link: str) -> str:
    """The sentence's, that is: the bracket in `/wiki/Most_(město)` belongs to the address."""
    bare = link.rstrip(".,;:!?)]»“”")
    return f"{bare})" if bare.count("(") > bare.count(")") and link.startswith(")", len(bare)) else bare


def _claims(body: bytes, media_type: str | None) -> bool:
    return media_type in (None, "text/plain") and not is_binary(body)


READER = Reader(("text/plain",), (".txt",), _claims, lambda source: parse_plain(source.decode(None)))
