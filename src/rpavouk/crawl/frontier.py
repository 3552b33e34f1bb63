"""The queue of addresses and the table of hosts, on disk.

An address stays queued until the transaction that stores its document also records its fate. So whatever was under
way at a crash is simply fetched again. Memory holds only the active hosts, each with the head of its queue.
"""

import json
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

from rpavouk import addresses
from rpavouk.corpus.store import Store
from rpavouk.crawl import traps
from rpavouk.crawl.guard import Trust
from rpavouk.crawl.hosts import Address, Host, Lead
from rpavouk.crawl.options import CrawlOptions
from rpavouk.crawl.selection import Selection
from rpavouk.document import Fate

BUFFER = 64
DORMANT_HOSTS = 2000  # kept for their rules and cookies
DORMANT_RULES_BYTES = 10_000  # longer ones are read from disk again: parsed, they take twenty times their size
RECENT_KEYS = 200_000
PATIENCE, LEAST_PATIENCE = 0.1, 31.0  # a share of the time run so far, and seconds
PATIENCE_WITH_START = 3600.0  # for a start host that has asked for a pause

# Fates that a change of options, or a better link to the address, can reverse.
PROVISIONAL = (
    *(Fate.EXTENSION, Fate.OUT_OF_SCOPE, Fate.EXCLUDED, Fate.TOO_DEEP, Fate.OFF_LANGUAGE),
    *(Fate.HOST_LIMIT, Fate.BARREN, Fate.PRIVATE_ADDRESS),
)
_BY_PATH = (Fate.TOO_DEEP, Fate.OFF_LANGUAGE, Fate.TRAP)
_FAILED = (Fate.FETCH_FAILED, Fate.HTTP_ERROR, Fate.ROBOTS, Fate.BAD_REDIRECT, Fate.TDM_RESERVED)
_READ = (Fate.STORED, Fate.UNKNOWN_LANGUAGE, Fate.DUPLICATE, Fate.NEAR_DUPLICATE, Fate.NO_TEXT, Fate.CLEANED_AWAY)
_ADDRESS = "key, url, depth, outside, thin, stale, is_index, redirects, attempts, rank"
_HOST = "id, origin, priority, not_before, trust, is_start, judged, stored, useful, outages, problem"


class Shard(NamedTuple):
    """In a cluster: the number of this folder, and the function that says whose an address is."""

    number: int
    owner: Callable[[str], int]


class Frontier:
    def __init__(self, store: Store, options: CrawlOptions, first_priority: float, shard: Shard | None) -> None:
        self._store, self._db, self._options, self._shard = store, store.db, options, shard
        self._totals, self._fates = store.counts["totals"], store.counts["fates"]
        self._first_priority = first_priority
        self._selection = Selection(options)
        self._recent: set[int] = set()  # known keys that no link can bring closer
        self._dormant: OrderedDict[int, Host] = OrderedDict()
        self.active: dict[int, Host] = {}
        self.has_new_hosts = True
        for (url,) in self._db.execute("SELECT url FROM starts").fetchall():
            self._selection.add_start(url)

    def refusal(self, url: str, path: Address | Lead) -> Fate | None:
        if fate := self._selection.refusal(url, path.depth, path.outside, is_index=path.is_index):
            return fate
        return Fate.TRAP if path.depth and traps.has_endless_shape(url) else None

    def add(self, links: Mapping[int, str], lead: Lead) -> int:
        """Record the links, queue those that are wanted, and return how many were queued."""
        recent = self._recent
        if lead.depth or lead.is_index:
            links = {key: url for key, url in links.items() if key not in recent}
        if not links:
            return 0
        if not (lead.outside or lead.stale or lead.is_index or self._options.max_depth is not None):
            if len(recent) > RECENT_KEYS:
                recent.clear()
            recent.update(links)
        if self._shard:
            links = self._send_away(links, lead, self._shard)
        is_start = not lead.depth and not lead.is_index
        if is_start:
            for key, url in links.items():
                self._selection.add_start(url)
                if self._db.execute("INSERT OR IGNORE INTO starts VALUES (?)", (url,)).rowcount:
                    self._read_again(key, url)
        query = "SELECT a.key, fate, depth, outside, stale FROM json_each(?) CROSS JOIN addresses a ON a.key = value"
        known = {row[0]: row[1:] for row in self._db.execute(query, (json.dumps(list(links)),))}
        rows, origins, queued = [], set(), 0
        for key, url in links.items():
            origin = addresses.origin(url)
            if key in known:
                if not self._improve(key, url, lead, *known[key]):
                    continue
            else:
                fate = self.refusal(url, lead)
                rows.append((key, url, addresses.hash64(origin), fate and fate.value, *lead[:-1]))
                if fate:
                    self._fates[fate.value] += 1
                    continue
            origins.add(origin)
            queued += 1
        self._db.executemany(
            "INSERT INTO addresses (key, url, host, fate, parent, depth, outside, thin, stale, is_index, redirects) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            rows,
        )
        self._totals["queued"] += queued
        for origin in origins:
            self._wake(origin, vouched=lead.vouches, is_start=is_start)
        return queued

    def _read_again(self, key: int, url: str) -> None:
        """The links of a page that was read before reach further, now that it is a start page."""
        query = "SELECT fate FROM addresses WHERE key = ? AND (depth > 0 OR NOT host)"  # `build` leaves no host
        if (row := self._db.execute(query, (key,)).fetchone()) and row[0] in _READ:
            self._db.execute(
                "UPDATE addresses SET earlier_fate = fate, fate = NULL, attempts = 0, host = ? WHERE key = ?",
                (addresses.hash64(addresses.origin(url)), key),
            )
            self._fates[row[0]] -= 1
            self._totals["queued"] += 1

    def earlier_fate(self, address: Address) -> Fate | None:
        """If the address has one, its text is not stored again, and `finish` gives it that fate back."""
        query = "SELECT earlier_fate FROM addresses WHERE key = ?"
        fate = self._db.execute(query, (address.key,)).fetchone()[0] if address.is_start else None
        return Fate(fate) if fate else None

    def _improve(self, key: int, url: str, lead: Lead, fate: str | None, depth: int, outside: int, stale: int) -> bool:
        """Take note of a better path to a known address. True if that puts it back into the queue."""
        is_start = not lead.depth and not lead.is_index
        if not is_start and depth <= lead.depth and outside <= lead.outside and (lead.stale or not stale):
            return False
        if fate is not None and fate not in (PROVISIONAL + _BY_PATH + _FAILED if is_start else _BY_PATH):
            return False
        best = lead._replace(
            depth=min(depth, lead.depth), outside=min(outside, lead.outside), stale=lead.stale and stale
        )
        reopens = fate is not None and not self.refusal(url, best)
        self._db.execute(
            "UPDATE addresses SET depth = ?, outside = ?, stale = ?, fate = ? WHERE key = ?",
            (best.depth, best.outside, best.stale, None if reopens else fate, key),
        )
        if reopens and fate:
            self._fates[fate] -= 1
            self._db.execute(
                "UPDATE addresses SET url = ?, attempts = 0, redirects = ? WHERE key = ?", (url, lead.redirects, key)
            )
        elif is_start:
            self._wake(addresses.origin(url), vouched=lead.vouches, is_start=True)
        return reopens

    def _send_away(self, links: Mapping[int, str], lead: Lead, shard: Shard) -> dict[int, str]:
        by_owner: dict[int, dict[int, str]] = {}
        for key, url in links.items():
            by_owner.setdefault(shard.owner(url), {})[key] = url
        own = by_owner.pop(shard.number, {})
        for owner, theirs in by_owner.items():
            self._db.execute(
                "INSERT INTO outbox VALUES (NULL, ?, ?)", (owner, json.dumps([lead, list(theirs.values())]))
            )
        return own

    def _wake(self, origin: str, *, vouched: bool, is_start: bool = False) -> None:
        number = addresses.hash64(origin)
        host = self.active.get(number) or self._dormant.get(number)
        if host:
            host.has_more = True
            host.is_start |= is_start
            host.changed.set()
        if number not in self.active:
            self.has_new_hosts = True
            self._db.execute(
                "INSERT INTO hosts (id, origin, priority, trust, is_start) VALUES (?1, ?2, ?3, ?4, ?5) "
                "ON CONFLICT DO UPDATE SET waiting = 1, is_start = is_start OR ?5 WHERE NOT waiting OR ?5",
                (number, origin, self._first_priority, Trust.VOUCHED if vouched else Trust.GUARDED, is_start),
            )

    def reconsider(self) -> None:
        """After a change of options or start pages, queue what was refused before and no longer is."""
        marks, last = ", ".join("?" * len(PROVISIONAL)), 0
        query = f"SELECT id, fate, parent, {_ADDRESS} FROM addresses WHERE id > ? AND fate IN ({marks}) LIMIT 10000"
        while rows := self._db.execute(query, (last, *(fate.value for fate in PROVISIONAL))).fetchall():
            last = rows[-1][0]
            for _, fate, parent, *columns in rows:
                address = Address(*columns)
                if not self.refusal(address.url, address):
                    self._reopen(address.key, address.url, fate, vouched=self._vouches(parent))

    def retry_failed(self) -> None:
        """Queue again what failed for a reason that may have passed."""
        query = (
            "SELECT id, key, url, fate FROM addresses WHERE id > ? AND host AND (fate = 'fetch-failed' OR fate = "
            "'http-error' AND (detail LIKE 'HTTP 5__' OR detail IN ('HTTP 408', 'HTTP 425', 'HTTP 429'))) LIMIT 10000"
        )
        last = 0
        while rows := self._db.execute(query, (last,)).fetchall():
            last = rows[-1][0]
            for _, key, url, fate in rows:
                self._reopen(key, url, fate)

    def add_sitemaps(self, starts: Iterable[str]) -> None:
        """This also wakes each host, so that the sitemaps in its robots.txt are found."""
        urls = {f"{addresses.origin(url)}/sitemap.xml" for url in starts if url.startswith("http")}
        self.add({addresses.key(url): url for url in urls}, Lead(is_index=True, vouches=True))

    def _vouches(self, key: int | None) -> bool:
        query = "SELECT trust = ? OR origin LIKE 'file:%' FROM addresses JOIN hosts ON hosts.id = host WHERE key = ?"
        row = self._db.execute(query, (Trust.PRIVATE, key)).fetchone()
        return bool(row and row[0])

    def _reopen(self, key: int, url: str, fate: str, *, vouched: bool = False) -> None:
        self._db.execute("UPDATE addresses SET fate = NULL, detail = NULL, attempts = 0 WHERE key = ?", (key,))
        self._fates[fate] -= 1
        self._totals["queued"] += 1
        self._wake(addresses.origin(url), vouched=vouched)

    def revisit(self, url: str, redirects: int) -> None:
        """Queue again an address that redirected, because the site has set a cookie since."""
        key = addresses.key(url)
        query = "UPDATE addresses SET redirects = max(redirects + 1, ?) WHERE key = ? AND fate = 'redirect'"
        if self._db.execute(query, (redirects, key)).rowcount:
            self._reopen(key, url, Fate.REDIRECT.value)

    def take(self, host: Host) -> Address | None:
        """The host's next address. It must come back through `finish`, `put_back` or `put_off`."""
        if not host.buffer and host.has_more:
            query = f"SELECT {_ADDRESS} FROM addresses WHERE host = ? AND fate IS NULL ORDER BY rank, depth, id LIMIT ?"
            limit = (BUFFER if host.rules else 1) + len(host.taken)  # a host may never answer
            rows = self._db.execute(query, (host.id, limit)).fetchall()
            host.buffer.extend(Address(*row) for row in rows if row[0] not in host.taken)
            host.has_more = len(rows) == limit
        if not host.buffer:
            return None
        address = host.buffer.popleft()
        host.taken[address.key] = address
        return address

    def refresh(self, address: Address) -> None:
        """Catch up with better paths that were found while the address was in memory."""
        query = "SELECT depth, outside, stale FROM addresses WHERE key = ?"
        address.depth, address.outside, address.stale = self._db.execute(query, (address.key,)).fetchone()

    def put_back(self, host: Host, address: Address, *, first: bool = False) -> None:
        self.put_off(host, address)
        if first:
            host.buffer.appendleft(address)
        else:
            host.buffer.append(address)

    def put_off(self, host: Host, address: Address) -> None:
        """Return the address to its place in the queue on disk."""
        self._db.execute(
            "UPDATE addresses SET url = ?, redirects = ?, attempts = ?, rank = ? WHERE key = ?",
            (address.url, address.redirects, address.attempts, address.rank, address.key),
        )
        del host.taken[address.key]
        host.has_more = True
        host.changed.set()

    def finish(self, host: Host, address: Address, fate: Fate, detail: str = "") -> None:
        fate = self.earlier_fate(address) or fate
        query = "UPDATE addresses SET fate = ?, detail = iif(earlier_fate IS NULL, ?, detail) WHERE key = ?"
        self._db.execute(query, (fate.value, detail, address.key))
        self._fates[fate.value] += 1
        self._totals["queued"] -= 1
        del host.taken[address.key]
        host.changed.set()

    def activate(self, count: int, least_priority: float) -> list[Host]:
        """Up to `count` more hosts that have addresses queued and may be asked now, the most promising first."""
        self.has_new_hosts = False
        query = (
            "SELECT id FROM hosts WHERE waiting AND priority >= ? AND not_before <= ? ORDER BY priority DESC LIMIT ?"
        )
        rows = self._db.execute(query, (least_priority, time.time(), count + len(self.active))).fetchall()
        hosts = [self._load(number) for number in [row[0] for row in rows if row[0] not in self.active][:count]]
        self.active.update((host.id, host) for host in hosts)
        return hosts

    def _load(self, number: int) -> Host:
        host = self._dormant.pop(number, None)
        return host or Host(*self._db.execute(f"SELECT {_HOST} FROM hosts WHERE id = ?", (number,)).fetchone())

    def release(self, host: Host) -> None:
        self.save([host])
        is_waiting = "EXISTS (SELECT 1 FROM addresses WHERE host = ?1 AND fate IS NULL)"
        self._db.execute(f"UPDATE hosts SET waiting = {is_waiting} WHERE id = ?1", (host.id,))
        if host.rules and host.rules.size > DORMANT_RULES_BYTES:
            host.rules = None
        host.buffer.clear()
        host.has_more = True
        self._dormant[host.id] = self.active.pop(host.id)
        if len(self._dormant) > DORMANT_HOSTS:
            self._dormant.popitem(last=False)

    def save(self, hosts: Iterable[Host]) -> None:
        changing = _HOST.split(", ")[2:]
        query = f"UPDATE hosts SET {', '.join(f'{column} = ?' for column in changing)} WHERE id = ?"
        self._db.executemany(query, map(attrgetter(*changing, "id"), hosts))

    def give_hosts_another_chance(self) -> None:
        """A new run asks at once those that did not answer. Pauses that a host asked for still hold."""
        self._db.execute("UPDATE hosts SET not_before = 0, outages = 0 WHERE waiting AND outages")

    def next_ready(self) -> float | None:
        moment: float | None = self._db.execute("SELECT min(not_before) FROM hosts WHERE waiting").fetchone()[0]
        return moment

    def is_worth_waiting(self, since: float) -> bool:
        """With nothing else to do: whether some host will be ready soon, for a crawl that began at `since`."""
        now = time.time()
        moments = (now + max(LEAST_PATIENCE, PATIENCE * (now - since)), now + PATIENCE_WITH_START)
        query = "SELECT 1 FROM hosts WHERE waiting AND not_before <= iif(is_start AND NOT outages, max(?1, ?2), ?1)"
        return self._db.execute(query, moments).fetchone() is not None
