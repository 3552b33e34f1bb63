"""Keeps the crawl going: a task for each active host, which starts a task for each of its addresses."""

import asyncio
import contextlib
import math
import time

from rpavouk.crawl import health
from rpavouk.crawl.answers import Blame, Body, Failure, Listing, Redirect
from rpavouk.crawl.arrival import Arrival
from rpavouk.crawl.frontier import Frontier
from rpavouk.crawl.harvest import Harvest, Verdict, harvest
from rpavouk.crawl.hosts import Address, Host
from rpavouk.crawl.network import Network
from rpavouk.crawl.options import CrawlOptions
from rpavouk.crawl.outcomes import Outcomes
from rpavouk.crawl.politeness import LONGEST_WAIT, Politeness, Slots
from rpavouk.crawl.sitemaps import MAX_SITEMAP_BYTES
from rpavouk.crawl.sockets import host_capacity
from rpavouk.crawl.steering import DOUBTFUL_YIELD, Steering
from rpavouk.document import MAX_DOCUMENT_BYTES, Fate, RawDocument, Skipped
from rpavouk.runner.run import Run
from rpavouk.runner.workers import WorkerDied

SPARE_HOSTS = 32  # doubtful hosts get requests only while fewer hosts than this are active
TURN = 100  # requests, after which a host makes room if others are waiting
UNDER_WAY_PER_HOST, UNDER_WAY_IF_UNPROVEN = 48, 2
LOOKING_SHARE = 0.05  # of the time, for finding hosts that are ready; passing 200,000 that rest takes 20 ms
MAX_BACKLOG_BYTES = 32 * 2**20
MAX_ATTEMPTS, MAX_ATTEMPTS_IF_TOLD_TO_WAIT = 3, 6


class Scheduler:
    def __init__(
        self,
        run: Run,
        frontier: Frontier,
        network: Network,
        options: CrawlOptions,
        steering: Steering | None,
        since: float,
    ) -> None:
        self._run, self._frontier, self._network = run, frontier, network
        self._options, self._steering = options, steering
        self._politeness = Politeness(options)
        self._arrival = Arrival(run, options, network, self._politeness, since)
        self._outcomes = Outcomes(run.store, frontier, options, steering)
        self._slots = Slots(options.connections)
        self._capacity = host_capacity(options)
        self._host_left = asyncio.Event()
        self._since, self._closing_time = since, math.inf

    async def crawl(self, for_seconds: float | None = None) -> None:
        """Go on while a host is ready or worth waiting for. A cluster's round ends on time, and waits for none."""
        frontier, next_look, next_sweep, earliest_look = self._frontier, 0.0, 0.0, 0.0
        self._closing_time = math.inf if for_seconds is None else time.monotonic() + for_seconds
        try:
            async with asyncio.TaskGroup() as self._tasks:
                while True:
                    await self._run.turn()
                    now = time.monotonic()
                    is_due = now >= earliest_look and (frontier.has_new_hosts or now > next_look)
                    if now < self._closing_time and (is_due or not frontier.active):
                        began = time.thread_time()
                        self._admit()
                        next_look, earliest_look = now + 0.25, now + (time.thread_time() - began) / LOOKING_SHARE
                    if not frontier.active and (for_seconds is not None or not frontier.is_worth_waiting(self._since)):
                        return
                    if now > next_sweep:
                        self._politeness.forget_idle()
                        next_sweep = now + 10
                    self._host_left.clear()
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(self._host_left.wait(), 0.05 if frontier.active else 0.25)
        except ExceptionGroup as group:
            raise group.exceptions[0] from None

    def _admit(self) -> None:
        limits = (
            [(self._capacity, DOUBTFUL_YIELD), (SPARE_HOSTS, -math.inf)]
            if self._steering
            else [(self._capacity, -math.inf)]
        )
        for capacity, least_priority in limits:
            if (room := capacity - len(self._frontier.active)) > 0:
                for host in self._frontier.activate(room, least_priority):
                    self._tasks.create_task(self._serve(host))

    async def _serve(self, host: Host) -> None:
        started = 0
        while not self._should_leave(host, started):
            await self._run.turn()
            host.changed.clear()
            if address := (self._frontier.take(host) if self._has_room(host) else None):
                started += await self._start(host, address)
            elif host.taken:
                await host.changed.wait()
            else:
                break
        while host.taken:
            host.changed.clear()
            await host.changed.wait()
        await self._run.turn()
        self._frontier.release(host)
        if not self._frontier.active:
            self._host_left.set()

    def _should_leave(self, host: Host, started: int) -> bool:
        crowd = len(self._frontier.active)
        if self._steering and started and host.priority < DOUBTFUL_YIELD and crowd > SPARE_HOSTS:
            return True
        must_wait = host.not_before - time.time() > LONGEST_WAIT - 1 and not health.is_given_up(host)
        return must_wait or time.monotonic() > self._closing_time or (started >= TURN and crowd >= self._capacity)

    def _has_room(self, host: Host) -> bool:
        unproven = self._steering and not host.useful
        return len(host.taken) < (UNDER_WAY_IF_UNPROVEN if unproven else UNDER_WAY_PER_HOST)

    async def _start(self, host: Host, address: Address) -> bool:
        """Start fetching the address, or settle it or put it back without a request."""
        frontier = self._frontier
        if self._settle(host, address):
            await asyncio.sleep(0)  # a long queue of refusals must not stall the loop
            return False
        if self._arrival.is_needed(host):
            failure = await self._arrival.prepare(host)
            await self._run.turn()
            if failure:
                frontier.finish(host, address, failure.fate, failure.detail)
                await asyncio.sleep(0)
                return False
            frontier.put_back(host, address, first=True)
            if self._arrival.is_needed(host):
                await asyncio.sleep(wait if (wait := host.not_before - time.time()) < LONGEST_WAIT - 1 else 0)
            elif self._options.sitemaps:
                self._outcomes.sitemaps(host, address.depth)
            return False
        # With a depth limit, a page that is still under way may yet show a shorter path to this one.
        while self._options.max_depth is not None and any(a.depth < address.depth - 1 for a in host.taken.values()):
            host.changed.clear()
            await host.changed.wait()
        while self._run.workers.backlog_bytes > MAX_BACKLOG_BYTES:
            await asyncio.sleep(0.02)
        if not await self._politeness.enter(host, self._slots, host.priority if self._steering else 0):
            await self._run.turn()
            frontier.put_back(host, address, first=True)
            return False
        self._tasks.create_task(self._visit(host, address))
        return True

    def _settle(self, host: Host, address: Address) -> bool:
        """True if the address is not to be fetched now."""
        fate, detail = self._outcomes.refusal(host, address), ""
        if not fate and health.is_given_up(host):
            fate, detail = Fate.FETCH_FAILED, f"the host has not answered for a day: {host.problem}"
        elif not fate and host.rules and not self._arrival.is_needed(host) and not host.rules.allows(address.url):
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
        answer = await self._network.fetch(host, address.url, limit, any_type=address.is_index)
        health.note_answer(host, answer, began, is_online=self._network.is_online)
        self._politeness.leave(host)
        result = await self._process(host, address, answer) if isinstance(answer, Body) else answer
        del answer  # the page need not wait in memory for a checkpoint to end
        self._slots.release()
        if isinstance(result, Failure):
            await self._fail(host, address, result)
            return
        await self._run.turn()
        if self._run.is_full():
            return  # the address stays queued on disk, and this task's host is about to be cancelled
        self._run.pages += 1
        if isinstance(result, Harvest):
            self._outcomes.page(host, address, result)
        elif isinstance(result, Redirect):
            self._outcomes.redirect(host, address, result)
        elif isinstance(result, Listing):
            self._outcomes.listing(host, address, result)

    async def _process(self, host: Host, address: Address, body: Body) -> Harvest:
        labels = host.rules.labels(address.url) if host.rules else ()
        raw = RawDocument(address.url, body.data, time.time(), body.headers, labels)
        try:
            return await self._run.workers.run(
                harvest, raw, address.is_index, self._options.sitemaps, self._options.warc
            )
        except WorkerDied as error:
            return Harvest(Skipped(Fate.PROCESSING_FAILED, str(error)), Verdict.THIN, {}, {})

    async def _fail(self, host: Host, address: Address, failure: Failure) -> None:
        address.attempts += failure.blame in (Blame.PAGE, Blame.BOTH)
        told_to_wait = failure.status == 429 or failure.retry_after is not None
        limit = MAX_ATTEMPTS_IF_TOLD_TO_WAIT if told_to_wait else MAX_ATTEMPTS
        is_final = failure.blame == Blame.NONE or address.attempts >= limit
        if not is_final and failure.blame == Blame.PAGE:
            await asyncio.sleep(health.FIRST_PAUSE * 2**address.attempts)
        await self._run.turn()
        if is_final:
            self._run.pages += 1
            self._frontier.finish(host, address, failure.fate, failure.detail)
        else:
            if host.outages:  # after the pause another address is tried, since this one may be broken for good
                address.rank = max(address.rank, 1) + 1
            self._frontier.put_back(host, address)
