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
from rpavouk.crawl.rules import MAX_RULES_BYTES, RULES_LIFETIME, Rules
from rpavouk.document import Fate
from rpavouk.runner.run import Run

MAX_RULES_REDIRECTS = 5
_QUICK_TO_PARSE = 10_000  # bytes


class Arrival:
    """It has slots of its own: dead hosts die here, and must not use up the connections of the living."""

    def __init__(self, run: Run, options: CrawlOptions, network: Network, politeness: Politeness, since: float) -> None:
        self._run, self._options, self._network, self._politeness = run, options, network, politeness
        self._slots = Slots(2 * options.connections)
        self._since = since  # rules from before this crawl began are read again

    @staticmethod
    def is_needed(host: Host) -> bool:
        return host.rules is None or time.time() - host.rules.fetched > RULES_LIFETIME

    async def prepare(self, host: Host) -> Failure | None:
        """Set `host.rules` unless the host must wait. A returned failure is final for the address at hand."""
        if host.is_local:
            host.rules = Rules(b"", b"", time.time(), None)
            return None
        began = time.monotonic()
        if failure := await self._network.locate(host):
            if failure.blame == Blame.NONE:
                return failure
            health.note_failure(host, failure, began)
            return None
        await self._run.turn()
        query = "SELECT robots, tdmrep, fetched FROM rules WHERE host = ? AND fetched > ?"
        row = self._run.store.db.execute(query, (host.id, max(self._since, time.time() - RULES_LIFETIME))).fetchone()
        if row:
            host.rules = await self._parse(*row)
        else:
            await self._fetch_rules(host)
        return None

    async def _fetch_rules(self, host: Host) -> None:
        answer, began = await self._get(host, "/robots.txt")
        if isinstance(answer, Failure) and answer.blame != Blame.NONE:  # RFC 9309: unreachable forbids everything
            detail = f"robots.txt: {answer.detail}" if answer.status else answer.detail
            health.note_failure(host, answer._replace(detail=detail), began)
        elif answer is not None:
            robots, tdmrep = _data(answer), b""
            host.rules = await self._parse(robots, tdmrep, time.time())
            self._politeness.rest(host)
            health.note_success(host)
            if host.origin.startswith("http") and host.rules.allows(f"{host.origin}/.well-known/tdmrep.json"):
                tdmrep = _data((await self._get(host, "/.well-known/tdmrep.json", must=True))[0])
            if tdmrep.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"[", b"{")):
                host.rules = await self._parse(robots, tdmrep, time.time())
            else:
                tdmrep = b""  # many sites answer any address with a page
            await self._run.turn()
            self._run.store.db.execute(
                "INSERT OR REPLACE INTO rules VALUES (?, ?, ?, ?)", (host.id, time.time(), robots, tdmrep)
            )

    async def _get(self, host: Host, path: str, *, must: bool = False) -> tuple[Answer | None, float]:
        """The answer, or None if it is not the host's turn, and when the request began."""
        url: str | None = host.origin + path
        for hop in range(MAX_RULES_REDIRECTS + 1):
            if not url or url.startswith("file:"):
                break
            if not await self._politeness.enter(host, self._slots, 0, must=must or hop > 0):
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
