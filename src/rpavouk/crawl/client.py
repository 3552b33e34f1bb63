"""The network as a host meets it: with its cookies, its password and what the address guard allows it."""

from collections.abc import Sequence

from rpavouk import addresses
from rpavouk.crawl.hosts import Host
from rpavouk.fetch.guard import Trust
from rpavouk.fetch.links import Start
from rpavouk.fetch.network import Network
from rpavouk.fetch.protocol import Failure, Request, Response
from rpavouk.runner.run import Run
from rpavouk.settings import CrawlOptions


class Client:
    def __init__(self, run: Run, options: CrawlOptions, starts: Sequence[Start]) -> None:
        self._network, self._options = Network(options, run.log.note), options
        self._credentials = {addresses.origin(start.url): start.credentials for start in starts if start.credentials}
        self._cookies: dict[str, dict[str, str]] = {}

    async def aclose(self) -> None:
        await self._network.aclose()

    @property
    def is_online(self) -> bool:
        return self._network.is_online

    async def locate(self, host: Host) -> Failure | None:
        """Find the host's IP address, and settle whether it may be a private one."""
        locator = self._network.locator
        ips = await locator.ips(host.origin)
        host.trust = locator.settled(Trust(host.trust), host.origin, ips)
        allowed = locator.allowed(host.origin, ips, self._may_be_private(host))
        if isinstance(allowed, Failure):
            return allowed
        host.ip = min(allowed, default=None)  # the same one each time, however DNS orders them
        return None

    async def fetch(
        self, host: Host, url: str, max_bytes: int, *, any_type: bool = False, cut: bool = False
    ) -> Response:
        origin = addresses.origin(url)
        cookies = self._cookies.setdefault(origin, {})
        request = Request(
            url, max_bytes, self._may_be_private(host), cookies, self._credentials.get(origin), any_type, cut
        )
        return await self._network.fetch(request)

    def _may_be_private(self, host: Host) -> bool:
        return self._options.allow_private or host.trust == Trust.PRIVATE
