"""Telling HTML from plain text by its first bytes."""

import re

from rpavouk.readers.sniffing import HEAD_BYTES

_OPENS_HTML = re.compile(
    rb"\s*<(?:!doctype\s+html|!--|(?:html|head|body|title|meta|script|div|p|h1|table|a|b|br)[\s>/])"
)
_PAGE_TAG = re.compile(rb"<(?:!doctype\s+html|html[\s>]|head[\s>]|body[\s>]|frameset[\s>])")
_COMMON_TAG = re.compile(rb"</(?:p|div|a|li|td|span|b|h[1-6]|title)>|<(?:p|br ?/?)>")
_ELEMENTS = (
    rb"a|abbr|area|article|aside|b|big|blockquote|body|br|button|center|cite|code|col|dd|del|details|div|dl|dt|em"
    rb"|embed|figure|font|footer|form|h[1-6]|head|header|hr|html|i|iframe|img|input|ins|label|li|link|main|mark|meta"
    rb"|nav|noscript|ol|option|p|pre|q|ruby|s|script|section|select|small|source|span|strong|style|sub|sup|svg|table"
    rb"|tbody|td|template|th|thead|time|title|tr|tt|u|ul|wbr"
)
_OPENS_ELEMENT = re.compile(rb"<(?:%b)(?:>|\s+[\w-]+=)" % _ELEMENTS)
# What neither `<jan@example.org>` nor a form's `<your name>` has: an end tag, an attribute, a line break, a comment.
_SURE_TAG = re.compile(rb"</(?:%b)>|<(?:%b)\s+[\w-]+=|<[bh]r\s*/?>|<!--" % (_ELEMENTS, _ELEMENTS))
_UNKNOWN_TAG = re.compile(rb"<(?!(?:%b)[\s/>])([a-z][^\s<>/=]*+)[^<>=]*+(?<!/)>" % _ELEMENTS)
_END_TAG = re.compile(rb"</([\w:-]++)>")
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
    return bool(_OPENS_ELEMENT.match(head)) or (not _BLANK_LINE.search(head) and has_only_real_tags(head))


def has_only_real_tags(data: bytes) -> bool:
    """Whether there is a tag, and no words in angle brackets that reading it as HTML would delete."""
    data = _stripped(data).lower()
    unknown = set(_UNKNOWN_TAG.findall(data))
    return unknown <= set(_END_TAG.findall(data)) if unknown else bool(_SURE_TAG.search(data))


def is_xml(data: bytes) -> bool:
    """Its tags are no more text than those of HTML."""
    return _stripped(data[:40]).startswith((b"<?xml", b"<rss", b"<feed"))
