"""One run in an output folder: it holds the store and the workers, makes checkpoints and watches the limits."""

import asyncio
import contextlib
import dataclasses
import json
import os
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from rpavouk.corpus.store import Store, open_store
from rpavouk.language import Recogniser
from rpavouk.runner.consistency import checked, hold_to_layout, hold_to_recipe
from rpavouk.runner.job import Job, Listener, Summary
from rpavouk.runner.workers import Workers
from rpavouk.version import VERSION

TICK_SECONDS = 0.1
MIN_CHECKPOINT_GAP, MAX_CHECKPOINT_GAP = 0.4, 30.0  # with 2 million addresses one takes 1.5 s (benchmarks/scale.py)
CHECKPOINT_SHARE = 1 / 30  # of the wall time
MAX_PENDING_BYTES = 48 * 2**20

# Not the loop's own threads, where a checkpoint would queue behind slow name look-ups.
_CHECKPOINTS = ThreadPoolExecutor(thread_name_prefix="checkpoint")


class Run:
    """The store belongs to the event loop, except during a checkpoint, when a thread has it.

    So call `await run.turn()` before using the store, and finish one document's changes without awaiting again.
    """

    def __init__(self, job: Job, store: Store, workers: Workers, listener: Listener) -> None:
        self.job, self.store, self.workers, self.listener = job, store, workers, listener
        self.pages = 0  # handled in this run, stored or not
        self.notes: list[str] = []
        self.stopped_by: str | None = None
        self.before_checkpoint: Callable[[], None] = lambda: None
        self._started = time.monotonic()
        self._checkpoint: asyncio.Future[None] | None = None

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    async def turn(self) -> None:
        while self._checkpoint is not None:
            await asyncio.shield(self._checkpoint)
            await asyncio.sleep(0)

    def is_full(self) -> bool:
        """Whether a limit forbids storing another document."""
        totals, job = self.store.counts["totals"], self.job
        if job.max_pages is not None and totals["pages"] >= job.max_pages:
            self.stopped_by = "max-pages"
        elif job.max_tokens is not None and totals["wanted tokens"] >= job.max_tokens:
            self.stopped_by = "max-tokens"
        return self.stopped_by is not None

    def summary(self) -> Summary:
        counts = self.store.counts
        documents, tokens, fates, paragraphs = (
            dict(+counts[k]) for k in ("documents", "tokens", "fates", "paragraphs")
        )
        queued, notes = counts["totals"]["queued"], tuple(self.notes)
        return Summary(documents, tokens, fates, paragraphs, queued, self.pages, self.seconds, self.stopped_by, notes)

    async def supervise(self, work: Coroutine[Any, Any, None]) -> None:
        """Let `work` go on until it ends, a limit is reached or we are cancelled; then make a last checkpoint."""
        task = asyncio.ensure_future(work)
        try:
            await self._watch(task)
        except asyncio.CancelledError:
            self.stopped_by = "interrupt"
            raise
        finally:
            task.cancel()
            # Also after a second Ctrl-C: closing the store under a running checkpoint would undo half of it.
            while unfinished := [each for each in (task, self._checkpoint) if each and not each.done()]:
                with contextlib.suppress(asyncio.CancelledError):
                    await asyncio.wait(unfinished)
            if not task.cancelled():
                task.result()  # after a failure the open transaction may hold half a document, so it is not kept
            if self._checkpoint:
                self._checkpoint.result()
            self._checkpoint = None
            self._save()
            self.store.checkpoint()

    async def _watch(self, task: asyncio.Future[None]) -> None:
        due = self.seconds + MIN_CHECKPOINT_GAP
        while not self.is_full():
            await asyncio.wait([task], timeout=TICK_SECONDS)
            if task.done():
                return
            if self.job.max_time is not None and self.seconds >= self.job.max_time:
                self.stopped_by = "max-time"
                return
            self.workers.end_hung()
            self.listener.progress(self.summary())
            if (began := self.seconds) >= due or self.store.files.pending_bytes > MAX_PENDING_BYTES:
                self._save()
                self._checkpoint = asyncio.get_running_loop().run_in_executor(_CHECKPOINTS, self.store.checkpoint)
                await asyncio.shield(self._checkpoint)
                self._checkpoint = None
                gap = (self.seconds - began) / CHECKPOINT_SHARE
                due = self.seconds + min(max(gap, MIN_CHECKPOINT_GAP), MAX_CHECKPOINT_GAP)

    def _save(self) -> None:
        self.before_checkpoint()
        self.store.db.execute("UPDATE runs SET ended = ? WHERE id = (SELECT max(id) FROM runs)", (time.time(),))


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.asynccontextmanager
async def open_run(
    job: Job, listener: Listener, command: str, options: Mapping[str, object], *, on_cluster: bool = False
) -> AsyncIterator[Run]:
    """`command` and `options` go into the run's record, for the report; they must hold no password."""
    recogniser = Recogniser.load(job.recipe.models)
    job = dataclasses.replace(job, recipe=checked(job.recipe, recogniser))
    with open_store(job.folder, job.recipe, recogniser.languages, exclusive=job.on_shared_disk) as store:
        hold_to_recipe(store, recogniser)
        hold_to_layout(store, on_cluster=on_cluster)
        limits = {"max_pages": job.max_pages, "max_tokens": job.max_tokens, "max_time": job.max_time}
        description = {
            "command": command,
            "version": VERSION,
            "models": recogniser.description,
            "model_fingerprint": recogniser.fingerprint,
            "options": {**dataclasses.asdict(job.recipe), **limits, **options},
        }
        store.db.execute(
            "INSERT INTO runs VALUES (NULL, ?, NULL, ?)", (time.time(), json.dumps(description, default=str))
        )
        listener.message(f"Models: {recogniser.description}")
        with contextlib.closing(Workers(job.recipe, job.workers or available_cores())) as workers:
            run = Run(job, store, workers, listener)
            try:
                yield run
            except asyncio.CancelledError:
                listener.finished(run.summary())
                raise
            listener.finished(run.summary())
