"""A corpus from archives, folders and files. Results are stored in the order of the input."""

import asyncio
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from rpavouk import addresses
from rpavouk.archive import inputs
from rpavouk.archive.tasks import Item
from rpavouk.document import Fate, Skipped
from rpavouk.runner.job import Job, Listener, Summary
from rpavouk.runner.run import Run, open_run
from rpavouk.runner.workers import WorkerDied

TASKS_AHEAD = 8  # for each worker: enough to keep it busy during a checkpoint
REPORTED_DAMAGE = 20  # records; the closing summary counts all

_Pending = tuple[inputs.Task, asyncio.Future[list[Item]] | None]


async def build(paths: Sequence[Path], job: Job, listener: Listener) -> Summary:
    paths = inputs.check(paths, job.folder)
    async with open_run(job, listener, "build", {"inputs": paths[:1000]}) as run:
        await build_in(run, paths, job.folder.resolve())
    return run.summary()


async def build_in(run: Run, paths: Sequence[Path], output: Path, share: tuple[int, int] = (0, 1)) -> bool:
    """Whether all was read. `share` is a shard's number and the number of shards."""
    await run.supervise(_Builder(run).read(paths, output, share))
    return run.stopped_by is None


def damage_report(url: str, detail: str) -> str:
    return f"Skipped as damaged: {url} ({detail})"


class _Builder:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._damaged = 0
        self._source, self._reached = "", 0

    async def read(self, paths: Sequence[Path], output: Path, share: tuple[int, int]) -> None:
        run = self._run
        under_way: deque[_Pending] = deque()
        try:
            # The plan asks the store how far it has come, so it goes on only in our turn.
            for task in inputs.plan(paths, output, self._progress, share):
                if task:
                    under_way.append((task, task.function and run.workers.run(task.function, *task.arguments)))
                else:
                    await asyncio.sleep(0)
                if len(under_way) >= TASKS_AHEAD * run.workers.size and not await self._store(*under_way.popleft()):
                    return
                await run.turn()
            while under_way and await self._store(*under_way.popleft()):
                pass
        finally:
            for _, result in under_way:
                if result and not result.cancel():
                    result.exception()  # or asyncio would print it

    def _progress(self, source: str) -> int:
        row = self._run.store.db.execute("SELECT progress FROM inputs WHERE name = ?", (source,)).fetchone()
        return int(row[0]) if row else 0

    async def _store(self, task: inputs.Task, result: asyncio.Future[list[Item]] | None) -> bool:
        """False once a limit is reached."""
        run, store = self._run, self._run.store
        try:
            items = await result if result else task.items
        except WorkerDied as error:
            failure = Skipped(Fate.PROCESSING_FAILED, str(error))
            items = [item._replace(key=addresses.key(item.url), result=failure) for item in task.items]
        await run.turn()
        progress = {}
        for item in items:
            if run.is_full():
                break
            # A range may begin within a record, and take a WARC file that was downloaded for a part of this one.
            if item.source == self._source and item.start < self._reached:
                continue
            self._source, self._reached = item.source, item.progress
            progress[item.source] = item.progress
            if item.result is not None:
                outcome = store.add(item.result, item.key)
                store.record(item.key, item.url, outcome)
                run.pages += 1
                if outcome.fate is Fate.DAMAGED and self._damaged < REPORTED_DAMAGE:
                    self._damaged += 1
                    run.listener.message(damage_report(item.url, outcome.detail))
        store.db.executemany("INSERT OR REPLACE INTO inputs VALUES (?, ?)", progress.items())
        return run.stopped_by is None
