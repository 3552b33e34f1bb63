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


_ENDING = re.compile(r"(?:/(?:index|default|home))?(?:\.(?:s?html?|php\d?|aspx?|jsp))?$")
_HOME = re.compile(r"(?:/[a-z]{2}(?:[-_][a-z]{2})?)?")
_YEAR = r"/(?:19|20)\d\d"
_LISTING_PATH = re.compile(
    rf"/{_any_of('groupings')}(?:/[^/]+)?$|/{_any_of('collections')}$|/{_any_of('pages')}/\d{{1,4}}$"
    rf"|{_YEAR}/\d\d?$|/search/label/|_archive$"
)
_PERHAPS_LISTING_PATH = re.compile(
    rf"/{_any_of('weak-groupings')}(?:/[^/]+)?$|/{_any_of('collections')}/\d{{1,3}}$"
    rf"|/(?:index|{_any_of('pages')}[-_]?)\d{{1,4}}$|{_YEAR}(?:/\d\d?/\d\d?)?$"
)
_LISTING_QUERY = re.compile(rf"(?:^|&){_any_of('parameters')}=[^&]")
_PERHAPS_LISTING_QUERY = re.compile(rf"(?:^|&){_any_of('weak-parameters')}=[^&]")
_ITEM_QUERY = re.compile(r"(?:^|&)(?:id|p|article|post|item)=\d")
_THREAD = re.compile(
    rf"[/?]{_any_of('forums')}[/.?]|/{_any_of('threads')}/(?:\d|[^/]+[/.-]\d+(?:/|$))|[?&;](?:topic|thread|tema)=\d"
)
_LISTING_TITLE = re.compile(rf"{_any_of('groupings')}(?: archives?)? ?[:：]")
_PERSON = re.compile(rf"(?<![a-z]){_any_of('people')}[/.?=:;&]|/u/|/@[^/]+/?$")
_SITE_PREFIX = re.compile(r"^(?:www\d?|m)\.")
_FURTHER, _PERMALINK = (
    tuple(phrase.replace("-", " ") for phrase in _WORDS[kind].split()) for kind in ("further", "permalink")
)
_FURTHER_ALONE = frozenset(_WORDS["further-alone"].split())
_TIME_OR_DAY = re.compile(r"\d\d?:\d\d(?: ?[ap]m)?|(?:\d\d?\.? ?\w{1,10}\.?|\w{3,10} \d\d?,) ?(?:19|20)\d\d", re.I)


def _parts(url: str) -> tuple[str, str]:
    """The path without what only names a folder's own page, and the query."""
    path = unquote(addresses.path_of(url)).lower().replace("//", "/").rstrip("/")
    return _ENDING.sub("", path, count=1), url.partition("?")[2].lower()


def is_home(url: str) -> bool:
    path, query = _parts(url)
    return not query and not url.startswith("file:") and _HOME.fullmatch(path) is not None


def is_like_a_listing(url: str) -> bool:
    path, query = _parts(url)
    return bool(_LISTING_PATH.search(path) or _LISTING_QUERY.search(query)) and not _ITEM_QUERY.search(query)


def may_be_a_listing(url: str) -> bool:
    """Such as /news/7, which is a page of teasers on one site and an article on another."""
    path, query = _parts(url)
    return bool(_PERHAPS_LISTING_PATH.search(path) or _PERHAPS_LISTING_QUERY.search(query))


def is_titled_like_a_listing(title: str | None) -> bool:
    """Such as "Tag: Prague"."""
    return _LISTING_TITLE.match((title or "").lower()) is not None


def is_like_a_thread(url: str) -> bool:
    return _THREAD.search(url.lower()) is not None


def leads_further(label: str) -> bool:
    """Such as "Read more"."""
    words = label.strip("[]()…. ›»→").casefold()
    return words.startswith(_FURTHER) or words in _FURTHER_ALONE


def is_permalink(label: str) -> bool:
    """Blogs often make a link of a post's time."""
    return label.lstrip("[(").casefold().startswith(_PERMALINK) or _TIME_OR_DAY.fullmatch(label) is not None


def _site(url: str) -> str:
    return _SITE_PREFIX.sub("", addresses.hostname(url).lower())


class Neighbours:
    """The other pages of a page's site."""

    def __init__(self, url: str, page: Page) -> None:
        self._base = (page.base and _joined(url, page.base)) or url
        self._sites, (path, query) = {_site(url)}, _parts(url)
        if url.startswith("file:"):  # a saved page links to the site that it came from, more than to any other
            sites = Counter(_site(link) for link in page.links if link.startswith("http"))
            self._sites.update(site for site, _ in sites.most_common(1))
        self._own = {(path, query)}
        self.original: str | None = None  # the page of which this one says that it is a copy, such as for printing
        if canonical := page.metadata.canonical:
            self.original = None if url.startswith("file:") else self.resolve(canonical)
            self._sites.add(_site(canonical))
            self._own.add(_parts(canonical))
        self._own.add((path, ""))

    def resolve(self, link: str) -> str | None:
        """None unless it may lead to an article of the site: not to this page, the home page or a person's profile."""
        target = _joined(self._base, link)
        if not target or _site(target) not in self._sites:
            return None
        path, query = parts = _parts(target)
        if parts in self._own or (not query and _HOME.fullmatch(path)) or _PERSON.search(f"{path}?{query}"):
            return None
        return target


def _joined(base: str, link: str) -> str | None:
    try:
        return ada_url.join_url(base, link)
    except ValueError:
        return None
