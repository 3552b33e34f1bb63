"""Where an address leads, and whether the address guard lets a request go there."""

import time

from rpavouk import addresses
from rpavouk.document import Fate
from rpavouk.fetch import guard
from rpavouk.fetch.dns import LIFETIME, REMEMBERED, Resolver
from rpavouk.fetch.guard import Trust
from rpavouk.fetch.protocol import NO_SUCH_HOST, Failure
from rpavouk.fetch.proxies import Proxies
from rpavouk.fetch.recent import Recent

_PRIVATE = Failure(Fate.PRIVATE_ADDRESS, "")


class Locator:
    def __init__(self) -> None:
        self.proxies = Proxies()
        self.resolver = Resolver()
        self._left_to_proxy: Recent[str, float] = Recent(REMEMBERED)  # names not found here, and until when

    async def ips(self, url: str) -> list[str]:
        """Behind a proxy, name servers may be out of reach, so a host's pages do not each wait for them."""
        name, is_proxied = addresses.hostname(url), self.proxies.of(url) is not None
        if is_proxied and (self._left_to_proxy.get(name) or 0) > time.monotonic():
            return []
        try:
            return await self.resolver.addresses(name)
        except OSError:
            if is_proxied:
                self._left_to_proxy.put(name, time.monotonic() + LIFETIME)
            return []

    def settled(self, trust: Trust, url: str, ips: list[str]) -> Trust:
        """A host's first IP addresses settle once and for all whether it may be on a private one."""
        if trust != Trust.VOUCHED or not (ips or self.proxies.of(url)):
            return trust
        return Trust.PRIVATE if ips and not any(map(guard.is_public, ips)) else Trust.GUARDED

    def allowed(self, url: str, ips: list[str], may_be_private: bool) -> list[str] | Failure:
        """Those of its IP addresses that may be connected to."""
        is_proxied = self.proxies.of(url) is not None
        if not ips:
            return [] if is_proxied else NO_SUCH_HOST  # behind a proxy, perhaps only the proxy can resolve names
        allowed = ips if may_be_private else [ip for ip in ips if guard.is_public(ip)]
        return _PRIVATE if not allowed or (is_proxied and allowed != ips) else allowed

    async def locate(self, url: str, may_be_private: bool) -> list[str] | Failure:
        return self.allowed(url, await self.ips(url), may_be_private)
