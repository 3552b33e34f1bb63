"""Keeping a crawl's sockets within the limit on open files."""

import socket
from typing import Any

from rpavouk.settings import CrawlOptions
from rpavouk.system import allow_open_files

CONNECTIONS_WITHOUT_DELAY = 8  # to one host
ACTIVE_HOSTS_PER_CONNECTION = 8
IDLE_PER_ACTIVE_HOST = 8  # connections to hosts that have left stay open for some seconds
OTHER_FILES, SPARE_FILES = 128, 512
REQUESTS_PER_CONNECTION = 3  # one for a page and two for rules


def host_capacity(options: CrawlOptions) -> int:
    """How many hosts may be active, if each is to keep its connections open."""
    wanted = options.connections * ACTIVE_HOSTS_PER_CONNECTION
    return max(1, min(wanted, (_open_files(options) - OTHER_FILES) // _files_per_host(options)))


def _files_per_host(options: CrawlOptions) -> int:
    return 2 if options.delay else CONNECTIONS_WITHOUT_DELAY + 1


def _open_files(options: CrawlOptions) -> int:
    """The limit, once it has been raised as far as is useful and allowed."""
    hosts = options.connections * ACTIVE_HOSTS_PER_CONNECTION
    return allow_open_files(hosts * max(_files_per_host(options), IDLE_PER_ACTIVE_HOST) + SPARE_FILES)


class KeptSockets:
    """The sockets that may stay open between requests. aiohttp has no limit on idle ones."""

    def __init__(self, options: CrawlOptions) -> None:
        self._most = _open_files(options) - OTHER_FILES - REQUESTS_PER_CONNECTION * options.connections
        self._made: list[socket.socket] = []
        self._requests = 0

    def add(self, made: socket.socket) -> socket.socket:
        self._made.append(made)
        return made

    def has_room(self, under_way: int) -> bool:
        """Whether one more may be kept, given that each of the requests `under_way` may yet make a socket."""
        self._requests += 1
        if self._requests > len(self._made) // 4:  # seldom enough for a constant cost per request
            self._made, self._requests = [made for made in self._made if made.fileno() >= 0], 0
        return len(self._made) + under_way < self._most


def any_socket(address_info: tuple[Any, ...]) -> socket.socket:
    return socket.socket(*address_info[:3])
