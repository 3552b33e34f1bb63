"""From HTML or plain text to paragraphs, links and what the page says of itself."""

from rpavouk.markup.charset import declared_encodings
from rpavouk.markup.page import KEPT, Page, parse_html, parse_plain, split_paragraphs
from rpavouk.markup.sniffing import is_binary, is_html, is_xml

__all__ = [
    "KEPT",
    "Page",
    "declared_encodings",
    "is_binary",
    "is_html",
    "is_xml",
    "parse_html",
    "parse_plain",
    "split_paragraphs",
]
