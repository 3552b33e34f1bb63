"""What a reader finds in a file."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

KEPT = 0.5  # the rating from which a paragraph is main content
MAX_LINKS = 10_000  # of one page; the rest are ignored


class Page(NamedTuple):
    paragraphs: list[str]  # the title comes first
    links: Sequence[str] = ()  # as written, without fragments
    base: str | None = None
    title: str | None = None
    language: str | None = None  # as declared
    robots: frozenset[str] = frozenset()
    tdm_reserved: bool | None = None
    licence: str | None = None
    content: list[float] | None = None  # if asked for: how surely each paragraph is main content
    code: frozenset[int] = frozenset()  # the paragraphs that are marked up as code


def capped(links: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(links))[:MAX_LINKS]
