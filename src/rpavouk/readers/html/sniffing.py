"""Telling HTML from plain text by its first bytes."""

import re

from rpavouk.readers.sniffing import HEAD_BYTES

_OPENS_HTML = re.compile(
    rb"\s*<(?:!doctype\s+html|!--|(?:html|head|body|title|meta|script|div|p|h1|table|a|b|br)[\s>/])"
)
_PAGE_TAG = re.compile(rb"<(?:!doctype\s+html|html[\s>]|head[\s>]|body[\s>]|frameset[\s>])")
_COMMON_TAG = re.compile(rb"</(?:p|div|a|li|td|span|b|h[1-6]|title)>|<(?:p|br ?/?)>")
_ELEMENTS = (
    rb"(?:a|abbr|article|aside|b|big|blockquote|button|center|cite|code|dd|del|details|div|dl|dt|em|figure|font|footer"
    rb"|form|h[1-6]|header|hr|i|iframe|img|input|ins|label|li|link|main|mark|nav|noscript|ol|p|pre|q|ruby|s|script"
    rb"|section|select|small|span|strong|style|sub|sup|svg|table|td|template|th|time|tr|tt|u|ul)"
)
_OPENS_ELEMENT = re.compile(rb"<%b(?:>|\s+[\w-]+=)" % _ELEMENTS)
# What neither `<jan@example.org>` nor a form's `<your name>` has: an end tag, an attribute, or a line break.
_SURE_TAG = re.compile(rb"</%b>|<%b\s+[\w-]+=|<[bh]r\s*/?>" % (_ELEMENTS, _ELEMENTS))
_BLANK_LINE = re.compile(rb"\n[ \t\r]*\n\s*\S")


def _stripped(head: bytes) -> bytes:
    """Without a byte order mark, and without the zero bytes of UTF-16."""
    return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def is_html(data: bytes, *, said_to_be_text: bool = False, said_to_be_xml: bool = False) -> bool:
    """Servers call pages plain text by mistake, so one that opens like a whole page is a page whatever is said."""
    if b"<" not in (head := data[:HEAD_BYTES]):
        return False
    head = _stripped(head).lower()
    if head.startswith(b"<") and _PAGE_TAG.search(head):
        return True
    if said_to_be_text:
        return False
    if _OPENS_HTML.match(head) or len(_COMMON_TAG.findall(head)) >= 2 or len(_PAGE_TAG.findall(head)) >= 2:
        return True
    return not said_to_be_xml and _is_fragment(head)


def _is_fragment(head: bytes) -> bool:
    """One tag is enough, but not in text with blank lines, whose paragraphs would run together."""
    return bool(_OPENS_ELEMENT.match(head) or (_SURE_TAG.search(head) and not _BLANK_LINE.search(head)))


def is_xml(data: bytes) -> bool:
    """Its tags are no more text than those of HTML."""
    return _stripped(data[:40]).startswith((b"<?xml", b"<rss", b"<feed"))
