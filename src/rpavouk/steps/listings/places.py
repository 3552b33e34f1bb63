"""What addresses say: whether one is that of a listing or a thread, and whether a link leaves the page or the site."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import ada_url

from rpavouk import addresses
from rpavouk.readers import Page

_WORDS = tomllib.loads((Path(__file__).parent.parent / "data" / "addresses.toml").read_text("utf-8"))


def _any_of(kind: str) -> str:
    return f"(?:{'|'.join(_WORDS[kind].split())})"


_ENDING = re.compile(r"(?:/(?:index|default|home))?(?:\.(?:s?html?|php\d?|aspx?|jsp))?/*$")
_HOME = re.compile(r"(?:/[a-z]{2}(?:[-_][a-z]{2})?)?")
_LISTING_PATH = re.compile(
    rf"/{_any_of('groupings')}(?:/[^/]+)?$|/{_any_of('collections')}(?:/\d{{1,2}})?$|/{_any_of('pages')}[-_/]?\d{{1,4}}$"
    r"|/(?:19|20)\d\d(?:/\d\d?){0,2}$|/search/label/|/index\d{1,3}$|_archive$"
)
_LISTING_QUERY = re.compile(rf"(?:^|&){_any_of('parameters')}=[^&]")
_ITEM_QUERY = re.compile(r"(?:^|&)(?:id|p|t|article|post|item)=\d")
_THREAD = re.compile(rf"[/?]{_any_of('forums')}[/.?]|/{_any_of('threads')}/(?:\d|[^/]+[/.-]\d+(?:/|$))")
_LISTING_TITLE = re.compile(rf"{_any_of('groupings')}(?: archives?)? ?[:：]")
_PERSON = re.compile(rf"(?<![a-z]){_any_of('people')}[/.?=:]|/u/|/@[^/]+/?$")
_SITE_PREFIX = re.compile(r"^(?:www\d?|m)\.")


def _parts(url: str) -> tuple[str, str]:
    """The path without what only names a folder's own page, and the query."""
    return _ENDING.sub("", unquote(addresses.path_of(url)).lower(), count=1), url.partition("?")[2].lower()


def is_home(url: str) -> bool:
    path, query = _parts(url)
    return not query and not url.startswith("file:") and _HOME.fullmatch(path) is not None


def is_like_a_listing(url: str) -> bool:
    return _is_listing(*_parts(url))


def _is_listing(path: str, query: str) -> bool:
    return bool(_LISTING_PATH.search(path) or _LISTING_QUERY.search(query)) and not _ITEM_QUERY.search(query)


def is_titled_like_a_listing(title: str | None) -> bool:
    """Such as "Tag: Prague"."""
    return _LISTING_TITLE.match((title or "").lower()) is not None


def is_like_a_thread(url: str) -> bool:
    return _THREAD.search(url.lower()) is not None


def _site(url: str) -> str:
    return _SITE_PREFIX.sub("", addresses.hostname(url).lower())


class Neighbours:
    """The other pages of a page's site."""

    def __init__(self, url: str, page: Page) -> None:
        self._base = _joined(url, page.base or "") or url
        own = [url, *filter(None, [page.metadata.canonical])]
        self._sites = set(map(_site, own))
        if url.startswith("file:"):  # a saved page links to the site that it came from, more than to any other
            sites = Counter(_site(link) for link in page.links if link.startswith("http"))
            self._sites.update(site for site, _ in sites.most_common(1))
        self._own = set(map(_parts, own))

    def resolve(self, link: str) -> str | None:
        """None unless it may lead to an article of the site: not to this page, a listing or a person's profile."""
        target = _joined(self._base, link) if link else None
        if not target or _site(target) not in self._sites:
            return None
        path, query = parts = _parts(target)
        if parts in self._own or (not query and _HOME.fullmatch(path)) or _is_listing(path, query):
            return None
        return None if _PERSON.search(f"{path}?{query}") else target


def _joined(base: str, link: str) -> str | None:
    try:
        return ada_url.join_url(base, link).partition("#")[0]
    except ValueError:
        return None
