"""A pool of worker processes for an event loop.

When a worker dies, its tasks are tried again one at a time, which shows whether one of them was the cause. That task
gets more tries, and no other task is lost. The standard library's pool fails them all, and cannot end a worker that
hangs.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

from rpavouk import system
from rpavouk.document import Fate, Skipped
from rpavouk.errors import RpavoukError
from rpavouk.lockstep import Staged, is_full
from rpavouk.messages import LOGGER
from rpavouk.runner.framing import Inbox, frame
from rpavouk.runner.worker import WORKER_LOST, Ready, TaskFailed

P = ParamSpec("P")
T = TypeVar("T")

PIPELINE = "rpavouk.pipeline.stages:Pipeline"
TASK_SECONDS = 300
TASKS_PER_WORKER, BATCHES_PER_WORKER = 16, 2  # enough to keep a worker busy while the coordinator waits for a core
MAX_CRASHES = 2  # or hangs, of one task
MAX_KILLS = 5  # more, as the out-of-memory killer takes whichever process is largest, and mostly hits innocent tasks
MAX_FAILED_STARTS = 20  # in a row
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 2.0  # before a killed worker is replaced, for memory to come free


@dataclass(slots=True)
class _Task:
    message: tuple[bytes, bytes]
    result: asyncio.Future[Any]
    is_staged: bool  # so it may go in lockstep with others
    is_suspect: bool = False  # a worker has died while it had this task, which therefore gets one to itself
    crashes: int = 0
    kills: int = 0


class _Worker(asyncio.BufferedProtocol):
    def __init__(self, pool: "Workers") -> None:
        self._pool = pool
        self._inbox = Inbox()
        self._unsent = list(frame((pool.tool, pool.setup)))
        self._transport: asyncio.Transport | None = None
        self.batches: deque[list[_Task]] = deque()
        self.load = 0  # the tasks in them
        self.busy_since = 0.0
        self.is_ready = self.has_hung = False
        self.process, self._socket = system.start_helper("rpavouk.runner.worker")
        loop = asyncio.get_running_loop()
        self._connecting = loop.create_task(loop.connect_accepted_socket(lambda: self, self._socket))

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._flush()

    def _flush(self) -> None:
        if self._unsent and self._transport and not self._transport.is_closing():
            self._transport.writelines(self._unsent)
            self._unsent = []

    def has_room_for(self, task: _Task) -> bool:
        if not self.batches:
            return True
        if task.is_suspect or self.batches[0][0].is_suspect:
            return False
        return len(self.batches) < BATCHES_PER_WORKER if task.is_staged else self.load < TASKS_PER_WORKER

    def send(self, batch: list[_Task]) -> None:
        if not self.batches:
            self.busy_since = time.monotonic()
        self.batches.append(batch)
        self.load += len(batch)
        if not self._unsent:  # tasks of one turn of the loop travel together
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent += frame(len(batch))
        for task in batch:
            self._unsent += task.message

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._inbox.room()

    def buffer_updated(self, nbytes: int) -> None:
        for answers in self._inbox.messages(nbytes):
            self.busy_since = time.monotonic()
            if isinstance(answers, Ready):
                self.is_ready = True
                continue
            self.load -= len(answers)
            for task, answer in zip(self.batches.popleft(), answers, strict=True):
                self._pool.finish(task, answer)
        self._pool.dispatch()

    def connection_lost(self, exc: Exception | None) -> None:
        self._pool.replace(self)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        if self._transport:
            self._transport.abort()
        else:
            self._connecting.cancel()


class Workers:
    """Processes start as the load asks for them, up to `size`.

    Each makes one `tool(setup)`. The class is given by name, so that only the workers import it.
    """

    def __init__(
        self, setup: object, size: int, note: Callable[[str], None] = LOGGER.debug, *, tool: str = PIPELINE
    ) -> None:
        self.setup, self.size, self._note, self.tool = setup, size, note, tool
        self.backlog_bytes = 0
        self._workers: list[_Worker] = []
        self._waiting: deque[_Task] = deque()
        self._failed_starts = 0
        self._pause = FIRST_PAUSE
        self._dispatching: asyncio.Handle | None = None
        self._resuming: asyncio.TimerHandle | None = None  # no process starts until then

    def warm_up(self) -> None:
        """Start the first process now, so that it is ready when the first task comes."""
        self._workers = self._workers or [_Worker(self)]

    def run(self, function: Callable[Concatenate[Any, P], T], *arguments: P.args, **_: P.kwargs) -> asyncio.Future[T]:
        """Call `function(tool, *arguments)` in a worker. The function must be importable by name."""
        return self._submit(frame((function, arguments)), is_staged=False)

    def run_staged(
        self, function: Callable[Concatenate[Any, P], Staged[T]], *arguments: P.args, **_: P.kwargs
    ) -> asyncio.Future[T]:
        """Like `run`, in lockstep with other tasks that are waiting."""
        return self._submit(frame((function, arguments)), is_staged=True)

    def _submit(self, message: tuple[bytes, bytes], *, is_staged: bool) -> asyncio.Future[Any]:
        loop = asyncio.get_running_loop()
        self._waiting.append(task := _Task(message, loop.create_future(), is_staged))
        self.backlog_bytes += len(message[1])
        self._dispatching = self._dispatching or loop.call_soon(self.dispatch)
        return task.result

    def dispatch(self) -> None:
        self._dispatching = None
        while self._waiting:
            worker = min(self._workers, key=lambda worker: worker.load, default=None)
            if (worker is None or worker.load) and len(self._workers) < self.size and not self._resuming:
                self._workers.append(worker := _Worker(self))
            if worker is None or not worker.has_room_for(self._waiting[0]) or not (count := self._next_batch(worker)):
                return
            worker.send([self._waiting.popleft() for _ in range(count)])

    def _next_batch(self, worker: _Worker) -> int:
        """How many of the waiting tasks to give it. A busy worker can wait for its next batch to fill."""
        size = 0
        for count, task in enumerate(self._waiting, 1):
            if task.is_suspect or not task.is_staged:
                return max(count - 1, 1)
            if is_full(count, size := size + len(task.message[1])):
                return count
        return 0 if worker.load else len(self._waiting)

    def finish(self, task: _Task, answer: object) -> None:
        self.backlog_bytes -= len(task.message[1])
        if task.result.cancelled():
            return
        if isinstance(answer, Exception):
            task.result.set_exception(answer)
        else:
            self._failed_starts, self._pause = 0, FIRST_PAUSE
            task.result.set_result(answer)

    def replace(self, worker: _Worker) -> None:
        if worker not in self._workers:
            return
        self._workers.remove(worker)
        worker.stop()
        was_killed = system.was_killed(worker.process.returncode) and not worker.has_hung
        cause = "it hung" if worker.has_hung else "it was killed" if was_killed else "it crashed"
        self._note(f"A worker process died with status {worker.process.returncode}: {cause}.")
        self._failed_starts = 0 if worker.is_ready else self._failed_starts + 1
        tasks = [task for batch in worker.batches for task in batch]
        if tasks and worker.is_ready:
            for task in tasks:
                task.is_suspect = True
            if len(worker.batches[0]) == 1:
                self._blame(tasks.pop(0), was_killed, cause)
        elif tasks and self._failed_starts >= MAX_FAILED_STARTS:
            problem = "the worker processes keep dying. Is memory short? Try fewer --workers."
            self.finish(tasks.pop(0), RpavoukError(problem))
        self._waiting.extendleft(reversed(tasks))
        if was_killed and not self._resuming:
            self._resuming = asyncio.get_running_loop().call_later(self._pause, self._resume)
            self._pause = min(2 * self._pause, LONGEST_PAUSE)
        self.dispatch()

    def _blame(self, task: _Task, was_killed: bool, cause: str) -> None:
        task.kills += was_killed
        task.crashes += not was_killed
        if task.kills < MAX_KILLS and task.crashes < MAX_CRASHES:
            self._waiting.append(task)  # last, so that a series of kills does not fall on one task
        else:
            detail = f"{WORKER_LOST} {task.kills + task.crashes} times: {cause}"
            self.finish(task, TaskFailed(Skipped(Fate.PROCESSING_FAILED, detail)))

    def _resume(self) -> None:
        self._resuming = None
        self.dispatch()

    def end_hung(self) -> None:
        for worker in self._workers:
            if worker.load and time.monotonic() - worker.busy_since > TASK_SECONDS:
                worker.has_hung = True
                worker.process.kill()

    def close(self) -> None:
        workers, self._workers = self._workers, []
        self._waiting.clear()
        if self._resuming:
            self._resuming.cancel()
        for worker in workers:
            worker.stop()
