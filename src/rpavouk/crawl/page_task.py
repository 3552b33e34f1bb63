"""A worker's whole job for one fetched page: the pipeline, its links, and its archive record."""

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from itertools import filterfalse
from typing import TYPE_CHECKING, NamedTuple

from rpavouk import addresses, readers
from rpavouk.addresses import joining
from rpavouk.document import TDM_RESERVED, UNREADABLE, Fate, ProcessedPage, RawDocument, Skipped
from rpavouk.fetch.links import MAX_ADDRESS_LENGTH, resolve
from rpavouk.fetch.protocol import Failure
from rpavouk.fetch.validators import NO_VALIDATORS, Validators
from rpavouk.lockstep import Staged
from rpavouk.pipeline.headers import header_links, read_headers
from rpavouk.pipeline.opt_outs import opt_outs_of
from rpavouk.readers import Page, Reader, feed, html

if TYPE_CHECKING:  # the coordinator imports this module too, and has no use for a parser or a tokeniser
    from rpavouk.language import Recognition
    from rpavouk.pipeline.stages import Pipeline

FAIR_SHARE = 0.2  # of a page's text in the wanted languages, for its links to be followed
MAX_NOTICE_CHARACTERS = 2000
MAX_COMPARED_CHARACTERS = 200_000  # of a page as it was sent and as it is shown
_CODE = re.compile(r"[\d/]|[a-z][A-Z]")

Links = dict[int, str]  # by key


class Verdict(Enum):
    WANTED = auto()
    UNWANTED = auto()
    UNKNOWN = auto()
    THIN = auto()  # too little text to judge


class Wishes(NamedTuple):
    """The crawl's options that a worker needs."""

    feeds: bool = False
    attachments: bool = False
    warc: bool = False
    render: str = "never"


class Markup(NamedTuple):
    """What is known of a page that may be opened in a browser. It has the texts only if it is to be, or has been."""

    encoding: str
    is_shell: bool  # an empty application
    text: str = ""
    substance: str = ""  # without menus, notices and the like


class Rendered(NamedTuple):
    """What came of opening a page in the browser."""

    note: str = ""  # for the detail of its fate
    replaces_shell: bool = False
    setback: Failure | None = None  # the page is as it was sent, and is stored so only after its last try


class PageResult(NamedTuple):
    result: ProcessedPage | Skipped
    verdict: Verdict
    links: Links
    indexes: Links  # sitemaps and feeds
    paragraph_hashes: bytes = b""
    nofollow: bool = False
    warc_record: bytes = b""
    has_header_links: bool = False  # so a page with the same bytes may have led elsewhere
    wording: int = 1  # a hash of its text without what varies from one copy of a notice to the next
    markup: Markup | None = None
    rendered: Rendered = Rendered()
    validators: Validators = NO_VALIDATORS
    index_changes: Mapping[int, float] = {}  # by key, when a sitemap index says that its sitemaps were changed

    @property
    def is_shell(self) -> bool:
        return self.markup is not None and self.markup.is_shell


def process_page(
    pipeline: "Pipeline", raw: RawDocument, is_index: bool, wishes: Wishes, browser: str = ""
) -> Staged[PageResult]:
    """`browser` is the version of the one that has rendered the body."""
    reader = feed.READER if is_index else None
    processed = yield from pipeline.staged(raw, reader, with_indexes=True, with_attachments=wishes.attachments)
    yield
    result, reading, nofollow = processed.result, processed.reading, processed.nofollow
    in_headers = resolve_all(raw.url, header_links(raw.headers))
    if reading is None:
        return _unread_result(raw, result, in_headers, wishes)
    page, encoding = reading.page, reading.encoding or "utf-8"
    base = (page.base and resolve(raw.url, page.base, encoding)) or raw.url
    if processed.recognition is None:
        return _index_result(raw.url, page, base)
    links = {} if nofollow else in_headers | resolve_all(raw.url, page.links, base, encoding)
    feeds = resolve_all(raw.url, page.indexes, base, encoding) if wishes.feeds and not nofollow else {}
    is_opted_out = isinstance(result, Skipped) and result.fate in (Fate.NOINDEX, Fate.TDM_RESERVED)
    warc_record = b""
    if wishes.warc and (isinstance(result, ProcessedPage) or result.fate in (Fate.NO_TEXT, Fate.NEEDS_BROWSER)):
        warc_record = _warc_record(raw, reading.reader, browser)
    may_open = reading.reader is html.READER and not is_opted_out and raw.url.startswith("http")
    is_compared = bool(browser) or wishes.render == "always" or (wishes.render == "auto" and page.needs_browser)
    return PageResult(
        result=result,
        verdict=_verdict(processed.recognition, pipeline.recipe.languages),
        links=links,
        indexes=feeds,
        paragraph_hashes=processed.paragraph_hashes,
        nofollow=nofollow,
        warc_record=warc_record,
        has_header_links=bool(in_headers),
        wording=_wording(page.paragraphs, processed.paragraph_hashes),
        markup=_markup(raw, page, encoding, with_texts=is_compared) if may_open else None,
    )


def _markup(raw: RawDocument, page: Page, encoding: str, *, with_texts: bool) -> Markup:
    if not with_texts:
        return Markup(encoding, page.needs_browser)
    from rpavouk.language import decode
    from rpavouk.readers.html.parser import outline_of
    from rpavouk.readers.html.shells.emptiness import substance

    paragraphs = page.paragraphs[bool(page.metadata.title) :]
    own = substance(outline_of(decode(raw.body, encoding)), paragraphs)
    text, own_text = (" ".join(each)[:MAX_COMPARED_CHARACTERS] for each in (paragraphs, own))
    return Markup(encoding, page.needs_browser, text, own_text)


def _unread_result(raw: RawDocument, result: ProcessedPage | Skipped, in_headers: Links, wishes: Wishes) -> PageResult:
    """The archive keeps a scan and its like, which another tool may be able to read."""
    headers = read_headers(raw.headers)
    opt_outs = opt_outs_of(raw, headers, Page([]))
    page = PageResult(result, Verdict.THIN, {} if opt_outs.nofollow else in_headers, {})
    if not isinstance(result, Skipped) or result.fate not in (*UNREADABLE, Fate.ATTACHMENT):
        return page
    page = page._replace(wording=addresses.hash64(raw.body))  # many such files are not one notice
    is_kept = wishes.warc and wishes.attachments and not opt_outs.noindex and TDM_RESERVED not in opt_outs.labels
    reader = readers.choose(raw.body, headers.media_type) if is_kept else None
    return page._replace(warc_record=_warc_record(raw, reader)) if reader else page


def _warc_record(raw: RawDocument, reader: Reader, browser: str = "") -> bytes:
    from rpavouk.archive.warc_writer import response_record

    return response_record(raw, reader.media_types[0], browser)


def _wording(paragraphs: Sequence[str], paragraph_hashes: bytes) -> int:
    """A guard's notice may quote the address, the time and a code. The hashes leave out only digits."""
    if sum(map(len, paragraphs)) > MAX_NOTICE_CHARACTERS:
        return addresses.hash64(paragraph_hashes)
    return addresses.hash64(" ".join(filterfalse(_CODE.search, " ".join(paragraphs).split())))


def _index_result(url: str, page: Page, base: str) -> PageResult:
    """That of a sitemap or feed."""
    from rpavouk.fetch.dates import parse_date  # slow to load

    links, indexes = resolve_all(url, page.links, base), resolve_all(url, page.indexes, base)
    detail = page.problem or ("" if links or indexes else "it lists no address")
    changes = {
        key: changed
        for link, date in page.index_dates.items()
        if (changed := parse_date(date))
        for key in resolve_all(url, [link], base)
    }
    return PageResult(Skipped(Fate.INDEX, detail), Verdict.THIN, links, indexes, index_changes=changes)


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
    if not links:
        return {}
    base, is_local = base or url, url.startswith("file:")

    def resolve_one(link: str) -> tuple[int, str] | None:
        if len(link) > 2 * MAX_ADDRESS_LENGTH:  # an embedded picture, which the cache must not keep
            return None
        # A site's pages repeat their links, so resolve each against the least of the base that it needs.
        needs_path = not link.startswith(("/", "http://", "https://", "mailto:", "javascript:", "tel:"))
        return _resolve(base if needs_path else site, link, encoding, is_local)

    site = f"{addresses.origin(base)}/"
    return joining.keyed(base, links, resolve_one)


@functools.lru_cache(maxsize=2**11)
def _resolve(base: str, link: str, encoding: str, is_local: bool) -> tuple[int, str] | None:
    url = resolve(base, link, encoding)
    return (addresses.key(url), url) if url and (is_local or not url.startswith("file:")) else None
