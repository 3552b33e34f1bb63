"""Keeps the crawl going: a task for each active host, which starts a task for each of its addresses."""

import asyncio
import contextlib
import math
import time

from rpavouk.crawl.client import Client
from rpavouk.crawl.frontier.queue import Frontier
from rpavouk.crawl.frontier.steering import DOUBTFUL_YIELD, Steering
from rpavouk.crawl.hosts import Host
from rpavouk.crawl.outcomes import Outcomes
from rpavouk.crawl.page_task import PageResult, Verdict, process_page
from rpavouk.crawl.politeness import backoff
from rpavouk.crawl.politeness.delays import LONGEST_WAIT, Politeness, Slots
from rpavouk.crawl.politeness.robots_loader import RobotsLoader
from rpavouk.crawl.robots import robot_name
from rpavouk.document import MAX_DOCUMENT_BYTES, Fate, RawDocument
from rpavouk.fetch.protocol import Body, Failure, Listing, Redirect, RetryPolicy
from rpavouk.fetch.sockets import host_capacity
from rpavouk.readers.feed import MAX_SITEMAP_BYTES
from rpavouk.runner import held
from rpavouk.runner.run import Run
from rpavouk.runner.worker import TaskFailed
from rpavouk.settings import CrawlOptions
from rpavouk.store.tables.queue import Address
from rpavouk.store.writer import Store

SPARE_HOSTS = 32  # doubtful hosts get requests only while fewer hosts than this are active
TURN = 100  # requests, after which a host makes room if others are waiting
UNDER_WAY_PER_HOST, UNDER_WAY_IF_UNPROVEN = 48, 2
LOOKING_SHARE = 0.05  # of the time, for finding hosts that are ready; passing 200,000 that rest takes 20 ms
MAX_BACKLOG_BYTES = 32 * 2**20
MAX_ATTEMPTS, MAX_ATTEMPTS_IF_TOLD_TO_WAIT = 3, 6
LOOK_SECONDS, SWEEP_SECONDS = 0.25, 10.0  # between searches for ready hosts, and for idle ones to forget
BUSY_TICK_SECONDS = 0.05
RELEASE_SECONDS = 1.0  # between looks at the pages that are held


class Scheduler:
    def __init__(
        self, run: Run, store: Store, frontier: Frontier, client: Client, options: CrawlOptions, since: float
    ) -> None:
        self._run, self._frontier, self._hosts = run, frontier, frontier.hosts
        self._client, self._options = client, options
        is_steered = options.steering and store.recipe.languages
        self._steering = Steering(store.sections, options.tunnel) if is_steered else None
        self._politeness = Politeness(options)
        self._robots = RobotsLoader(run.store, options, client, self._politeness, since)
        self._outcomes = Outcomes(store, frontier, options, self._steering)
        self._robot_name = robot_name(options.user_agent)
        self._slots = Slots(options.connections)
        self._capacity = host_capacity(options)
        self._host_left = asyncio.Event()
        self._since, self._closing_time = since, math.inf
        self._next_look = self._earliest_look = 0.0

    async def crawl(self, for_seconds: float | None = None) -> None:
        """Go on while a host is ready or worth waiting for. A cluster's round ends on time, and waits for none."""
        hosts, next_sweep, next_release, released = self._hosts, 0.0, 0.0, 0
        self._closing_time = math.inf if for_seconds is None else time.monotonic() + for_seconds
        try:
            async with asyncio.TaskGroup() as self._tasks:
                while True:
                    async with self._run.store:
                        self._look_for_hosts()
                        if not hosts.active and (for_seconds is not None or not hosts.is_worth_waiting(self._since)):
                            break
                    if time.monotonic() > next_release:
                        released = await held.release_some(self._run, self._options.blocked, released)
                        next_release = time.monotonic() + RELEASE_SECONDS
                    if time.monotonic() > next_sweep:
                        self._politeness.forget_idle()
                        next_sweep = time.monotonic() + SWEEP_SECONDS
                    self._host_left.clear()
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(
                            self._host_left.wait(), BUSY_TICK_SECONDS if hosts.active else LOOK_SECONDS
                        )
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        await held.release_all(self._run, self._options.blocked)

    def _look_for_hosts(self) -> None:
        now = time.monotonic()
        is_due = now >= self._earliest_look and (self._hosts.has_new_hosts or now > self._next_look)
        if now < self._closing_time and (is_due or not self._hosts.active):
            began = time.thread_time()
            self._admit()
            self._next_look = now + LOOK_SECONDS
            self._earliest_look = now + (time.thread_time() - began) / LOOKING_SHARE

    def _admit(self) -> None:
        limits = (
            [(self._capacity, DOUBTFUL_YIELD), (SPARE_HOSTS, -math.inf)]
            if self._steering
            else [(self._capacity, -math.inf)]
        )
        for capacity, least_priority in limits:
            if (room := capacity - len(self._hosts.active)) > 0:
                for host in self._hosts.activate(room, least_priority):
                    self._tasks.create_task(self._serve(host))

    async def _serve(self, host: Host) -> None:
        started = 0
        while not self._should_leave(host, started):
            async with self._run.store:
                host.changed.clear()
                address = self._frontier.take(host) if self._has_room(host) else None
                is_settled = address is not None and self._settle(host, address)
            if is_settled:
                await asyncio.sleep(0)  # a long queue of refusals must not stall the loop
            elif address and self._robots.is_needed(host):
                await self._load_robots(host, address)
            elif address:
                started += await self._start(host, address)
            elif host.taken:
                await host.changed.wait()
            else:
                break
        while host.taken:
            host.changed.clear()
            await host.changed.wait()
        async with self._run.store:
            self._hosts.release(host)
        if not self._hosts.active:
            self._host_left.set()

    def _should_leave(self, host: Host, started: int) -> bool:
        crowd = len(self._hosts.active)
        if self._steering and started and host.priority < DOUBTFUL_YIELD and crowd > SPARE_HOSTS:
            return True
        must_wait = host.not_before - time.time() > LONGEST_WAIT - 1 and not backoff.is_given_up(host)
        return must_wait or time.monotonic() > self._closing_time or (started >= TURN and crowd >= self._capacity)

    def _has_room(self, host: Host) -> bool:
        unproven = self._steering and not host.useful
        return len(host.taken) < (UNDER_WAY_IF_UNPROVEN if unproven else UNDER_WAY_PER_HOST)

    async def _load_robots(self, host: Host, address: Address) -> None:
        """The address goes back into the queue, unless its host turns out to be one that is never asked."""
        failure = await self._robots.load(host)
        async with self._run.store:
            if failure:
                self._frontier.finish(host, address, failure.fate, failure.detail)
            else:
                self._frontier.put_back(host, address, first=True)
            if (is_loaded := not failure and not self._robots.is_needed(host)) and self._options.sitemaps:
                self._outcomes.sitemaps(host, address.depth)
        if not is_loaded:
            wait = 0 if failure else host.not_before - time.time()
            await asyncio.sleep(wait if wait < LONGEST_WAIT - 1 else 0)

    async def _start(self, host: Host, address: Address) -> bool:
        """Start fetching the address in the host's turn. False if that is far off, and the address was put back."""
        # With a depth limit, a page that is still under way may yet show a shorter path to this one.
        while self._options.max_depth is not None and any(a.depth < address.depth - 1 for a in host.taken.values()):
            host.changed.clear()
            await host.changed.wait()
        while self._run.workers.backlog_bytes > MAX_BACKLOG_BYTES:
            await asyncio.sleep(0.02)
        if not await self._politeness.enter(host, self._slots, host.priority if self._steering else 0):
            async with self._run.store:
                self._frontier.put_back(host, address, first=True)
            return False
        self._tasks.create_task(self._visit(host, address))
        return True

    def _settle(self, host: Host, address: Address) -> bool:
        """Finish or put off an address that is not to be fetched now. False if it is."""
        fate, detail = self._outcomes.refusal(host, address), ""
        if not fate and backoff.is_given_up(host):
            fate, detail = Fate.FETCH_FAILED, f"the host has not answered for a day: {host.problem}"
        elif not fate and host.robots and not self._robots.is_needed(host) and not host.robots.allows(address.url):
            fate = Fate.ROBOTS
        elif not fate and self._steering and address.depth:
            if (rank := self._steering.rank(host, address.url)) is None:
                fate = Fate.BARREN
            elif rank > address.rank:
                address.rank = rank
                self._frontier.put_off(host, address)
                return True
        if fate:
            self._frontier.finish(host, address, fate, detail)
        return fate is not None

    async def _visit(self, host: Host, address: Address) -> None:
        began = time.monotonic()
        limit = MAX_SITEMAP_BYTES if address.is_index else MAX_DOCUMENT_BYTES
        response = await self._client.fetch(host, address.url, limit, any_type=address.is_index)
        backoff.note_response(host, response, began, is_online=self._client.is_online)
        self._politeness.leave(host)
        result = await self._process(host, address, response) if isinstance(response, Body) else response
        del response  # the page need not wait in memory for a checkpoint to end
        self._slots.release()
        if isinstance(result, Failure):
            await self._fail(host, address, result)
            return
        async with self._run.store:
            if self._run.must_stop():
                return  # the address stays queued on disk, and this task's host is about to be cancelled
            self._run.pages += 1
            if isinstance(result, PageResult):
                self._run.failures.count(address.url, result.result)
                self._outcomes.page(host, address, result)
            elif isinstance(result, Redirect):
                self._outcomes.redirect(host, address, result)
            elif isinstance(result, Listing):
                self._outcomes.listing(host, address, result)

    async def _process(self, host: Host, address: Address, body: Body) -> PageResult:
        labels = host.robots.labels(address.url) if host.robots else ()
        raw = RawDocument(address.url, body.data, time.time(), body.headers, labels, self._robot_name)
        options = self._options
        try:
            return await self._run.workers.run(process_page, raw, address.is_index, options.sitemaps, options.warc)
        except TaskFailed as failure:
            return PageResult(failure.reason, Verdict.THIN, {}, {})

    async def _fail(self, host: Host, address: Address, failure: Failure) -> None:
        address.attempts += failure.retry in (RetryPolicy.PAGE, RetryPolicy.BOTH)
        told_to_wait = failure.status == 429 or failure.retry_after is not None
        limit = MAX_ATTEMPTS_IF_TOLD_TO_WAIT if told_to_wait else MAX_ATTEMPTS
        is_final = failure.retry == RetryPolicy.NONE or address.attempts >= limit
        if not is_final and failure.retry == RetryPolicy.PAGE:
            await asyncio.sleep(backoff.FIRST_PAUSE * 2**address.attempts)
        async with self._run.store:
            if is_final:
                self._run.pages += 1
                self._frontier.finish(host, address, failure.fate, failure.detail, http_status=failure.status)
                return
            if host.outages:  # after the pause another address is tried, since this one may be broken for good
                address.rank = max(address.rank, 1) + 1
            self._frontier.put_back(host, address)
