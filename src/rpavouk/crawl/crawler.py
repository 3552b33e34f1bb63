"""A whole crawl, from its start addresses to its closing notes."""

import contextlib
import dataclasses
import time
from collections.abc import Sequence

from rpavouk import addresses
from rpavouk.addresses import Start
from rpavouk.crawl import endings
from rpavouk.crawl.frontier import Frontier, Shard
from rpavouk.crawl.hosts import Lead
from rpavouk.crawl.options import CrawlOptions
from rpavouk.crawl.selection import Selection
from rpavouk.crawl.steering import Steering, expected_yield
from rpavouk.runner.job import Job, Listener, Summary
from rpavouk.runner.run import Run, open_run

# The options that decide which addresses are fetched.
_REACH = "scope tlds include exclude skip_extensions max_depth max_pages_per_host tunnel steering allow_private"


async def crawl(starts: Sequence[Start], job: Job, options: CrawlOptions, listener: Listener) -> Summary:
    async with open_run(job, listener, "crawl", describe(starts, options)) as run:
        run.workers.warm_up()
        frontier = open_frontier(run, starts, options, since := time.time())
        await crawl_in(run, frontier, starts, options, since)
        conclude(run, starts, options)
    return run.summary()


def describe(starts: Sequence[Start], options: CrawlOptions) -> dict[str, object]:
    """The options as a run's record keeps them. Raises InputError if they cannot be used."""
    Selection(options)
    return {"urls": [start.url for start in starts[:1000]], "start_pages": len(starts), **dataclasses.asdict(options)}


def open_frontier(
    run: Run, starts: Sequence[Start], options: CrawlOptions, since: float, shard: Shard | None = None
) -> Frontier:
    """`since` is when the command began; all of a cluster's rounds give the same."""
    store = run.store
    frontier = Frontier(store, options, expected_yield(0, 0), shard)
    run.before_checkpoint = lambda: frontier.save(frontier.active.values())
    if store.setting("since") == since:
        return frontier
    store.set("since", since)
    own = [start.url for start in starts if shard is None or shard.owner(start.url) == shard.number]
    frontier.add({addresses.key(url): url for url in own}, Lead(vouches=True))
    roots = store.db.execute("SELECT count(*) FROM starts").fetchone()[0] if options.scope != "any" else 0
    reach = repr([roots, *(getattr(options, name) for name in _REACH.split())])
    if store.setting("reach") not in (None, reach):
        frontier.reconsider()
    if options.sitemaps and store.setting("sitemaps") is False:
        frontier.add_sitemaps(own)
    store.set("reach", reach)
    store.set("sitemaps", options.sitemaps)
    if options.retry_failed:
        frontier.retry_failed()
    frontier.give_hosts_another_chance()
    return frontier


async def crawl_in(
    run: Run,
    frontier: Frontier,
    starts: Sequence[Start],
    options: CrawlOptions,
    since: float,
    for_seconds: float | None = None,
) -> None:
    # aiohttp takes 0.2 s to import, which the first worker can use to start.
    from rpavouk.crawl.network import Network
    from rpavouk.crawl.scheduler import Scheduler

    steering = Steering(run.store.db, options.tunnel) if options.steering and run.store.recipe.languages else None
    credentials = {addresses.origin(start.url): start.credentials for start in starts if start.credentials}
    async with contextlib.aclosing(Network(options, credentials)) as network:
        await run.supervise(Scheduler(run, frontier, network, options, steering, since).crawl(for_seconds))


def conclude(run: Run, starts: Sequence[Start], options: CrawlOptions) -> None:
    if run.stopped_by is None:
        if not run.pages or not run.store.counts["totals"]["pages"]:
            endings.require_a_start(run.store, starts)
        run.notes += endings.notes(run.store, options)
