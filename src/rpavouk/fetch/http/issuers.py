"""Fetching the intermediate certificates that a server leaves out, as browsers do."""

import asyncio
import ssl
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from rpavouk.fetch.http import tls
from rpavouk.fetch.links import resolve
from rpavouk.fetch.recent import Recent

MAX_FILES = 3  # for one chain
MAX_ADDRESSES = 2  # tried for one file
REMEMBERED = 64  # each has a copy of the system's authorities, about 1 MB
SECONDS = 10
SECONDS_AFTER_FAILURE = 30  # less than a host rests after a TLS failure


class Source(NamedTuple):
    """Where a chain goes on, and whether the host that said so may lead to private addresses."""

    urls: tuple[str, ...]
    may_be_private: bool


def source_of(certificate: bytes, may_be_private: bool) -> Source:
    from rpavouk.fetch.http.certificates import issuer_addresses  # slow to load, and most crawls never need it

    resolved = (resolve(url, url) for url in issuer_addresses(certificate))
    urls = [url for url in resolved if url and url.startswith("http:")]  # https could need a certificate in turn
    return Source(tuple(urls[:MAX_ADDRESSES]), may_be_private)


class Issuers:
    """Each source has a context of its own, so that one site's false certificate cannot spoil another's chain."""

    def __init__(self, download: Callable[[str, bool], Awaitable[bytes]]) -> None:
        self._download = download
        self._contexts: Recent[Source, tuple[float, asyncio.Task[ssl.SSLContext | None]]] = Recent(REMEMBERED)
        self._running: set[asyncio.Task[ssl.SSLContext | None]] = set()

    async def context(self, source: Source) -> ssl.SSLContext | None:
        """One that verifies with the help of the source's certificates; None if it gives none."""
        retry_at, task = self._contexts.get(source) or (0.0, None)
        if task is None or (task.done() and task.result() is None and retry_at < time.monotonic()):
            self._running.add(task := asyncio.create_task(self._complete(source)))
            task.add_done_callback(self._running.discard)
            self._contexts.put(source, (time.monotonic() + SECONDS_AFTER_FAILURE, task))
        return await asyncio.shield(task)

    async def _complete(self, source: Source) -> ssl.SSLContext | None:
        chain: list[bytes] = []
        try:
            async with asyncio.timeout(SECONDS):
                for _ in range(MAX_FILES):
                    if not (found := [each for each in await self._fetch(source) if each not in chain]):
                        break
                    chain += found
                    source = source_of(found[-1], source.may_be_private)
        except TimeoutError:
            pass  # what has come may be enough
        return await asyncio.to_thread(tls.verifying_context, b"".join(chain)) if chain else None

    async def _fetch(self, source: Source) -> list[bytes]:
        from rpavouk.fetch.http.certificates import intermediates_in

        for url in source.urls:
            if found := intermediates_in(await self._download(url, source.may_be_private)):
                return found
        return []

    def close(self) -> None:
        for task in self._running:
            task.cancel()
