"""The hosts that have addresses queued. Memory holds only the active ones, and some that were active lately."""

import time
from collections import OrderedDict

from rpavouk import addresses
from rpavouk.crawl.frontier.steering import expected_yield
from rpavouk.crawl.hosts import Host
from rpavouk.fetch.guard import Trust
from rpavouk.store.tables.hosts import Hosts

DORMANT_HOSTS = 2000  # kept for their robots.txt
DORMANT_ROBOTS_BYTES = 10_000  # longer ones are read from disk again: parsed, they take twenty times their size
PATIENCE, LEAST_PATIENCE = 0.1, 31.0  # a share of the time run so far, and seconds
PATIENCE_WITH_START = 3600.0  # for a start host that has asked for a pause


class HostPool:
    """`active` and `has_new_hosts` may be read at any time; the methods use the store."""

    def __init__(self, table: Hosts) -> None:
        self._table = table
        self._dormant: OrderedDict[int, Host] = OrderedDict()
        self.active: dict[int, Host] = {}
        self.has_new_hosts = True

    def wake(self, origin: str, *, vouched: bool, is_start: bool = False) -> None:
        """Note that an address of this host has been queued."""
        host_id = addresses.hash64(origin)
        if host := self.active.get(host_id) or self._dormant.get(host_id):
            host.has_more = True
            host.is_start |= is_start
            host.changed.set()
        if host_id not in self.active:
            self.has_new_hosts = True
            trust = Trust.VOUCHED if vouched else Trust.GUARDED
            self._table.wake(host_id, origin, expected_yield(0, 0), trust, is_start=is_start)

    def vouches(self, key: int | None) -> bool:
        """Whether the page with this key is a private one, whose links may be private too."""
        host = self._table.of_address(key)
        return host is not None and (host.trust == Trust.PRIVATE or host.origin.startswith("file:"))

    def activate(self, count: int, least_priority: float) -> list[Host]:
        """Up to `count` more hosts that may be asked now, the most promising first."""
        self.has_new_hosts = False
        ready = self._table.ready(time.time(), least_priority, count + len(self.active))
        chosen = [host_id for host_id in ready if host_id not in self.active][:count]
        hosts = list(map(self._load, chosen))
        self.active.update((host.id, host) for host in hosts)
        return hosts

    def _load(self, host_id: int) -> Host:
        return self._dormant.pop(host_id) if host_id in self._dormant else Host(**self._table.load(host_id))

    def next_in_turn(self) -> Host | None:
        if self.active:
            return min(self.active.values(), key=lambda host: host.not_before)
        if (host_id := self._table.next_in_turn()) is None:
            return None
        return self._dormant.get(host_id) or Host(**self._table.load(host_id))

    def expire_robots(self, host: Host) -> None:
        """Have its files read again before its next page. They still hold for the pages that are under way."""
        self._table.expire_robots_files(host.id)
        if host.robots:
            host.robots.fetch_time = 0.0

    def release(self, host: Host) -> None:
        self._table.save([host])
        self._table.sleep_if_done(host.id)
        if host.robots and host.robots.size > DORMANT_ROBOTS_BYTES:
            host.robots = None
        host.buffer.clear()
        host.has_more = True
        self._dormant[host.id] = self.active.pop(host.id)
        if len(self._dormant) > DORMANT_HOSTS:
            self._dormant.popitem(last=False)

    def is_worth_waiting(self, since: float) -> bool:
        """With nothing else to do: whether some host will be ready soon, for a crawl that began at `since`."""
        now = time.time()
        patience = max(LEAST_PATIENCE, PATIENCE * (now - since))
        return self._table.any_ready_by(now + patience, now + max(patience, PATIENCE_WITH_START))
