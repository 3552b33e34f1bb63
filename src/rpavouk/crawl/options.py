"""Where a crawl may go and how it behaves there. All of these may change between runs."""

from dataclasses import dataclass
from typing import Literal

from rpavouk.version import VERSION

Scope = Literal["any", "domain", "host", "prefix"]
SCOPES: tuple[Scope, ...] = ("any", "domain", "host", "prefix")


@dataclass(frozen=True)
class CrawlOptions:
    scope: Scope = "any"
    tlds: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    skip_extensions: tuple[str, ...] = ()
    max_depth: int | None = None
    max_pages_per_host: int | None = None
    tunnel: int = 0
    steering: bool = True
    sitemaps: bool = False
    delay: float = 1.0
    ip_delay: float | None = None  # None: the same as delay
    timeout: float = 30.0
    connections: int = 128
    user_agent: str | None = None
    contact: str | None = None
    allow_private: bool = False
    warc: bool = False
    retry_failed: bool = False

    @property
    def agent(self) -> str:
        name = self.user_agent or f"rpavouk/{VERSION} (text corpus builder)"
        return " ".join((f"{name} (+{self.contact})" if self.contact else name).split())
