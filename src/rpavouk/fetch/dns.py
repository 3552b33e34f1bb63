"""Name look-ups, cached, each in a thread of its own so that dead name servers hold up nobody else."""

import asyncio
import contextlib
import errno
import socket
import threading
import time

from rpavouk.fetch.guard import is_ip_literal
from rpavouk.fetch.recent import Recent

LIFETIME = 600
REMEMBERED = 10_000
MAX_THREADS = 1024
# The name server gets so many questions at once. One that it has not answered in this time makes way for the next.
AT_ONCE, PROMPT_SECONDS = 128, 0.1


class Resolver:
    def __init__(self) -> None:
        self._cache: Recent[str, tuple[float, list[str]]] = Recent(REMEMBERED)
        self._pending: dict[str, asyncio.Task[list[str] | Exception]] = {}
        self._threads, self._turns = asyncio.Semaphore(MAX_THREADS), asyncio.Semaphore(AT_ONCE)

    async def addresses(self, name: str) -> list[str]:
        """The name's IP addresses. Raises OSError if it has none."""
        if is_ip_literal(name):
            return [name]
        if (cached := self._cache.get(name)) and cached[0] > time.monotonic():
            return cached[1]
        if name not in self._pending:
            self._pending[name] = asyncio.create_task(self._ask(name))
        if isinstance(found := await asyncio.shield(self._pending[name]), Exception):
            raise found
        return found

    async def _ask(self, name: str) -> list[str] | Exception:
        """An error is returned, as those who asked may all have left."""
        try:
            async with self._threads:
                async with self._turns:
                    answer = _in_thread(name)
                    await asyncio.wait([answer], timeout=PROMPT_SECONDS)
                if not isinstance(found := await answer, Exception):
                    self._cache.put(name, (time.monotonic() + LIFETIME, found))
                return found
        finally:
            del self._pending[name]

    def close(self) -> None:
        for task in self._pending.values():
            task.cancel()


def _in_thread(name: str) -> asyncio.Future[list[str] | Exception]:
    """A daemon thread, not a pool's: a look-up cannot be interrupted, and Python would wait for it at exit."""
    loop = asyncio.get_running_loop()
    answer: asyncio.Future[list[str] | Exception] = loop.create_future()

    def deliver(found: list[str] | Exception) -> None:
        if not answer.done():
            answer.set_result(found)

    def look_up() -> None:
        found: list[str] | Exception
        try:
            found = _look_up(name)
        except Exception as error:
            found = error
        with contextlib.suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(deliver, found)

    try:
        threading.Thread(target=look_up, name="dns", daemon=True).start()
    except RuntimeError:
        deliver(OSError(errno.EAGAIN, "the system allows no more threads"))
    return answer


def _look_up(name: str) -> list[str]:
    # As bytes: the name is in Punycode already, and Python's own IDNA codec rejects some that exist.
    found = socket.getaddrinfo(name.encode(), None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(info[4][0]) for info in found))
