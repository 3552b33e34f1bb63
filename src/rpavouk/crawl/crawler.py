"""A whole crawl, from its start addresses to its closing notes."""

import contextlib
import dataclasses
import time
from collections.abc import Callable, Sequence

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

_REACH = (
    "scope",
    "tlds",
    "include",
    "exclude",
    "skip_extensions",
    "max_depth",
    "max_pages_per_host",
    "tunnel",
    "steering",
    "allow_private",
)


def describe(starts: Sequence[Start], options: CrawlOptions) -> dict[str, object]:
    """The options as a run's record keeps them. Raises InputError if they cannot be used."""
    Selection(options)
    return {"urls": [start.url for start in starts[:1000]], "start_pages": len(starts), **dataclasses.asdict(options)}


async def crawl(starts: Sequence[Start], job: Job, options: CrawlOptions, listener: Listener) -> Summary:
    async with open_run(job, listener, "crawl", describe(starts, options)) as run:
        await crawl_in(run, starts, options, since=time.time())
        if run.stopped_by is None:
            endings.require_a_start(run.store, starts)
            run.notes += endings.notes(run.store, options)
    return run.summary()


async def crawl_in(
    run: Run,
    starts: Sequence[Start],
    options: CrawlOptions,
    *,
    since: float,
    shard: Shard | None = None,
    deliver: Callable[[Frontier], None] | None = None,
) -> None:
    """Crawl in an open run. A cluster calls this for a shard in each round, always with the same `since`."""
    # aiohttp takes 0.2 s to import, which the first worker can use to start.
    from rpavouk.crawl.network import Network
    from rpavouk.crawl.scheduler import Scheduler

    store = run.store
    steering = Steering(store.db, options.tunnel) if options.steering and store.recipe.languages else None
    frontier = Frontier(store, options, expected_yield(0, 0), shard)
    run.before_checkpoint = lambda: frontier.save(frontier.active.values())
    if store.setting("since") != since:
        store.set("since", since)
        _begin(run, frontier, starts, options, shard)
    if deliver:
        deliver(frontier)
    credentials = {addresses.origin(start.url): start.credentials for start in starts if start.credentials}
    async with contextlib.aclosing(Network(options, credentials)) as network:
        scheduler = Scheduler(run, frontier, network, options, steering, since)
        await run.supervise(scheduler.crawl(patient=shard is None))


def _begin(run: Run, frontier: Frontier, starts: Sequence[Start], options: CrawlOptions, shard: Shard | None) -> None:
    store = run.store
    frontier.give_hosts_another_chance()
    own = [start.url for start in starts if shard is None or shard.owner(start.url) == shard.number]
    frontier.add({addresses.key(url): url for url in own}, Lead(vouches=True))
    count = store.db.execute("SELECT count(*) FROM starts").fetchone()[0] if options.scope != "any" else 0
    reach = repr([getattr(options, name) for name in _REACH])
    before = store.setting("reach")
    if before and (before[0] != reach or count > before[1]):
        frontier.reconsider()
    store.set("reach", [reach, count])
