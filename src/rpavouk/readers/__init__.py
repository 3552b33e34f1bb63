"""From the bytes of a file to its paragraphs and links."""

from rpavouk.readers.html.charset import declared_encodings
from rpavouk.readers.html.page import parse_html
from rpavouk.readers.page import KEPT, Page
from rpavouk.readers.sniffing import is_binary, is_html, is_xml
from rpavouk.readers.text import parse_plain, split_paragraphs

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
