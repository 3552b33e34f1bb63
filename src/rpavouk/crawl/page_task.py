"""A worker's whole job for one fetched page: the pipeline, its links, and its archive record."""

import functools
from collections.abc import Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from rpavouk import addresses
from rpavouk.document import Fate, ProcessedPage, RawDocument, Skipped
from rpavouk.fetch.links import MAX_ADDRESS_LENGTH, resolve
from rpavouk.readers import feed

if TYPE_CHECKING:  # the coordinator imports this module too, and has no use for a parser or a tokeniser
    from rpavouk.language import Recognition
    from rpavouk.pipeline.stages import Pipeline

FAIR_SHARE = 0.2  # of a page's text in the wanted languages, for its links to be followed

Links = dict[int, str]  # by key


class Verdict(Enum):
    WANTED = auto()
    UNWANTED = auto()
    UNKNOWN = auto()
    THIN = auto()  # too little text to judge


class PageResult(NamedTuple):
    result: ProcessedPage | Skipped
    verdict: Verdict
    links: Links
    indexes: Links  # sitemaps and feeds
    paragraph_hashes: bytes = b""
    nofollow: bool = False
    warc_record: bytes = b""


def process_page(
    pipeline: "Pipeline", raw: RawDocument, is_index: bool, with_feeds: bool, with_warc: bool
) -> PageResult:
    processed = pipeline.process(raw, feed.READER if is_index else None, with_indexes=True)
    result, reading, nofollow = processed.result, processed.reading, processed.nofollow
    if reading is None:
        return PageResult(result, Verdict.THIN, {}, {})
    page, encoding = reading.page, reading.encoding or "utf-8"
    if processed.recognition is None:  # a sitemap or feed
        return PageResult(result, Verdict.THIN, resolve_all(raw.url, page.links), resolve_all(raw.url, page.indexes))
    base = (page.base and resolve(raw.url, page.base, encoding)) or raw.url
    links = {} if nofollow else resolve_all(raw.url, page.links, base, encoding)
    feeds = resolve_all(raw.url, feed.feeds_of(raw.body), base) if with_feeds and not nofollow else {}
    warc_record = b""
    if with_warc and (isinstance(result, ProcessedPage) or result.fate == Fate.NO_TEXT):
        from rpavouk.archive.warc_writer import response_record

        warc_record = response_record(raw, reading.reader.media_types[0])
    verdict = _verdict(processed.recognition, pipeline.recipe.languages)
    return PageResult(result, verdict, links, feeds, processed.paragraph_hashes, nofollow, warc_record)


def _verdict(recognition: "Recognition", wanted: tuple[str, ...]) -> Verdict:
    if recognition.language and (not wanted or recognition.language in wanted):
        return Verdict.WANTED
    if sum(recognition.shares.get(language, 0.0) for language in wanted) >= FAIR_SHARE:
        return Verdict.WANTED
    if not recognition.enough_text:
        return Verdict.THIN
    return Verdict.UNWANTED if recognition.language else Verdict.UNKNOWN


def resolve_all(url: str, links: Iterable[str], base: str | None = None, encoding: str = "utf-8") -> Links:
    """The links of the page at `url`. Only a local file may link to local files, whatever its <base> says."""
    base = base or url
    path = base.partition("?")[0]
    folder, site = path[: path.rindex("/") + 1], f"{addresses.origin(base)}/"
    found: Links = {}
    is_local = url.startswith("file:")
    for link in links:
        if len(link) > 2 * MAX_ADDRESS_LENGTH:  # an embedded picture, which the cache must not keep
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
    url = resolve(base, link, encoding)
    return (addresses.key(url), url) if url and (is_local or not url.startswith("file:")) else None
