"""Carries text whose encoding nobody knows through parsing and tokenising, byte for byte.

Each such byte travels as a Cuneiform letter, which no stage splits, drops or normalises.
"""

import html
import re

_FIRST = 0x12000
_HIDE_HIGH = {byte: _FIRST + byte for byte in range(128, 256)}
_HIDE_ALL = {byte: _FIRST + byte for byte in range(256)}
_ENTITY = re.compile(r"&#?\w{1,32};?", re.ASCII)
_HIDDEN = re.compile(b"\xf0\x92([\x80-\x83])([\x80-\xbf])")
_HIDDEN_HIGH = re.compile(b"\xf0\x92[\x82\x83]")


def hide(data: bytes, encoding: str, *, has_entities: bool) -> str:
    """The bytes as text. Valid UTF-8 needs no hiding, so its punctuation and spaces are still found."""
    text = data.decode(errors="replace")
    if encoding != "utf-8" or text.encode() != data:
        text = data.decode("latin-1").translate(_HIDE_HIGH)
    return _ENTITY.sub(_hide_entity, text) if has_entities else text


def _hide_entity(match: re.Match[str]) -> str:
    return match[0] if html.unescape(match[0]).isascii() else match[0].translate(_HIDE_ALL)


def reveal(tagged: bytes) -> bytes:
    if _HIDDEN_HIGH.search(tagged):  # the text is not UTF-8, so it must not gain a character in UTF-8
        from rpavouk.readers.html.inline.raised import in_ascii

        tagged = in_ascii(tagged.decode(errors="surrogateescape")).encode(errors="surrogateescape")
    return _HIDDEN.sub(lambda match: bytes([(match[1][0] & 3) << 6 | match[2][0] & 63]), tagged)
