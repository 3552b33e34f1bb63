"""A crawl on a cluster. Each registered domain belongs to one shard, so its delays hold across all machines."""

import asyncio
import dataclasses
from collections.abc import Sequence
from functools import partial

from rpavouk import addresses
from rpavouk.addresses import Start
from rpavouk.cluster import mail
from rpavouk.cluster.rounds import run_rounds
from rpavouk.cluster.shards import Outlook, Round, open_round
from rpavouk.crawl import crawler
from rpavouk.crawl.domains import registered_domain
from rpavouk.crawl.frontier import Shard
from rpavouk.crawl.options import CrawlOptions
from rpavouk.runner.job import Job, Listener, Summary
from rpavouk.runner.run import open_run

GRACE = 10.0  # seconds, beyond --timeout, for the requests that are under way when a round's time is up


async def crawl_on_cluster(
    address: str, shards: int | None, starts: Sequence[Start], job: Job, options: CrawlOptions, listener: Listener
) -> Summary:
    async with open_run(job, listener, "crawl", crawler.describe(starts, options), on_cluster=True) as run:
        await run_rounds(run, address, shards, partial(crawl_round, starts, options))
        crawler.conclude(run, starts, options)
    return run.summary()


def owner(count: int, url: str) -> int:
    return addresses.hash64(registered_domain(addresses.hostname(url))) % count


def crawl_round(starts: Sequence[Start], options: CrawlOptions, turn: Round) -> Outlook:
    return asyncio.run(_crawl_round(starts, options, turn))


async def _crawl_round(starts: Sequence[Start], options: CrawlOptions, turn: Round) -> Outlook:
    job = dataclasses.replace(turn.job, max_time=turn.seconds + min(options.timeout, turn.seconds) + GRACE)
    async with open_round(turn._replace(job=job), "crawl", {}) as run:
        frontier = crawler.open_frontier(
            run, starts, options, turn.since, Shard(turn.number, partial(owner, turn.shards))
        )
        mail.deliver(inbox := mail.letters(turn.root, turn.number), frontier)
        await crawler.crawl_in(run, frontier, starts, options, turn.since, for_seconds=turn.seconds)
        mail.post(run.store, turn.root, turn.number)
        for path in inbox:
            path.unlink()
        return Outlook(frontier.next_ready(), frontier.is_worth_waiting(turn.since))
