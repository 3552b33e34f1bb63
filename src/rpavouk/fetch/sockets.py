"""Keeping a crawl's sockets within the limit on open files."""

from rpavouk.settings import CrawlOptions
from rpavouk.system import allow_open_files

CONNECTIONS_WITHOUT_DELAY = 8  # to one host
ACTIVE_HOSTS_PER_CONNECTION = 8
OTHER_FILES, SPARE_FILES = 128, 512
FILES_PER_CONNECTION = 4  # a page's socket and its spool, and two sockets for rules


def host_capacity(options: CrawlOptions) -> int:
    """How many hosts may be active, if each is to keep its connections open."""
    wanted = options.connections * ACTIVE_HOSTS_PER_CONNECTION
    return max(1, min(wanted, (_open_files(options) - OTHER_FILES) // _files_per_host(options)))


def idle_capacity(options: CrawlOptions) -> int:
    """How many connections may stay open between requests."""
    room = _open_files(options) - OTHER_FILES - FILES_PER_CONNECTION * options.connections
    return max(0, min(room, host_capacity(options) * _files_per_host(options)))


def _files_per_host(options: CrawlOptions) -> int:
    return 2 if options.delay else CONNECTIONS_WITHOUT_DELAY + 1


def _open_files(options: CrawlOptions) -> int:
    """The limit, once it has been raised as far as is useful and allowed."""
    hosts = options.connections * ACTIVE_HOSTS_PER_CONNECTION
    of_hosts = hosts * (_files_per_host(options) + 1)  # a name's look-up takes a socket too
    return allow_open_files(of_hosts + FILES_PER_CONNECTION * options.connections + SPARE_FILES)
