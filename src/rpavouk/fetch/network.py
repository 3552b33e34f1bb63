"""One way to fetch any address: it picks the scheme's fetcher and applies the deadline."""

import asyncio
import math
import pkgutil
import time
import traceback
from collections.abc import Callable

from rpavouk.document import Fate
from rpavouk.fetch import FETCHERS
from rpavouk.fetch.locator import Locator
from rpavouk.fetch.protocol import Failure, Fetcher, Request, Response, RetryPolicy
from rpavouk.settings import CrawlOptions

_ONLINE_SECONDS = 600


class Network:
    def __init__(self, options: CrawlOptions, log: Callable[[str], None]) -> None:
        self._options, self._log = options, log
        self.locator = Locator()
        self._fetchers: dict[str, Fetcher] = {}  # by class, as schemes may share one
        self._last_response = -math.inf

    @property
    def is_online(self) -> bool:
        """Whether some host has answered lately. If none has, the fault may well be at our end."""
        return time.monotonic() - self._last_response < _ONLINE_SECONDS

    async def fetch(self, request: Request) -> Response:
        scheme = request.url.partition(":")[0]
        fetcher = self._fetcher(scheme)
        try:
            async with asyncio.timeout(self._options.timeout):
                response = await fetcher.fetch(request)
        except TimeoutError:
            return Failure(Fate.FETCH_FAILED, f"no whole answer in {self._options.timeout:g} s", RetryPolicy.BOTH)
        except Exception as error:  # servers break client libraries in more ways than those document
            kind = type(error).__name__  # its message may hold a proxy's password
            self._log(f"Fetching {request.url} failed:\n{''.join(traceback.format_tb(error.__traceback__))}{kind}")
            return Failure(Fate.FETCH_FAILED, f"the answer could not be read ({kind})")
        if scheme != "file" and (not isinstance(response, Failure) or response.status):
            self._last_response = time.monotonic()
        return response

    def _fetcher(self, scheme: str) -> Fetcher:
        if (name := FETCHERS[scheme]) not in self._fetchers:
            self._fetchers[name] = pkgutil.resolve_name(name)(self._options, self.locator)
        return self._fetchers[name]

    async def aclose(self) -> None:
        for fetcher in self._fetchers.values():
            await fetcher.aclose()
        self.locator.resolver.close()
