"""What is done before a host's first page: finding it, and reading its rules."""

import asyncio
import time

from rpavouk import addresses
from rpavouk.crawl import health
from rpavouk.crawl.answers import Answer, Blame, Body, Failure, Redirect
from rpavouk.crawl.hosts import Host
from rpavouk.crawl.network import Network
from rpavouk.crawl.options import CrawlOptions
from rpavouk.crawl.politeness import Politeness, Slots
from rpavouk.crawl.rules import MAX_RULES_BYTES, RULES_LIFETIME, UNREAD, Rules
from rpavouk.document import Fate
from rpavouk.runner.run import Run

MAX_RULES_REDIRECTS = 5
_TDMREP = "/.well-known/tdmrep.json"
_QUICK_TO_PARSE = 10_000  # bytes


class Arrival:
    """It has slots of its own: dead hosts die here, and must not use up the connections of the living."""

    def __init__(self, run: Run, options: CrawlOptions, network: Network, politeness: Politeness, since: float) -> None:
        self._run, self._options, self._network, self._politeness = run, options, network, politeness
        self._slots = Slots(2 * options.connections)
        self._since = since  # rules from before this crawl began are read again

    @staticmethod
    def is_needed(host: Host) -> bool:
        return host.rules is None or not host.rules.is_whole or time.time() - host.rules.fetched > RULES_LIFETIME

    async def prepare(self, host: Host) -> Failure | None:
        """Set `host.rules` unless the host must wait. A returned failure is final for the address at hand."""
        if host.is_local:
            host.rules = Rules(b"", b"", time.time(), None)
            return None
        began = time.monotonic()
        if failure := await self._network.locate(host):
            if failure.blame == Blame.NONE:
                return failure
            health.note_failure(host, failure, began, is_online=self._network.is_online)
            return None
        await self._run.turn()
        query = "SELECT robots, tdmrep, fetched FROM rules WHERE host = ? AND fetched > ?"
        row = self._run.store.db.execute(query, (host.id, max(self._since, time.time() - RULES_LIFETIME))).fetchone()
        if row:
            robots, tdmrep, fetched = row
        elif (robots := await self._fetch_robots(host)) is not None:
            tdmrep, fetched = UNREAD, time.time()
        else:
            return None
        host.rules = await self._parse(robots, tdmrep, fetched)
        if not row:
            self._politeness.rest(host)
        if tdmrep == UNREAD:
            tdmrep = await self._fetch_tdmrep(host, host.rules)
            host.rules.add_tdmrep(tdmrep)
            await self._run.turn()
            self._run.store.db.execute(
                "INSERT OR REPLACE INTO rules VALUES (?, ?, ?, ?)", (host.id, fetched, robots, tdmrep)
            )
        return None

    async def _fetch_robots(self, host: Host) -> bytes | None:
        answer, began = await self._get(host, "/robots.txt")
        if answer is None:
            return None
        if isinstance(answer, Failure) and answer.blame != Blame.NONE:  # RFC 9309: unreachable forbids everything
            detail = f"robots.txt: {answer.detail}" if answer.status else answer.detail
            health.note_failure(host, answer._replace(detail=detail), began, is_online=self._network.is_online)
            return None
        health.note_success(host)
        return _data(answer)

    async def _fetch_tdmrep(self, host: Host, rules: Rules) -> bytes:
        if not host.origin.startswith("http") or not rules.allows(host.origin + _TDMREP):
            return b""
        if (answer := (await self._get(host, _TDMREP))[0]) is None:
            return UNREAD
        is_json = _data(answer).lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"[", b"{"))
        return _data(answer) if is_json else b""  # many sites answer any address with a page

    async def _get(self, host: Host, path: str) -> tuple[Answer | None, float]:
        """The answer, or None if it is not the host's turn, and when the request began."""
        url: str | None = host.origin + path
        for hop in range(MAX_RULES_REDIRECTS + 1):
            if not url or url.startswith("file:"):
                break
            if hop:
                self._politeness.shorten_rest(host)
            # Hosts that have begun go first, or no page would be fetched until all had read robots.txt.
            if not await self._politeness.enter(host, self._slots, host.rules is not None, must=hop > 0):
                return None, 0.0
            began = time.monotonic()
            try:
                answer = await self._network.fetch(host, url, MAX_RULES_BYTES, any_type=True, cut=True)
            finally:
                self._politeness.leave(host)
                self._slots.release()
            if not isinstance(answer, Redirect):
                return answer, began
            url = addresses.resolve(url, answer.location)
        return Failure(Fate.BAD_REDIRECT, ""), 0.0  # counts as a missing file

    async def _parse(self, robots: bytes, tdmrep: bytes, fetched: float) -> Rules:
        arguments = (robots, tdmrep, fetched, self._options.user_agent)
        return Rules(*arguments) if len(robots) < _QUICK_TO_PARSE else await asyncio.to_thread(Rules, *arguments)


def _data(answer: Answer | None) -> bytes:
    return answer.data if isinstance(answer, Body) else b""
