"""One way to fetch any address: it picks the scheme's fetcher, and applies the deadline and the address guard."""

import asyncio
import math
import time
from collections.abc import Mapping

from rpavouk import addresses
from rpavouk.crawl import guard, local
from rpavouk.crawl.answers import Answer, Blame, Failure, Request
from rpavouk.crawl.guard import Trust
from rpavouk.crawl.hosts import Host
from rpavouk.crawl.http import HttpFetcher
from rpavouk.crawl.names import Resolver
from rpavouk.crawl.options import CrawlOptions
from rpavouk.document import Fate

_ONLINE_SECONDS = 600
_PRIVATE = Failure(Fate.PRIVATE_ADDRESS, "")
_NO_SUCH_HOST = Failure(Fate.FETCH_FAILED, "the host name was not found", Blame.HOST)


class Network:
    def __init__(self, options: CrawlOptions, credentials: Mapping[str, tuple[str, str]]) -> None:
        self._options, self._credentials = options, credentials
        self._resolver = Resolver()
        self._last_answer = -math.inf
        self._http = HttpFetcher(options, self._resolver)

    @property
    def is_online(self) -> bool:
        """Whether some host has answered lately. If none has, the fault may well be at our end."""
        return time.monotonic() - self._last_answer < _ONLINE_SECONDS

    async def locate(self, host: Host) -> Failure | None:
        """Find the host's IP address, and settle once and for all whether it may be a private one."""
        ips = await self._ips(host.origin)
        if host.trust == Trust.VOUCHED and (ips or self._http.proxy(host.origin)):
            host.trust = Trust.PRIVATE if ips and not any(map(guard.is_public, ips)) else Trust.GUARDED
        usable = self._usable(host.origin, ips, self._may_be_private(host))
        if isinstance(usable, Failure):
            return usable
        host.ip = min(usable, default=None)  # the same one each time, however DNS orders them
        return None

    async def fetch(self, host: Host, url: str, max_bytes: int, *, any_type: bool = False, cut: bool = False) -> Answer:
        origin = addresses.origin(url)
        cookies = host.cookies if origin == host.origin else {}
        credentials = self._credentials.get(origin)
        request = Request(url, max_bytes, self._may_be_private(host), cookies, credentials, any_type, cut)
        if host.is_local:
            return local.fetch(request)
        try:
            async with asyncio.timeout(self._options.timeout):
                answer = await self._fetch(request)
            if not isinstance(answer, Failure) or answer.status:
                self._last_answer = time.monotonic()
            return answer
        except TimeoutError:
            return Failure(Fate.FETCH_FAILED, f"no whole answer in {self._options.timeout:g} s", Blame.BOTH)
        except Exception as error:  # servers break client libraries in more ways than those document
            return Failure(Fate.FETCH_FAILED, f"the answer could not be read ({type(error).__name__})")

    async def _fetch(self, request: Request) -> Answer:
        is_ftp = request.url.startswith("ftp:")
        if is_ftp or self._http.proxy(request.url):  # the socket factory sees neither's real destination
            usable = self._usable(request.url, await self._ips(request.url), request.may_be_private)
            if isinstance(usable, Failure):
                return usable
            if is_ftp:
                from rpavouk.crawl import ftp

                return await ftp.fetch(request, min(usable, key=lambda ip: ":" in ip))
        return await self._http.fetch(request)

    def _may_be_private(self, host: Host) -> bool:
        return self._options.allow_private or host.trust == Trust.PRIVATE

    async def _ips(self, url: str) -> list[str]:
        try:
            return await self._resolver.addresses(addresses.hostname(url))
        except OSError:
            return []

    def _usable(self, url: str, ips: list[str], may_be_private: bool) -> list[str] | Failure:
        proxied = self._http.proxy(url) is not None
        if not ips:
            return [] if proxied else _NO_SUCH_HOST  # behind a proxy, perhaps only the proxy can resolve names
        usable = ips if may_be_private else [ip for ip in ips if guard.is_public(ip)]
        return _PRIVATE if not usable or (proxied and usable != ips) else usable

    async def aclose(self) -> None:
        await self._http.close()
        await self._resolver.close()
