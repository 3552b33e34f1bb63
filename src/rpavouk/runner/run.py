"""One run in an output folder: it holds the store and the workers, makes checkpoints and watches the limits."""

import asyncio
import contextlib
import dataclasses
import time
import traceback
from collections import Counter
from collections.abc import AsyncIterator, Coroutine, Iterable, Mapping
from functools import partial
from typing import Any

from rpavouk.document import Fate
from rpavouk.errors import RpavoukError
from rpavouk.language import Recogniser
from rpavouk.runner.callback import carrying_callers_errors
from rpavouk.runner.consistency import checked, options_of_recipe, record_job, refuse_changes
from rpavouk.runner.failures import Failures
from rpavouk.runner.gate import StoreGate, outlast
from rpavouk.runner.log import RunLog
from rpavouk.runner.reserved_names import reserved_languages
from rpavouk.runner.summary import Progress, Summary
from rpavouk.runner.workers import Workers
from rpavouk.settings import Job, values_of
from rpavouk.store.database import HIDDEN, UPGRADED
from rpavouk.store.tables.runs import RAN_TO_ITS_END
from rpavouk.store.writer import Store, open_store
from rpavouk.system import available_cores
from rpavouk.version import VERSION

TICK_SECONDS = 0.1
MIN_CHECKPOINT_GAP, MAX_CHECKPOINT_GAP = 0.4, 30.0  # with 2 million addresses one takes 1.5 s (benchmarks/scale.py)
CHECKPOINT_SHARE = 1 / 30  # of the wall time
# Even a quick checkpoint syncs a file for each language, so only a young run, whose user is watching, makes many.
GAP_PER_AGE, USUAL_CHECKPOINT_GAP = 1 / 4, 2.0
MAX_PENDING_BYTES = 48 * 2**20


class Run:
    """Use the store inside `async with run.store as store:`. `counts` may be read at any time."""

    def __init__(self, job: Job, store: Store, workers: Workers, log: RunLog, progress: Progress, command: str) -> None:
        self.job, self.workers, self.log, self._progress = job, workers, log, progress
        self.store, self.counts = StoreGate(store), store.counts
        self.store.before_checkpoint.append(lambda store: store.runs.extend_to_now())
        self._counts_before = {kind: counter.copy() for kind, counter in self.counts.by_kind.items()}
        self._earlier_text = store.earlier_text
        self._displaced = store.displaced
        self.failures = Failures(log, command, self.counts.fates[Fate.PROCESSING_FAILED], self.counts.totals["pages"])
        self.pages = 0  # handled in this run, stored or not
        self.notes: list[str] = []
        self.stopped_by: str | None = None
        self.waiting_for: str | None = None
        self._started = time.monotonic()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def added(self, kind: str) -> Counter[str]:
        """By how much this run has raised the counts of one kind."""
        return self.counts.by_kind[kind] - self._counts_before[kind]

    def must_stop(self) -> bool:
        """Whether a limit, or failing pages, forbid storing another document."""
        totals, job = self.counts.totals, self.job
        if job.max_pages is not None and totals["pages"] >= job.max_pages:
            self.stopped_by = "max-pages"
        elif job.max_tokens is not None and totals["wanted tokens"] >= job.max_tokens:
            self.stopped_by = "max-tokens"
        elif self.failures.is_hopeless:
            self.stopped_by = "failures"
        return self.stopped_by is not None

    def note_fate(self, url: str, fate: Fate, detail: str) -> None:
        if self.job.verbose:
            self.log.note(f"{fate}: {url}" + (f" ({detail})" if detail else ""))

    def summary(self) -> Summary:
        notes = [
            *self.notes,
            self._note_on_repeats(),
            *map(self._note_on_displaced, sorted(self._displaced)),
            self._note_on_held(),
            self._note_on_parts(),
            self.failures.note(),
        ]
        return Summary(
            documents=dict(+self.counts.documents),
            tokens=dict(+self.counts.tokens),
            fates=dict(+self.counts.fates),
            dropped_paragraphs=dict(+self.counts.paragraphs),
            queued=self.counts.totals["queued"],
            pages_this_run=self.pages,
            seconds=self.seconds,
            stopped_by=self.stopped_by,
            notes=tuple(filter(None, notes)),
            waiting_for=self.waiting_for,
            added_documents=dict(self.added("documents")),
            added_tokens=dict(self.added("tokens")),
        )

    def _note_on_repeats(self) -> str:
        repeats = self._earlier_text.repeats
        return f"Documents that the files had already ({repeats:,}) were not stored again." if repeats else ""

    def _note_on_displaced(self, language: str) -> str:
        return (
            f"{language}.txt is not a corpus file and was left alone, so the documents in {language} "
            f"({self._displaced[language]:,}) are in neznamy files. `rpavouk export --unknown` reads them."
        )

    def _note_on_held(self) -> str:
        if not (held := self.counts.fates[Fate.HELD.value]):
            return ""
        return f"Possible listings or copies ({held:,}) wait for the pages that they link to. A later run settles them."

    def _note_on_parts(self) -> str:
        if not (files := self.counts.totals["read in part"]):
            return ""
        return f"Some stored files ({files:,}) could be read only in part. `rpavouk why` says what each has lost."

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
            await outlast(task)
            if not task.cancelled():
                task.result()
            await self.store.checkpoint()

    async def _watch(self, task: asyncio.Future[None]) -> None:
        due = self.seconds + MIN_CHECKPOINT_GAP
        while not self.must_stop():
            await asyncio.wait([task], timeout=TICK_SECONDS)
            if task.done():
                return
            if self.job.max_time is not None and self.seconds >= self.job.max_time:
                self.stopped_by = "max-time"
                return
            self.workers.end_hung()
            self._progress(self.summary())
            if (began := self.seconds) >= due or self.store.pending_bytes > MAX_PENDING_BYTES:
                await self.store.checkpoint()
                gap = max((self.seconds - began) / CHECKPOINT_SHARE, min(began * GAP_PER_AGE, USUAL_CHECKPOINT_GAP))
                due = self.seconds + min(max(gap, MIN_CHECKPOINT_GAP), MAX_CHECKPOINT_GAP)

    def finish(self) -> None:
        summary = self.summary()
        cause = summary.stopped_by or "running out of work"
        self.log.note(f"Ended by {cause}, after {self.pages:,} pages, stored or not.")
        self._progress(summary)


@contextlib.asynccontextmanager
async def open_run(job: Job, progress: Progress, command: str, options: Mapping[str, object]) -> AsyncIterator[Run]:
    """`command` and `options` go into the run's record, for the report; they must hold no password."""
    with carrying_callers_errors(progress) as guarded:
        async with _open_run(job, guarded, command, options) as run:
            yield run


@contextlib.asynccontextmanager
async def _open_run(job: Job, progress: Progress, command: str, options: Mapping[str, object]) -> AsyncIterator[Run]:
    recogniser = Recogniser.load(job.recipe.models, strictness=job.recipe.strictness)
    blocklist = tuple(path.absolute() for path in job.blocklist)  # so that the record holds in any working folder
    job = dataclasses.replace(job, recipe=checked(job.recipe, recogniser), blocklist=blocklist)
    vet = partial(refuse_changes, job=job, recogniser=recogniser)
    reserved = reserved_languages(job.recipe, recogniser)
    with (
        open_store(job.folder, job.recipe, reserved, exclusive=job.is_shard, vet=vet) as store,
        contextlib.closing(RunLog(job.folder)) as log,
        contextlib.closing(Workers(job.recipe, job.workers or available_cores(), log.note)) as workers,
    ):
        log.note(f"rpavouk {VERSION} {command}")
        if store.was_upgraded:
            log.say(UPGRADED.format(job.folder))
        note = record_job(store, job, recogniser)
        store.runs.begin(
            {
                "command": command,
                "version": VERSION,
                "models": recogniser.description,
                "model_fingerprint": recogniser.fingerprint,
                "options": {**options_of_recipe(job.recipe), **values_of(job), **options},
            }
        )
        store.settings[RAN_TO_ITS_END] = False
        log.say(f"Models: {recogniser.description}")
        await _read_earlier_text(store, recogniser.languages, log)
        run = Run(job, store, workers, log, progress, command)
        if note:
            log.note(note)
            run.notes.append(note)
        try:
            yield run
        except asyncio.CancelledError:
            run.stopped_by = "interrupt"
            run.finish()
            raise
        except Exception as error:
            is_expected = isinstance(error, RpavoukError | OSError)
            log.note(f"Failed: {error}" if is_expected else traceback.format_exc().rstrip())
            raise
        if not job.is_shard and run.failures.are_most:  # a shard's are counted by the client
            run.stopped_by = "failures"
            run.finish()
            raise run.failures.error()
        if not job.is_shard and run.stopped_by is None:
            async with run.store:
                store.settings[RAN_TO_ITS_END] = True
            await run.store.checkpoint()
        run.finish()


async def _read_earlier_text(store: Store, languages: Iterable[str], log: RunLog) -> None:
    if names := store.earlier_text.unread(languages):
        log.warn(
            f"{store.folder} holds documents that {HIDDEN} has no record of, in {', '.join(names)}. "
            "They stay, new ones are added, and a page that is there already is not stored again."
        )
    for name in names:
        for _ in store.earlier_text.read(name):
            await asyncio.sleep(0)
