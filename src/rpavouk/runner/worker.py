"""The program of a worker process: read a batch of tasks, run it, write the results, until the coordinator is gone."""

import contextlib
import gc
import io
import os
import pkgutil
from collections.abc import Callable, Sequence
from types import GeneratorType
from typing import Any

from rpavouk import system
from rpavouk.document import Skipped
from rpavouk.errors import RpavoukError
from rpavouk.lockstep import Staged, in_lockstep
from rpavouk.runner.framing import frame, receive

MAX_MEMORY = 4 * 2**30  # a page that needs more fails alone, instead of waking the system's out-of-memory killer
WORKER_LOST = "its worker process died"  # how the detail of such a page begins; every later run tries it again


class TaskFailed(Exception):
    """A task has no result: it met a bug, or its worker died at every try."""

    def __init__(self, reason: Skipped) -> None:
        super().__init__(reason)
        self.reason = reason


class Ready:
    """A worker's message that it has started, so that its death from now on may be a task's doing."""


def _answer(tool: object, function: Callable[..., Any], arguments: Sequence[object]) -> Staged[object]:
    try:
        result = function(tool, *arguments)
        return (yield from result) if isinstance(result, GeneratorType) else result
    except MemoryError:
        raise
    except Exception as error:
        return _failure(error)


def _failure(error: Exception) -> Exception:
    return error if isinstance(error, RpavoukError) else TaskFailed(Skipped.for_bug(error))


def main() -> None:
    gc.set_threshold(50_000)  # pages make few cycles
    system.keep_freed_memory()
    # A batch system signals every process of a job. The coordinator decides when workers stop.
    system.ignore_stop_signals()
    system.limit_memory(MAX_MEMORY)
    connection = system.parent_socket()
    stream = io.BufferedReader(connection.makefile("rb", buffering=0), 2**17)
    with contextlib.suppress(ConnectionError, MemoryError):
        name, setup = receive(stream)
        make_tool, tool = pkgutil.resolve_name(name), None
        while True:
            batch = [receive(stream) for _ in range(receive(stream))]
            try:
                if tool is None:
                    tool = make_tool(setup)
                    gc.freeze()
                    connection.sendall(b"".join(frame(Ready())))
                answers = in_lockstep([_answer(tool, *task) for task in batch])
            except MemoryError:
                raise
            except Exception as error:
                answers = [_failure(error)] * len(batch)
            connection.sendall(b"".join(frame(answers)))
    os._exit(1)  # with the socket still open, or the coordinator would kill us and take it for the system's doing
