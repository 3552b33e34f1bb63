"""A corpus from archives, folders and files. Results are stored in the order of the input."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

from rpavouk import addresses
from rpavouk.archive import blocking, inputs, retries
from rpavouk.archive.tasks import Item, read_files
from rpavouk.blocklist import Blocklist
from rpavouk.document import Fate
from rpavouk.runner import held
from rpavouk.runner.run import Run, open_run
from rpavouk.runner.summary import Progress, Summary
from rpavouk.runner.worker import TaskFailed
from rpavouk.settings import Job
from rpavouk.store.tables.runs import FailedInput
from rpavouk.store.writer import Store

TASKS_AHEAD = 8  # for each worker: enough to keep it busy during a checkpoint
RECORDED_INPUTS = 1000
REPORTED_DAMAGE = 20  # records; the closing summary counts all

_Pending = tuple[inputs.Task, asyncio.Future[list[Item]] | None]


async def build(paths: Sequence[Path], job: Job, blocklist: Blocklist, progress: Progress) -> Summary:
    paths = inputs.check(paths, job.folder)
    async with open_run(job, progress, "build", describe(paths)) as run:
        blocking.share(blocklist, job.folder)
        if await build_in(run, paths, job.folder.resolve(), blocklist, time.time()):
            await run.supervise(held.release_all(run, blocklist))
        note_failures_left(run)
    return run.summary()


def describe(paths: Sequence[Path]) -> dict[str, object]:
    """The inputs as a run's record keeps them."""
    return {"inputs": paths[:RECORDED_INPUTS]}


def note_failures_left(run: Run) -> None:
    if run.stopped_by is None and (left := run.counts.fates[Fate.PROCESSING_FAILED] - run.failures.failed) > 0:
        run.notes.append(
            f"Pages that failed in earlier runs ({left:,}) were not read again: they are not in these inputs, "
            "or an earlier release kept no note of their place. To have them, build into a new folder."
        )


async def build_in(
    run: Run, paths: Sequence[Path], output: Path, blocklist: Blocklist, since: float, share: tuple[int, int] = (0, 1)
) -> bool:
    """Whether all was read.

    `since` is when the command began; all of a cluster's rounds give the same. `share` is a shard's number and the
    number of shards.
    """
    async with run.store as store:
        passes, failures = blocking.passes(store, blocklist), retries.due(store, paths, since)

    def plan(reading: blocking.Pass) -> Iterator[inputs.Task | None]:
        return inputs.plan(paths, output, lambda source: store.inputs.progress(reading.prefix + source), share)

    again = [(passes[-1], retries.plan(failures))] if failures else []
    for reading, tasks in [*again, *((reading, plan(reading)) for reading in passes)]:
        if run.stopped_by is None:
            await run.supervise(_Builder(run, reading, since).read(tasks))
    return run.stopped_by is None


def damage_report(url: str, detail: str) -> str:
    return f"Skipped as damaged: {url} ({detail})"


def _abandon(pending: deque[_Pending]) -> None:
    for _, result in pending:
        if result and not result.cancel():
            result.exception()  # or asyncio would print it


class _Builder:
    def __init__(self, run: Run, reading: blocking.Pass, since: float) -> None:
        self._run, self._pass, self._since = run, reading, since
        self._damaged = 0
        self._source, self._reached = "", 0

    async def read(self, plan: Iterator[inputs.Task | None]) -> None:
        run = self._run
        under_way: deque[_Pending] = deque()
        try:
            while True:
                async with run.store:  # the plan asks the store how far it has come
                    task = next(plan, False)
                if isinstance(task, bool):
                    break
                if task and not (self._pass.only and task.function is read_files):  # a local file has no domain
                    under_way.append(self._begin(task))
                else:
                    await asyncio.sleep(0)
                if len(under_way) >= TASKS_AHEAD * run.workers.size and not await self._store(*under_way.popleft()):
                    return
            while under_way and await self._store(*under_way.popleft()):
                pass
        finally:
            _abandon(under_way)

    def _begin(self, task: inputs.Task) -> _Pending:
        return task, task.function and self._run.workers.run(task.function, self._pass, *task.arguments)

    async def _items(self, task: inputs.Task, result: asyncio.Future[list[Item]] | None) -> Sequence[Item]:
        """A batch that fails as a whole is done again piece by piece, so that only the guilty page is set aside."""
        try:
            return await result if result else task.items
        except TaskFailed as failure:
            if not task.parts:
                return [item._replace(key=addresses.key(item.url), result=failure.reason) for item in task.items]
        parts, items = deque(map(self._begin, task.parts())), list[Item]()
        try:
            while parts:
                items += await self._items(*parts.popleft())
        finally:
            _abandon(parts)
        return items

    async def _store(self, task: inputs.Task, result: asyncio.Future[list[Item]] | None) -> bool:
        """Store a task's results. False once the run must stop."""
        items = await self._items(task, result)
        async with self._run.store as store:
            if task.makes_up_for:
                self._store_again(store, task, items)
            else:
                self._store_next(store, items)
        return self._run.stopped_by is None

    def _store_next(self, store: Store, items: Sequence[Item]) -> None:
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

    def _store_again(self, store: Store, task: inputs.Task, items: Sequence[Item]) -> None:
        for failure in task.makes_up_for:
            store.inputs.remove_failure(failure)
            store.addresses.forget_failure(failure.key)
        for item in items:
            if item.result and self._run.must_stop():
                store.addresses.record(item.key, item.url, Fate.PROCESSING_FAILED, "it waits for another try")
                store.inputs.add_failure(FailedInput(item.source, item.start, item.key, since=0))
            else:
                self._add(store, item)
        if task.function is read_files:  # the file may have changed, and so have a new name in the state
            store.inputs.advance({item.source: item.progress for item in items})

    def _add(self, store: Store, item: Item) -> None:
        if item.result is None:
            return
        run, outcome = self._run, store.add(item.result, item.key)
        store.addresses.record(item.key, item.url, outcome.fate, outcome.detail)
        if outcome.fate is Fate.PROCESSING_FAILED:
            store.inputs.add_failure(FailedInput(item.source, item.start, item.key, self._since))
        if self._pass.only and store.counts.fates[Fate.BLOCKLISTED]:
            store.counts.fates[Fate.BLOCKLISTED] -= 1
        run.pages += 1
        run.failures.count(item.url, item.result)
        run.note_fate(item.url, outcome.fate, outcome.detail)
        if outcome.fate is Fate.DAMAGED and self._damaged < REPORTED_DAMAGE:
            self._damaged += 1
            run.log.warn(damage_report(item.url, outcome.detail))
