"""What a fetcher is asked, and what it gives back."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from rpavouk.document import Fate


class Request(NamedTuple):
    url: str
    max_bytes: int
    may_be_private: bool
    cookies: dict[str, str]  # the host's; updated in place
    credentials: tuple[str, str] | None = None
    any_type: bool = False  # otherwise a body that is not text is left unread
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


class Blame(Enum):
    NONE = auto()  # the answer is final
    PAGE = auto()  # try the page again
    BOTH = auto()  # try the page again, and give the host a rest
    HOST = auto()  # the request never reached the server, so it says nothing about the page
    CERTIFICATE = auto()  # like HOST, but trying again soon is pointless


class Failure(NamedTuple):
    fate: Fate
    detail: str
    blame: Blame = Blame.NONE
    retry_after: float | None = None
    status: int | None = None


Answer = Body | Listing | Redirect | Failure


def too_large(request: Request) -> Failure:
    return Failure(Fate.TOO_LARGE, f"more than {request.max_bytes >> 20} MiB")
