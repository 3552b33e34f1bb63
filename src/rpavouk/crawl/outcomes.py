"""Turning the answer for an address into changes of the store and the frontier. Nothing here waits."""

import re

from rpavouk import addresses
from rpavouk.corpus.store import Store
from rpavouk.crawl import traps
from rpavouk.crawl.answers import Listing, Redirect
from rpavouk.crawl.frontier import Frontier
from rpavouk.crawl.harvest import Harvest, Verdict, resolve_all
from rpavouk.crawl.hosts import Address, Host, Lead
from rpavouk.crawl.options import CrawlOptions
from rpavouk.crawl.steering import Steering
from rpavouk.document import Fate

MAX_REDIRECTS = 10
MAX_THIN_PAGES = 3  # in a row; a frameset inside a frameset behind a splash page
MAX_SITEMAP_NESTING = 5
_INDEX_NAME = re.compile("sitemap|feed|rss|atom|xml", re.I)


class Outcomes:
    def __init__(self, store: Store, frontier: Frontier, options: CrawlOptions, steering: Steering | None) -> None:
        self._store, self._frontier, self._options, self._steering = store, frontier, options, steering
        self._traps = traps.Traps(store.db)
        self._warc_header = b""
        if options.warc:
            from rpavouk.archive.writing import info_record

            self._warc_header = info_record(options.agent)

    def refusal(self, host: Host, address: Address) -> Fate | None:
        """Why an address that was queued should not be fetched after all."""
        if address.stale or address.outside:
            self._frontier.refresh(address)
        if fate := self._frontier.refusal(address.url, address):
            return fate
        if self._is_at_limit(host):
            return Fate.HOST_LIMIT
        return Fate.TRAP if address.stale and self._traps.is_exhausted(address.url) else None

    def _is_at_limit(self, host: Host) -> bool:
        return self._options.max_pages_per_host is not None and host.stored >= self._options.max_pages_per_host

    def page(self, host: Host, address: Address, harvest: Harvest) -> None:
        frontier = self._frontier
        if self._is_at_limit(host):
            frontier.finish(host, address, Fate.HOST_LIMIT)
            return
        if address.outside or self._options.max_depth is not None:
            frontier.refresh(address)
        if frontier.earlier_fate(address):
            frontier.finish(host, address, Fate.DUPLICATE)
            frontier.add(
                harvest.links, Lead(address.key, 1, *_distance(address, harvest.verdict), vouches=host.vouches)
            )
            return
        fate, detail, wanted_tokens = self._store.add(harvest.result, address.key)
        if harvest.record:
            self._store.archive(harvest.record, self._warc_header)
        host.stored += fate in (Fate.STORED, Fate.UNKNOWN_LANGUAGE)
        if harvest.verdict != Verdict.THIN:
            host.judged += 1
            host.useful += wanted_tokens > 0
            if self._steering:
                self._steering.learn(host, address.url, useful=wanted_tokens > 0)
            else:
                host.priority = -host.judged  # hosts take turns
        frontier.finish(host, address, fate, f"{detail}; nofollow".removeprefix("; ") if harvest.nofollow else detail)
        if fate == Fate.INDEX:
            self._index(host, address, harvest)
            return
        stale = self._traps.judge(address.url, harvest.sketch, address.stale) if harvest.sketch else 0
        if fate == Fate.DUPLICATE and not _may_link_elsewhere(address.url, detail):
            return
        lead = Lead(address.key, address.depth + 1, *_distance(address, harvest.verdict), stale, vouches=host.vouches)
        if frontier.add(harvest.links, lead) and stale:
            self._traps.note_growth(address.url)
        if harvest.indexes and lead.outside <= self._options.tunnel:
            frontier.add(harvest.indexes, Lead(address.key, address.depth, is_index=True, vouches=host.vouches))

    def _index(self, host: Host, address: Address, harvest: Harvest) -> None:
        lead = Lead(address.key, address.depth + 1, address.outside, vouches=host.vouches)
        self._frontier.add(harvest.links, lead)
        if address.thin < MAX_SITEMAP_NESTING:
            self._frontier.add(
                harvest.indexes, lead._replace(depth=address.depth, thin=address.thin + 1, is_index=True)
            )

    def listing(self, host: Host, address: Address, listing: Listing) -> None:
        self._frontier.finish(host, address, Fate.INDEX)
        lead = Lead(address.key, address.depth + 1, address.outside, vouches=host.vouches)
        self._frontier.add(resolve_all(address.url, listing.links), lead)

    def sitemaps(self, host: Host, depth: int) -> None:
        if host.rules and host.origin.startswith("http"):
            links = resolve_all(f"{host.origin}/", host.rules.sitemaps or ["/sitemap.xml"])
            self._frontier.add(links, Lead(depth=depth, is_index=True, vouches=host.vouches))

    def redirect(self, host: Host, address: Address, redirect: Redirect) -> None:
        """The target joins the queue like any link, so scope, rules, delays and the guard all apply to it."""
        frontier, target = self._frontier, addresses.resolve(address.url, redirect.location)
        if target is None or target.startswith("file:"):
            frontier.finish(host, address, Fate.BAD_REDIRECT, "to an invalid or local address")
        elif address.redirects >= MAX_REDIRECTS:
            frontier.finish(host, address, Fate.BAD_REDIRECT, f"more than {MAX_REDIRECTS} redirects")
        elif address.is_index and not _INDEX_NAME.search(target):  # many sites send any unknown path to a page
            frontier.finish(host, address, Fate.BAD_REDIRECT, "from a sitemap or feed to a page")
        elif (key := addresses.key(target)) == address.key:  # /a to /a/, or to itself with a cookie or session id
            address.url, address.redirects = target, address.redirects + 1
            frontier.put_back(host, address)
        else:
            frontier.refresh(address)
            frontier.finish(host, address, Fate.REDIRECT, target)
            path = (address.depth, address.outside, address.thin, address.stale, address.is_index)
            frontier.add({key: target}, Lead(address.key, *path, address.redirects + 1, host.vouches))
            if redirect.set_cookie or (address.redirects and host.cookies):
                frontier.revisit(target, address.redirects + 1)


def _distance(address: Address, verdict: Verdict) -> tuple[int, int]:
    """How many pages in a row, this one included, were outside the languages, and how many were too thin to judge."""
    if verdict == Verdict.WANTED or (verdict == Verdict.UNWANTED and address.is_start):
        return 0, 0
    if verdict == Verdict.THIN and address.thin < MAX_THIN_PAGES:
        return address.outside, address.thin + 1
    return address.outside + 1, address.thin if verdict == Verdict.THIN else 0


def _may_link_elsewhere(url: str, original: str) -> bool:
    """The pages of a gallery share their text and differ in their links; copies under a new session id do not."""
    return url.partition("?")[0] == original.partition("?")[0] and not traps.carries_token(url)
