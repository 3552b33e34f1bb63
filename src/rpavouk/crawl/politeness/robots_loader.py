"""What is done before a host's first page: finding it, and reading its robots.txt and tdmrep.json."""

import asyncio
import time

from rpavouk.crawl.client import Client
from rpavouk.crawl.hosts import Host
from rpavouk.crawl.politeness import backoff
from rpavouk.crawl.politeness.delays import Politeness
from rpavouk.crawl.politeness.rule_files import UNREACHED, RuleFiles
from rpavouk.crawl.robots import ROBOTS_LIFETIME, RobotsPolicy
from rpavouk.fetch.protocol import Body, Failure, Response, RetryPolicy
from rpavouk.runner.run import Run
from rpavouk.settings import CrawlOptions
from rpavouk.store.tables.hosts import RobotsFiles

TDMREP_TRIES, FIRST_TDMREP_PAUSE = 4, 1.0
HEAD_START = 4  # requests: tdmrep.json, and a first page behind two redirects
_TDMREP = "/.well-known/tdmrep.json"
_QUICK_TO_PARSE = 10_000  # bytes


class RobotsLoader:
    def __init__(self, run: Run, options: CrawlOptions, client: Client, politeness: Politeness, since: float) -> None:
        self._run, self._options, self._client, self._politeness = run, options, client, politeness
        self._files = RuleFiles(options, client, politeness)
        self._since = since  # files from before this crawl began are fetched again

    @staticmethod
    def has_robots(host: Host) -> bool:
        return host.robots is not None and time.time() - host.robots.fetch_time <= ROBOTS_LIFETIME

    def is_needed(self, host: Host) -> bool:
        return not (host.robots and host.robots.is_whole and self.has_robots(host))

    async def load(self, host: Host) -> Failure | None:
        """Read the next file that `host.robots` lacks, unless the host must wait.

        A returned failure is final for the address at hand. tdmrep.json is left until a page is allowed.
        """
        if host.is_local:
            host.robots = RobotsPolicy(RobotsFiles(time.time(), b"", b""), None)
        elif host.robots and self.has_robots(host):
            await self._load_tdmrep(host, host.robots)
        else:
            return await self._load_robots(host)
        return None

    async def try_origin(self, host: Host, origin: str) -> Response | None:
        """The first answer for robots.txt at another origin of the host's name. None if its turn is far off."""
        return await self._client.locate(host) or await self._files.get_one(host, f"{origin}/robots.txt")

    async def _load_robots(self, host: Host) -> Failure | None:
        began = time.monotonic()
        if failure := await self._client.locate(host):
            if failure.retry == RetryPolicy.NONE:
                return failure
            backoff.note_failure(host, failure, began, is_online=self._client.is_online)
            return None
        async with self._run.store as store:
            files = store.hosts.robots_files(host.id)
        if files and files.fetch_time > max(self._since, time.time() - ROBOTS_LIFETIME):
            host.robots = await self._parse(files)
        elif (robots := await self._fetch_robots(host)) is not None:
            files = RobotsFiles(time.time(), robots, files.tdmrep if files else b"", is_whole=False)
            host.robots, host.head_start = await self._parse(files), HEAD_START
            self._politeness.rest(host)
            async with self._run.store as store:
                store.hosts.save_robots_files(host.id, files)
        return None

    async def _fetch_robots(self, host: Host) -> bytes | None:
        if (response := await self._files.get(host, "/robots.txt")) is None:
            return None
        if isinstance(response, Failure) and response.retry != RetryPolicy.NONE:
            # RFC 9309: a file that cannot be reached forbids everything.
            failure = response._replace(detail=f"robots.txt: {response.detail}") if response.status else response
            backoff.note_failure(host, failure, time.monotonic(), is_online=self._client.is_online)
            return None
        backoff.note_success(host)
        return _data(response)

    async def _load_tdmrep(self, host: Host, robots: RobotsPolicy) -> None:
        """The file is addressed to miners, so it is read whatever robots.txt says. Failing that, an old copy holds."""
        tdmrep: bytes | None = b""
        if host.origin.startswith("http"):
            if (response := await self._files.get(host, _TDMREP)) is None:
                return
            if isinstance(response, Failure) and response.retry != RetryPolicy.NONE:
                if not self._has_failed_for_good(host, response):
                    return
                tdmrep = None
            elif _data(response).lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith((b"[", b"{")):
                tdmrep = _data(response)  # many sites answer any address with a page
        host.tdmrep_failures = 0
        backoff.note_success(host)
        async with self._run.store as store:
            robots.add_tdmrep(store.hosts.save_tdmrep(host.id, tdmrep))
            store.counts.totals["unread tdmrep"] += tdmrep is None

    def _has_failed_for_good(self, host: Host, failure: Failure) -> bool:
        failure = failure._replace(detail=f"tdmrep.json: {failure.detail}")
        if failure.retry in UNREACHED:
            backoff.note_failure(host, failure, time.monotonic(), is_online=self._client.is_online)
            return False
        host.tdmrep_failures += 1
        if host.tdmrep_failures < TDMREP_TRIES:
            backoff.pause(host, failure, FIRST_TDMREP_PAUSE * 2 ** (host.tdmrep_failures - 1))
            return False
        self._run.log.note(f"Going on with {host.origin} after {TDMREP_TRIES} tries of {failure.detail}")
        return True

    async def _parse(self, files: RobotsFiles) -> RobotsPolicy:
        if len(files.robots) < _QUICK_TO_PARSE:
            return RobotsPolicy(files, self._options.user_agent)
        return await asyncio.to_thread(RobotsPolicy, files, self._options.user_agent)


def _data(response: Response) -> bytes:
    return response.data if isinstance(response, Body) else b""
