"""A corpus from archives, folders and files. Results are stored in the order of the input."""

import asyncio
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from rpavouk import addresses
from rpavouk.archive import blocking, inputs
from rpavouk.archive.tasks import Item, read_files
from rpavouk.blocklist import Blocklist
from rpavouk.document import Fate
from rpavouk.runner import held
from rpavouk.runner.run import Run, open_run
from rpavouk.runner.summary import Progress, Summary
from rpavouk.runner.worker import TaskFailed
from rpavouk.settings import Job
from rpavouk.store.writer import Store

TASKS_AHEAD = 8  # for each worker: enough to keep it busy during a checkpoint
RECORDED_INPUTS = 1000
REPORTED_DAMAGE = 20  # records; the closing summary counts all

_Pending = tuple[inputs.Task, asyncio.Future[list[Item]] | None]


async def build(paths: Sequence[Path], job: Job, blocklist: Blocklist, progress: Progress) -> Summary:
    paths = inputs.check(paths, job.folder)
    async with open_run(job, progress, "build", describe(paths)) as run:
        note_earlier_failures(run)
        blocking.share(blocklist, job.folder)
        if await build_in(run, paths, job.folder.resolve(), blocklist):
            await run.supervise(held.release_all(run, blocklist))
    return run.summary()


def describe(paths: Sequence[Path]) -> dict[str, object]:
    """The inputs as a run's record keeps them."""
    return {"inputs": paths[:RECORDED_INPUTS]}


def note_earlier_failures(run: Run) -> None:
    if failed := run.counts.fates[Fate.PROCESSING_FAILED]:
        run.notes.append(
            f"Pages that failed in earlier runs ({failed:,}) are not read again. To have them, build into a new folder."
        )


async def build_in(
    run: Run, paths: Sequence[Path], output: Path, blocklist: Blocklist, share: tuple[int, int] = (0, 1)
) -> bool:
    """Whether all was read. `share` is a shard's number and the number of shards."""
    async with run.store as store:
        passes = blocking.passes(store, blocklist)
    for reading in passes:
        if run.stopped_by is None:
            await run.supervise(_Builder(run, reading).read(paths, output, share))
    return run.stopped_by is None


def damage_report(url: str, detail: str) -> str:
    return f"Skipped as damaged: {url} ({detail})"


class _Builder:
    def __init__(self, run: Run, reading: blocking.Pass) -> None:
        self._run, self._pass = run, reading
        self._damaged = 0
        self._source, self._reached = "", 0

    async def read(self, paths: Sequence[Path], output: Path, share: tuple[int, int]) -> None:
        run, reading = self._run, self._pass
        under_way: deque[_Pending] = deque()
        async with run.store as store:
            plan = inputs.plan(paths, output, lambda source: store.inputs.progress(reading.prefix + source), share)
        try:
            while True:
                async with run.store:  # the plan asks the store how far it has come
                    task = next(plan, False)
                if isinstance(task, bool):
                    break
                if task and not (reading.only and task.function is read_files):  # a local file has no domain
                    under_way.append((task, task.function and run.workers.run(task.function, reading, *task.arguments)))
                else:
                    await asyncio.sleep(0)
                if len(under_way) >= TASKS_AHEAD * run.workers.size and not await self._store(*under_way.popleft()):
                    return
            while under_way and await self._store(*under_way.popleft()):
                pass
        finally:
            for _, result in under_way:
                if result and not result.cancel():
                    result.exception()  # or asyncio would print it

    async def _store(self, task: inputs.Task, result: asyncio.Future[list[Item]] | None) -> bool:
        """Store a task's results. False once the run must stop."""
        try:
            items = await result if result else task.items
        except TaskFailed as failure:
            items = [item._replace(key=addresses.key(item.url), result=failure.reason) for item in task.items]
        async with self._run.store as store:
            progress = {}
            for item in items:
                if self._run.must_stop():
                    break
                # A range may begin within a record, and take a WARC file that was downloaded for a part of this one.
                if item.source == self._source and item.start < self._reached:
                    continue
                self._source, self._reached = item.source, item.progress
                progress[self._pass.prefix + item.source] = item.progress
                self._add(store, item)
            store.inputs.advance(progress)
        return self._run.stopped_by is None

    def _add(self, store: Store, item: Item) -> None:
        if item.result is None:
            return
        run, outcome = self._run, store.add(item.result, item.key)
        store.addresses.record(item.key, item.url, outcome.fate, outcome.detail)
        if self._pass.only and store.counts.fates[Fate.BLOCKLISTED]:
            store.counts.fates[Fate.BLOCKLISTED] -= 1
        run.pages += 1
        run.failures.count(item.url, item.result)
        run.note_fate(item.url, outcome.fate, outcome.detail)
        if outcome.fate is Fate.DAMAGED and self._damaged < REPORTED_DAMAGE:
            self._damaged += 1
            run.log.warn(damage_report(item.url, outcome.detail))
