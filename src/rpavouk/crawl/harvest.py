"""A worker's whole job for one fetched page: the pipeline, its links, and its archive record."""

import functools
from collections.abc import Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from rpavouk import addresses
from rpavouk.crawl import sitemaps
from rpavouk.document import Document, Fate, RawDocument, Skipped

if TYPE_CHECKING:  # the coordinator imports this module too, and has no use for a parser or a tokeniser
    from rpavouk.language import Recognition
    from rpavouk.pipeline.processing import Pipeline

FAIR_SHARE = 0.2  # of a page's text in the wanted languages, for its links to be followed

Links = dict[int, str]  # by key


class Verdict(Enum):
    WANTED = auto()
    UNWANTED = auto()
    UNKNOWN = auto()
    THIN = auto()  # too little text to judge


class Harvest(NamedTuple):
    result: Document | Skipped
    verdict: Verdict
    links: Links
    indexes: Links
    sketch: bytes = b""
    nofollow: bool = False
    record: bytes = b""


def harvest(pipeline: "Pipeline", raw: RawDocument, is_index: bool, with_feeds: bool, with_record: bool) -> Harvest:
    if is_index or sitemaps.is_index(raw.body):
        pages, further = sitemaps.read_index(raw.body)
        return Harvest(Skipped(Fate.INDEX), Verdict.THIN, resolve_all(raw.url, pages), resolve_all(raw.url, further))
    result, reading, nofollow, sketch = pipeline.process(raw)
    if reading is None:
        return Harvest(result, Verdict.THIN, {}, {})
    page = reading.page
    base = (page.base and addresses.resolve(raw.url, page.base, reading.encoding)) or raw.url
    links = {} if nofollow else resolve_all(raw.url, page.links, base, reading.encoding)
    feeds = resolve_all(raw.url, sitemaps.feeds_of(raw.body), base) if with_feeds and not nofollow else {}
    record = b""
    if with_record and (isinstance(result, Document) or result.fate == Fate.NO_TEXT):
        from rpavouk.archive.writing import response_record

        record = response_record(raw)
    verdict = _verdict(reading.judgement, pipeline.recipe.languages)
    return Harvest(result, verdict, links, feeds, sketch, nofollow, record)


def _verdict(judgement: "Recognition", wanted: tuple[str, ...]) -> Verdict:
    if judgement.language and (not wanted or judgement.language in wanted):
        return Verdict.WANTED
    if sum(judgement.shares.get(language, 0.0) for language in wanted) >= FAIR_SHARE:
        return Verdict.WANTED
    if not judgement.enough_text:
        return Verdict.THIN
    return Verdict.UNWANTED if judgement.language else Verdict.UNKNOWN


def resolve_all(url: str, links: Iterable[str], base: str | None = None, encoding: str = "utf-8") -> Links:
    """Only a local file may link to local files, whatever its <base> says."""
    base = base or url
    path = base.partition("?")[0]
    folder, site = path[: path.rindex("/") + 1], f"{addresses.origin(base)}/"
    found: Links = {}
    is_local = url.startswith("file:")
    for link in links:
        if len(link) > 2 * addresses.MAX_ADDRESS_LENGTH:  # an embedded picture, which the cache must not keep
            continue
        # A site's pages repeat their links, so resolve each against the least of the base that it needs.
        if link.startswith(("/", "http://", "https://")):
            needs = site
        else:
            needs = folder if (link[:1].isalnum() and ":" not in link) or link[:1] == "." else base
        if (resolved := _resolve(needs, link, encoding, is_local)) and resolved[0] not in found:
            found[resolved[0]] = resolved[1]
    return found


@functools.lru_cache(maxsize=2**14)
def _resolve(base: str, link: str, encoding: str, is_local: bool) -> tuple[int, str] | None:
    url = addresses.resolve(base, link, encoding)
    return (addresses.key(url), url) if url and (is_local or not url.startswith("file:")) else None
