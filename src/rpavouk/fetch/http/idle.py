"""The connections that stay open between requests."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Hashable

from rpavouk.fetch.http.connection import Connection

_SWEEP_SECONDS = 1.0


class IdleConnections:
    """At most `most` of them, each for `seconds`. The oldest makes room."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._by_route: dict[Hashable, list[Connection]] = {}
        self._by_age: OrderedDict[Connection, tuple[Hashable, float]] = OrderedDict()
        self._sweeping: asyncio.TimerHandle | None = None

    def take(self, route: Hashable) -> Connection | None:
        while connections := self._by_route.get(route):
            self._forget(connection := connections[-1])
            if connection.is_clean:
                return connection
            connection.close()
        return None

    def keep(self, route: Hashable, connection: Connection) -> None:
        self._by_route.setdefault(route, []).append(connection)
        self._by_age[connection] = (route, time.monotonic() + self._seconds)
        if len(self._by_age) > self._most:
            self._close_oldest()
        self._sweep_later()

    def close(self) -> None:
        if self._sweeping:
            self._sweeping.cancel()
        while self._by_age:
            self._close_oldest()

    def _forget(self, connection: Connection) -> None:
        route, _ = self._by_age.pop(connection)
        self._by_route[route].remove(connection)
        if not self._by_route[route]:
            del self._by_route[route]

    def _close_oldest(self) -> None:
        self._forget(connection := next(iter(self._by_age)))
        connection.close()

    def _sweep_later(self) -> None:
        if self._by_age and not self._sweeping:
            self._sweeping = asyncio.get_running_loop().call_later(_SWEEP_SECONDS, self._sweep)

    def _sweep(self) -> None:
        while self._by_age and next(iter(self._by_age.values()))[1] < time.monotonic():
            self._close_oldest()
        self._sweeping = None
        self._sweep_later()
