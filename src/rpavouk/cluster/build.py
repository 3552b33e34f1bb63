"""A build on a cluster. Each shard takes a fixed share of the inputs."""

import asyncio
import dataclasses
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rpavouk.archive import blocking
from rpavouk.archive.builder import REPORTED_DAMAGE, build_in, damage_report, describe, note_failures_left
from rpavouk.archive.inputs import check
from rpavouk.blocklist import Blocklist
from rpavouk.cluster.merge import merge_held_pages
from rpavouk.cluster.rounds import run_rounds
from rpavouk.cluster.shards import Outlook, Round, open_round
from rpavouk.document import Fate
from rpavouk.runner.run import open_run
from rpavouk.runner.summary import Progress, Summary
from rpavouk.settings import Job

SHORTEST_ROUND = 30.0  # there are no links to pass on; rounds end only so that merging can go on meanwhile


async def build_on_cluster(
    address: str, inputs: Sequence[Path], job: Job, blocklist: Blocklist, progress: Progress
) -> Summary:
    paths = check(inputs, job.folder)
    async with open_run(job, progress, "build", describe(paths)) as run:
        blocking.share(blocklist, job.folder)
        await run_rounds(run, address, partial(build_round, paths, job.folder.resolve(), blocklist))
        if run.stopped_by is None:
            await run.supervise(merge_held_pages(run, blocklist))
        note_failures_left(run)
        if run.counts.fates[Fate.DAMAGED]:  # the shards have nobody to tell
            async with run.store as store:
                for url, detail in store.addresses.details_of(Fate.DAMAGED, REPORTED_DAMAGE):
                    run.log.warn(damage_report(url, detail))
    return run.summary()


def build_round(inputs: Sequence[Path], output: Path, blocklist: Blocklist, turn: Round) -> Outlook:
    return asyncio.run(_build_round(inputs, output, blocklist, turn))


async def _build_round(inputs: Sequence[Path], output: Path, blocklist: Blocklist, turn: Round) -> Outlook:
    job = dataclasses.replace(turn.job, max_time=max(turn.seconds, SHORTEST_ROUND))
    async with open_round(turn._replace(job=job), "build", {}) as run:
        is_done = await build_in(run, inputs, output, blocklist, turn.since, (turn.number, turn.shards))
        return Outlook(None if is_done else 0.0, failures=run.failures.tally)
