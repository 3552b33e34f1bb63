"""What a table's cell looks like."""

import functools
import re
from enum import IntEnum, auto
from typing import Any

from rpavouk.crawl.seeds.lists import is_heading, looks_like_address, words_of

MAX_LABEL_WORDS = 3

FULL_ADDRESS = re.compile(r"(?:https?|ftp)://|file:/|www\d?\.", re.I)
_NAME = re.compile(r"(?:[^:@/]++:[^@]*+@)?((?:[\w-]++\.)++[^\W\d][\w-]++|localhost)(?:[:/?]|$)", re.I)
_IP_ADDRESS = re.compile(r"(?:\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]++\])(?:(?P<more>[:/])|$)", re.I)
_NOT_PUBLIC = (".example", ".test", ".local", ".internal", "localhost")


class Look(IntEnum):
    """How surely a cell holds an address."""

    OTHER = 0
    DOTTED = auto()  # Node.js, or a name in a private network
    NUMBERS = auto()  # an IP address, or a version
    HOST = auto()
    FULL = auto()


def look_of(cell: str) -> Look:
    if not (words := words_of(cell)) or not looks_like_address(words[0]):
        return Look.OTHER
    if FULL_ADDRESS.match(words[0]):
        return Look.FULL
    if not all(map(looks_like_address, words)):
        return Look.OTHER
    if numbers := _IP_ADDRESS.match(words[0]):
        return Look.HOST if numbers["more"] else Look.NUMBERS
    if not (name := _NAME.match(words[0])):
        return Look.OTHER
    host = name[1].lower()
    return Look.HOST if host.endswith(_NOT_PUBLIC) or _known_suffixes().publicsuffix(host) else Look.DOTTED


def is_label(cell: str) -> bool:
    """Whether it heads a column of addresses."""
    return len(cell.split()) <= MAX_LABEL_WORDS and not look_of(cell) and is_heading(cell)


def is_complete(address: str) -> bool:
    """Whether it ends where hardly any address goes on with a comma."""
    return address.endswith(("/", ".html", ".htm")) or "/" not in address.rpartition("://")[2]


@functools.cache
def _known_suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(accept_unknown=False, only_icann=True)
