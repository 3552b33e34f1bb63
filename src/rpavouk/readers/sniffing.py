"""What kind of file some bytes are."""

import re

_HEAD_BYTES = 2048
_BINARY_STARTS = (
    *(b"%PDF-", b"%!PS", b"{\\rtf", b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff", b"PK\x03\x04", b"\x1f\x8b"),
    *(b"\x7fELF", b"\xd0\xcf\x11\xe0", b"Rar!\x1a", b"7z\xbc\xaf", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"OggS\0"),
)
_TEXT_BYTES = bytes([7, 8, 9, 10, 11, 12, 13, 26, 27, *range(32, 256)])
_OPENS_HTML = re.compile(
    rb"\s*<(?:!doctype\s+html|!--|(?:html|head|body|title|meta|script|div|p|h1|table|a|b|br)[\s>/])"
)
_HTML_PAGE = re.compile(rb"<(?:!doctype\s+html|html[\s>]|head[\s>]|body[\s>]|frameset[\s>])")
_HTML_TAG = re.compile(rb"</(?:p|div|a|li|td|span|b|h[1-6]|title)>|<(?:p|br ?/?)>")


def is_html(data: bytes, media_type: str | None) -> bool:
    """Servers call pages plain text by mistake, so one that opens like a whole page is a page."""
    if media_type in ("text/html", "application/xhtml+xml"):
        return True
    head = data[:_HEAD_BYTES]
    if b"<" not in head:
        return False
    head = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    if head.startswith(b"<") and _HTML_PAGE.search(head):
        return True
    if media_type == "text/plain":
        return False
    return bool(_OPENS_HTML.match(head) or len(_HTML_TAG.findall(head)) >= 2 or len(_HTML_PAGE.findall(head)) >= 2)


def is_xml(data: bytes) -> bool:
    """Its tags are no more text than those of HTML."""
    return (
        data[:40].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith((b"<?xml", b"<rss", b"<feed"))
    )


def is_binary(data: bytes) -> bool:
    if data.startswith(_BINARY_STARTS):
        return True
    head = data[:_HEAD_BYTES]
    if len(head.translate(None, _TEXT_BYTES)) <= len(head) // 40 + 1:
        return False
    # UTF-16 is full of control bytes, but not of control characters.
    for codec in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
        text = "".join(head.decode(codec, "replace").split())
        if sum([not character.isprintable() or character == "\ufffd" for character in text]) <= len(text) // 100 + 1:
            return False
    return True
