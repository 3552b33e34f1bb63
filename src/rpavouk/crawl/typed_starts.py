"""Start addresses that were typed without a scheme. They are known as http, and move to https if that answers.

As in a browser, https comes first unless the address has a port.
"""

from collections.abc import Sequence

from rpavouk import addresses
from rpavouk.crawl.hosts import Host
from rpavouk.crawl.refusals.signs import Answer
from rpavouk.fetch.links import Start, resolve
from rpavouk.fetch.protocol import Failure, Redirect, Response
from rpavouk.store.tables.queue import Address

BAD_REQUEST = 400  # what servers answer to plain HTTP on a port for TLS


def secure(url: str) -> str:
    return resolve(url, url.replace("http:", "https:", 1)) or url


def with_secure_twins(starts: Sequence[Start]) -> list[Start]:
    """A password that was typed is for either scheme."""
    twins = [start._replace(url=secure(start.url)) for start in starts if start.is_bare and start.credentials]
    return [*twins, *starts]


class TypedStarts:
    def __init__(self, starts: Sequence[Start]) -> None:
        self._typed = {start.url for start in starts if start.is_bare}
        self._untried = set(self._typed)
        self._hinted: set[str] = set()

    def is_to_try_https(self, host: Host, address: Address) -> bool:
        if address.url not in self._untried or address.redirects:
            return False
        has_port = addresses.origin(secure(address.url)).rpartition(":")[2].isdigit()
        return not has_port or host.problem is not None or address.url in self._hinted

    def hints_at_https(self, address: Address, failure: Failure) -> bool:
        if failure.status != BAD_REQUEST or address.url not in self._untried or address.url in self._hinted:
            return False
        self._hinted.add(address.url)
        return True

    def accepts(self, address: Address, robots: Response) -> bool:
        """Whether the address is to move, given the answer for robots.txt over https."""
        self._untried.discard(address.url)
        if isinstance(robots, Failure):
            return robots.status is not None and robots.status < 500
        return not (isinstance(robots, Redirect) and robots.location.lower().startswith("http:"))

    def fallback(self, address: Address, answer: Answer) -> str | None:
        """The typed address, once, if its twin has failed or has led back to it."""
        typed = address.url.replace("https:", "http:", 1)
        if typed == address.url or typed not in self._typed or ":" in addresses.origin(typed)[5:].rpartition("]")[2]:
            return None
        is_back = isinstance(answer, Redirect) and resolve(address.url, answer.location) == typed
        if not is_back and not isinstance(answer, Failure):
            return None
        self._typed.remove(typed)
        return typed
