"""Name look-ups, cached, in threads of their own so that dead name servers hold up nobody else."""

import asyncio
import socket
import time
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor

from rpavouk.fetch.guard import is_ip_literal

LIFETIME = 600
REMEMBERED = 10_000
THREADS = 64


class Resolver:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="dns")
        self._cache: OrderedDict[str, tuple[float, list[str]]] = OrderedDict()

    async def addresses(self, name: str) -> list[str]:
        """The name's IP addresses. Raises OSError if it has none."""
        if is_ip_literal(name):
            return [name]
        expires, found = self._cache.get(name, (0.0, []))
        if expires < time.monotonic():
            found = await asyncio.get_running_loop().run_in_executor(self._threads, _look_up, name)
            self._cache[name] = (time.monotonic() + LIFETIME, found)
            if len(self._cache) > REMEMBERED:
                self._cache.popitem(last=False)
        return found

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _look_up(name: str) -> list[str]:
    # As bytes: the name is in Punycode already, and Python's own IDNA codec rejects some that exist.
    found = socket.getaddrinfo(name.encode(), None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(info[4][0]) for info in found))
