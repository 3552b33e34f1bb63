"""A host while it is being crawled: its stored record, and what only this run knows of it."""

import asyncio
from collections import deque
from dataclasses import dataclass, field

from rpavouk import addresses
from rpavouk.crawl.robots import RobotsPolicy
from rpavouk.fetch.guard import Trust
from rpavouk.store.tables.hosts import HostRecord
from rpavouk.store.tables.queue import Address


@dataclass(slots=True, eq=False)
class Host(HostRecord):
    name: str = field(init=False)
    ip: str | None = None
    robots: RobotsPolicy | None = None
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
