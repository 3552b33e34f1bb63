"""A build on a cluster. Each shard takes a fixed share of the inputs."""

import asyncio
import dataclasses
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rpavouk.archive.building import REPORTED_DAMAGE, build_in, damage_report
from rpavouk.archive.inputs import check
from rpavouk.cluster.rounds import run_rounds
from rpavouk.cluster.shards import Outlook, Round, open_round
from rpavouk.document import Fate
from rpavouk.runner.job import Job, Listener, Summary
from rpavouk.runner.run import open_run

SHORTEST_ROUND = 30.0  # there are no links to pass on; rounds end only so that merging can go on meanwhile


async def build_on_cluster(
    address: str, shards: int | None, inputs: Sequence[Path], job: Job, listener: Listener
) -> Summary:
    paths = check(inputs, job.folder)
    async with open_run(job, listener, "build", {"inputs": paths[:1000]}, on_cluster=True) as run:
        await run_rounds(run, address, shards, partial(build_round, paths, job.folder.resolve()))
        if run.store.counts["fates"][Fate.DAMAGED]:  # the shards have nobody to tell
            query = "SELECT url, detail FROM addresses WHERE fate = ? LIMIT ?"
            for url, detail in run.store.db.execute(query, (Fate.DAMAGED.value, REPORTED_DAMAGE)):
                listener.message(damage_report(url, detail))
    return run.summary()


def build_round(inputs: Sequence[Path], output: Path, turn: Round) -> Outlook:
    return asyncio.run(_build_round(inputs, output, turn))


async def _build_round(inputs: Sequence[Path], output: Path, turn: Round) -> Outlook:
    job = dataclasses.replace(turn.job, max_time=max(turn.seconds, SHORTEST_ROUND))
    async with open_round(turn._replace(job=job), "build", {}) as run:
        return Outlook(None if await build_in(run, inputs, output, (turn.number, turn.shards)) else 0.0)
