"""A host, which here is one origin, and an address in its queue."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from rpavouk import addresses
from rpavouk.crawl.guard import Trust
from rpavouk.crawl.rules import Rules


@dataclass(slots=True)
class Address:
    """The columns are explained in corpus/state.py."""

    key: int
    url: str
    depth: int
    outside: int
    thin: int
    stale: int
    is_index: bool
    redirects: int
    attempts: int
    rank: int

    @property
    def is_start(self) -> bool:
        return self.depth == 0 and not self.is_index


class Lead(NamedTuple):
    """What a page hands down to the addresses that it links to."""

    parent: int | None = None
    depth: int = 0
    outside: int = 0
    thin: int = 0
    stale: int = 0
    is_index: bool = False
    redirects: int = 0
    vouches: bool = False  # the page is on a private address, so its links may be too


@dataclass(slots=True, eq=False)
class Host:
    id: int
    origin: str
    priority: float
    not_before: float  # seconds since the epoch
    trust: Trust
    is_start: bool
    judged: int  # pages with enough text to judge
    stored: int
    useful: int  # pages that added text in a wanted language
    outages: int  # times in a row that it was put off for not answering
    problem: str | None

    name: str = field(init=False)
    ip: str | None = None
    rules: Rules | None = None
    cookies: dict[str, str] = field(default_factory=dict)
    slowdown: float = 0.0  # the delay that its 429 answers have earned
    failures: int = 0  # in a row; requests that were under way together count once
    failing_since: float = 0.0
    erring_since: float = 0.0  # when its present run of pages with errors began
    last_failure: float = 0.0
    buffer: deque[Address] = field(default_factory=deque)
    taken: dict[int, Address] = field(default_factory=dict)  # under way, by key
    has_more: bool = True  # the queue on disk may hold addresses that are not in the buffer
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def __post_init__(self) -> None:
        self.name = addresses.hostname(self.origin)

    @property
    def is_local(self) -> bool:
        return self.origin.startswith("file:")

    @property
    def vouches(self) -> bool:
        return self.trust == Trust.PRIVATE or self.is_local
