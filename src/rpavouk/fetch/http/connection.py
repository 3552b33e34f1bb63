"""One connection, as a stream of bytes."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Iterator
from typing import Any

_MAX_UNREAD_BYTES = 2**17


class Connection(asyncio.Protocol):
    """Unlike asyncio's StreamReader, it keeps what came before a reset, and notices bytes that nobody asked for."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self.error: Exception | None = None  # what ended it, unless the server closed it in good order
        self.is_idle = self.has_ended = False
        self._pieces: deque[bytes] = deque()
        self._unread_bytes = 0
        self._is_paused, self._may_wait = False, True
        self._waiter: asyncio.Future[None] | None = None

    @property
    def is_clean(self) -> bool:
        """Whether another request may be sent."""
        return not self.has_ended and not self._pieces

    async def read(self) -> bytes:
        """The next bytes; none at the end."""
        if self.is_clean and self._may_wait:
            if self._is_paused:
                self._is_paused = False
                asyncio.get_running_loop().call_soon(self._resume)
            self._unread_bytes = 0
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        return self._pieces.popleft() if self._pieces else b""

    @contextlib.contextmanager
    def without_waiting(self) -> Iterator[None]:
        """Within the block, the stream seems to end with what has arrived."""
        self._may_wait = False
        try:
            yield
        finally:
            self._may_wait = True

    def send(self, data: bytes) -> None:
        if not self.transport.is_closing():  # the next read tells why it is
            self.transport.write(data)

    def unread(self, data: bytes) -> None:
        if data:
            self._pieces.appendleft(data)

    def close(self) -> None:
        self.has_ended = True
        self.transport.abort()  # an orderly end of TLS would wait for the server

    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        if self.is_idle:
            self.close()
            return
        self._pieces.append(data)
        self._unread_bytes += len(data)
        if self._unread_bytes > _MAX_UNREAD_BYTES and not self._is_paused:
            self._is_paused = True
            self.transport.pause_reading()
        self._wake()

    def eof_received(self) -> None:
        self.has_ended = True
        self._wake()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.has_ended:
            self.has_ended, self.error = True, exc
        self._wake()

    def _resume(self) -> None:
        if not self.has_ended:
            self.transport.resume_reading()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
