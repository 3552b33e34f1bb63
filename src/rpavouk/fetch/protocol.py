"""What a fetcher is asked, and what it gives back."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from rpavouk.document import Fate


class Request(NamedTuple):
    url: str
    max_bytes: int
    may_be_private: bool
    cookies: dict[str, str]  # the host's; updated in place
    credentials: tuple[str, str] | None = None
    any_type: bool = False  # otherwise a body of a type that no reader lists is left unread
    cut: bool = False  # keep the start of a body that is too long


class Body(NamedTuple):
    data: bytes
    headers: Sequence[tuple[bytes, bytes]] = ()


class Listing(NamedTuple):
    """A folder's entries, as absolute addresses."""

    links: list[str]


class Redirect(NamedTuple):
    location: str
    set_cookie: bool
    sent_cookie: bool


class RetryPolicy(Enum):
    NONE = auto()  # the failure is final
    PAGE = auto()  # try the page again
    BOTH = auto()  # try the page again, and give the host a rest
    HOST = auto()  # the request never reached the server, so it says nothing about the page
    CERTIFICATE = auto()  # like HOST, but trying again soon is pointless


class Failure(NamedTuple):
    fate: Fate
    detail: str
    retry: RetryPolicy = RetryPolicy.NONE
    retry_after: float | None = None
    status: int | None = None


Response = Body | Listing | Redirect | Failure


class Fetcher(Protocol):
    """It is made with the crawl's options and a `Locator`, and connects only to addresses that the guard allows."""

    async def fetch(self, request: Request) -> Response:
        """One request, without following redirects. The caller sets the deadline."""

    async def aclose(self) -> None: ...


def too_large(request: Request) -> Failure:
    return Failure(Fate.TOO_LARGE, f"more than {request.max_bytes >> 20} MiB")
