"""With --languages: spending requests where they yield new text in those languages."""

import re

from rpavouk import addresses
from rpavouk.crawl.hosts import Host
from rpavouk.store.tables.yields import Sections

DOUBTFUL_YIELD = 0.15  # reached after three pages without a useful one
PATIENCE_WITH_HOST, PATIENCE_WITH_SECTION = 20, 10  # pages before giving up, if none was useful
PATIENCE_PER_USEFUL_PAGE = 50
START_HOST_FACTOR = 10
_LANGUAGE_PARAMETER = re.compile(r"[?&](?:lang|language|lng|locale|hl|l)=[^&]*", re.I)


def expected_yield(pages: int, useful: int) -> float:
    """The share of useful pages; one half for what has not been tried."""
    return (useful + 0.5) / (pages + 1)


class Steering:
    """A section is a host's top folder, together with a language parameter if its addresses have one."""

    def __init__(self, sections: Sections, tunnel: int) -> None:
        self._sections = sections
        self._tunnel = tunnel

    def learn(self, host: Host, url: str, *, useful: bool) -> None:
        host.priority = expected_yield(host.judged, host.useful)
        self._sections.count(section_hash(url), useful=useful)

    def rank(self, host: Host, url: str) -> int | None:
        """0 for an address worth fetching, 1 for one that should wait for those, None for one to give up."""
        pages, useful = self._sections.pages_and_useful(section_hash(url))
        factor = (self._tunnel + 1) * (START_HOST_FACTOR if host.is_start else 1)
        if pages >= factor * PATIENCE_WITH_SECTION + useful * PATIENCE_PER_USEFUL_PAGE:
            return None
        if not useful and host.judged >= factor * PATIENCE_WITH_HOST + host.useful * PATIENCE_PER_USEFUL_PAGE:
            return None
        return int(expected_yield(pages, useful) < DOUBTFUL_YIELD)


def section_hash(url: str) -> int:
    origin = addresses.origin(url)
    first, slash, _ = url[len(origin) + 1 :].partition("?")[0].partition("/")
    language = found[0][1:] if (found := _LANGUAGE_PARAMETER.search(url)) else ""
    return addresses.hash64(f"section {origin}/{first if slash else ''}?{language}")
