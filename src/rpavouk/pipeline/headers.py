"""What the HTTP headers of a response say about its type and about its owner's wishes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rpavouk import readers

_CHARSET = re.compile(r"""charset\s*=\s*["']?([^\s"';,]+)""")
_AI_REFUSAL = re.compile(r"\b(?:ai-train\s*=\s*no|train-ai\s*=\s*n)\b", re.I)
_VALUED_DIRECTIVES = ("unavailable_after", "max-snippet", "max-image-preview", "max-video-preview")


class Headers(NamedTuple):
    media_type: str | None
    charset: str | None
    robots: set[str]
    tdm_reserved: bool | None
    refuses_ai_training: bool


def refuses_ai_training(preferences: str) -> bool:
    """Read the value of a `Content-Signal` or `Content-Usage` header or robots.txt line."""
    return _AI_REFUSAL.search(preferences) is not None


def headers_by_name(name: str) -> list[tuple[bytes, bytes]]:
    """The headers that stand for what a local file's name declares."""
    return [(b"Content-Type", media_type.encode())] if (media_type := readers.type_by_name(name)) else []


def read_headers(pairs: Iterable[tuple[bytes, bytes]]) -> Headers:
    media_type = charset = tdm_reserved = None
    robots: set[str] = set()
    no_ai = False
    for name, raw in pairs:
        match name.lower():
            case b"content-type":
                value = raw.decode("latin-1").lower()
                media_type = readers.declared_type(value)
                charset = found[1] if (found := _CHARSET.search(value)) else None
            case b"x-robots-tag":
                robots.update(_our_directives(raw.decode("latin-1").lower()))
            case b"tdm-reservation":
                tdm_reserved = {b"1": True, b"0": False}.get(raw.strip())
            case b"content-signal" | b"content-usage":
                no_ai = no_ai or refuses_ai_training(raw.decode("latin-1"))
    return Headers(media_type, charset, robots, tdm_reserved, no_ai)


def _our_directives(value: str) -> Iterable[str]:
    """Directives after `somebot:` are for that robot alone."""
    ours = True
    for item in value.split(","):
        name, colon, rest = item.partition(":")
        if colon and name.strip() not in _VALUED_DIRECTIVES:
            ours, item = name.strip() in ("rpavouk", "*"), rest
        if ours:
            for directive in item.split():
                yield from ("noindex", "nofollow") if directive == "none" else (directive,)
