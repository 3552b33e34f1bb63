"""What is done before a host's first page: finding it, and reading its robots.txt and tdmrep.json."""

import asyncio
import time

from rpavouk.crawl.client import Client
from rpavouk.crawl.hosts import Host
from rpavouk.crawl.politeness import backoff
from rpavouk.crawl.politeness.delays import Politeness, Slots
from rpavouk.crawl.robots import MAX_ROBOTS_BYTES, ROBOTS_LIFETIME, RobotsPolicy
from rpavouk.document import Fate
from rpavouk.fetch.links import resolve
from rpavouk.fetch.protocol import Body, Failure, Redirect, Response, RetryPolicy
from rpavouk.runner.gate import StoreGate
from rpavouk.settings import CrawlOptions
from rpavouk.store.tables.hosts import RobotsFiles

MAX_ROBOTS_REDIRECTS = 5
_TDMREP = "/.well-known/tdmrep.json"
_QUICK_TO_PARSE = 10_000  # bytes


class RobotsLoader:
    """It has slots of its own: dead hosts die here, and must not use up the connections of the living."""

    def __init__(
        self, store: StoreGate, options: CrawlOptions, client: Client, politeness: Politeness, since: float
    ) -> None:
        self._store, self._options, self._client, self._politeness = store, options, client, politeness
        self._slots = Slots(2 * options.connections)
        self._since = since  # files from before this crawl began are fetched again

    @staticmethod
    def is_needed(host: Host) -> bool:
        return host.robots is None or not host.robots.is_whole or time.time() - host.robots.fetch_time > ROBOTS_LIFETIME

    async def load(self, host: Host) -> Failure | None:
        """Set `host.robots` unless the host must wait. A returned failure is final for the address at hand."""
        if host.is_local:
            host.robots = RobotsPolicy(RobotsFiles(time.time(), b"", b""), None)
            return None
        began = time.monotonic()
        if failure := await self._client.locate(host):
            if failure.retry == RetryPolicy.NONE:
                return failure
            backoff.note_failure(host, failure, began, is_online=self._client.is_online)
            return None
        async with self._store as store:
            files = store.hosts.robots_files(host.id, max(self._since, time.time() - ROBOTS_LIFETIME))
        if files:
            host.robots = await self._parse(files)
        elif (robots := await self._fetch_robots(host)) is not None:
            host.robots = await self._parse(files := RobotsFiles(time.time(), robots, None))
            self._politeness.rest(host)
        else:
            return None
        if files.tdmrep is None:
            files = files._replace(tdmrep=await self._fetch_tdmrep(host, host.robots))
            host.robots.add_tdmrep(files.tdmrep)
            async with self._store as store:
                store.hosts.save_robots_files(host.id, files)
        return None

    async def _fetch_robots(self, host: Host) -> bytes | None:
        response, began = await self._get(host, "/robots.txt")
        if response is None:
            return None
        if (
            isinstance(response, Failure) and response.retry != RetryPolicy.NONE
        ):  # RFC 9309: unreachable forbids everything
            detail = f"robots.txt: {response.detail}" if response.status else response.detail
            backoff.note_failure(host, response._replace(detail=detail), began, is_online=self._client.is_online)
            return None
        backoff.note_success(host)
        return _data(response)

    async def _fetch_tdmrep(self, host: Host, robots: RobotsPolicy) -> bytes | None:
        if not host.origin.startswith("http") or not robots.allows(host.origin + _TDMREP):
            return b""
        if (response := (await self._get(host, _TDMREP))[0]) is None:
            return None
        is_json = _data(response).lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"[", b"{"))
        return _data(response) if is_json else b""  # many sites answer any address with a page

    async def _get(self, host: Host, path: str) -> tuple[Response | None, float]:
        """The response, or None if it is not the host's turn, and when the request began."""
        url: str | None = host.origin + path
        for hop in range(MAX_ROBOTS_REDIRECTS + 1):
            if not url or url.startswith("file:") or self._options.blocked.blocks(url):
                break
            if hop:
                self._politeness.shorten_rest(host)
            # Hosts that have begun go first, or no page would be fetched until all had read robots.txt.
            if not await self._politeness.enter(host, self._slots, host.robots is not None, must=hop > 0):
                return None, 0.0
            began = time.monotonic()
            try:
                response = await self._client.fetch(host, url, MAX_ROBOTS_BYTES, any_type=True, cut=True)
            finally:
                self._politeness.leave(host)
                self._slots.release()
            if not isinstance(response, Redirect):
                return response, began
            url = resolve(url, response.location)
        return Failure(Fate.BAD_REDIRECT, ""), 0.0  # counts as a missing file

    async def _parse(self, files: RobotsFiles) -> RobotsPolicy:
        if len(files.robots) < _QUICK_TO_PARSE:
            return RobotsPolicy(files, self._options.user_agent)
        return await asyncio.to_thread(RobotsPolicy, files, self._options.user_agent)


def _data(response: Response | None) -> bytes:
    return response.data if isinstance(response, Body) else b""
