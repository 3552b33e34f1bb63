"""Whether a page is a listing, by its shape, its markup and its address. No one of the three holds on every site."""

from collections.abc import Collection
from typing import NamedTuple

from rpavouk.readers import Claim, Page
from rpavouk.steps.listings import places
from rpavouk.steps.listings.shape import LONGEST_TEASER, MANY, MOST, Shape
from rpavouk.steps.running_text import SENTENCE

NOTE, INTRODUCTION, LONG_INTRODUCTION = 40, 120, 400  # words
NEARLY_ALL = 0.9
MAX_AWAITED = 30


class Verdict(NamedTuple):
    reason: str = ""  # why it is a listing; empty if it is none, or if that is in doubt
    waits_for: list[str] | None = None  # if it is in doubt, the pages that will tell
    teasers: Collection[int] = ()  # its paragraphs that stand for other pages


def judge(page: Page, url: str) -> Verdict:
    claims, neighbours = page.survey().claims, places.Neighbours(url, page)
    is_home = places.is_home(url)
    is_article = Claim.ARTICLE in claims and Claim.LISTING not in claims and not is_home
    sign = _sign(page, url)
    shape = Shape(page, neighbours)
    if Claim.FORUM in claims or places.is_like_a_thread(url):  # its posts look like entries, and it has pages
        return Verdict("a list of links" if shape.linked > max(shape.total, NOTE) else "")
    if is_article and shape.own >= NOTE:
        sign = ""
    if sign and _has_no_text_of_its_own(shape):
        return Verdict(sign)
    if not is_article and (reason := _reason_by_shape(shape, is_home=is_home)):
        return Verdict(reason)
    spanning = [series for series in shape.series if shape.is_spanned_by(series)]
    teasers = set() if shape.is_mostly_others else _teasers(shape)
    if not (sign or is_home or shape.is_mostly_others or (spanning and not is_article)):
        return Verdict(teasers=teasers)
    entries = [*shape.titled, *(entry for series in spanning for entry in series.entries)]
    targets = [entry.target for entry in entries] or _content_links(page, neighbours)
    return Verdict("", list(dict.fromkeys(targets))[:MAX_AWAITED], teasers.union(shape.cut_short if sign else ()))


def _sign(page: Page, url: str) -> str:
    claims = page.survey().claims
    if Claim.LISTING in claims and Claim.ARTICLE not in claims:
        return "by its markup"
    if places.is_like_a_listing(url):
        return "by its address"
    return "by its headline" if places.is_titled_like_a_listing(page.metadata.headline) else ""


def _has_no_text_of_its_own(shape: Shape) -> bool:
    """For a page that shows a sign of being a listing."""
    if shape.is_mostly_others or any(shape.is_spanned_by(each) and shape.are_teasers(each) for each in shape.series):
        return True
    if not shape.series and shape.linked < SENTENCE:  # such as a school's page of news
        return shape.own < NOTE
    has_many = len(shape.titled) >= MANY or len(shape.cut_short) >= MANY
    return shape.own < (LONG_INTRODUCTION if has_many else INTRODUCTION)


def _reason_by_shape(shape: Shape, *, is_home: bool) -> str:
    linked_share = MOST if shape.total < NOTE else NEARLY_ALL
    if shape.total < INTRODUCTION and shape.linked > linked_share * (shape.linked + shape.total):
        return "a list of links"
    if len(shape.titled) >= MANY and shape.own < (NOTE if is_home else SENTENCE) and not shape.is_mostly_others:
        return "a list of links"
    if not (shape.is_mostly_others or (is_home and shape.own < min(INTRODUCTION, shape.total / 2))):
        return ""
    if shape.cut_short or all(shape.are_teasers(series) for series in shape.series if series.is_titled):
        return "a list of teasers"
    # Elsewhere, long texts under linked headings may as well be the sections of a manual.
    return "it shows other pages whole" if is_home and len(shape.titled) > 1 else ""


def _teasers(shape: Shape) -> set[int]:
    lists = [series.entries for series in shape.series if series.is_titled and len(series.entries) > 1]
    short = [entries for entries in lists if all(shape.count(entry.paragraphs) <= LONGEST_TEASER for entry in entries)]
    return {at for entries in short for entry in entries for at in entry.paragraphs}


def _content_links(page: Page, neighbours: places.Neighbours) -> list[str]:
    """Those that are likeliest to be main content come first."""
    ratings, links = page.ratings, page.survey().links
    order = sorted(links, key=lambda at: -ratings[at]) if ratings else list(links)
    return list(filter(None, [neighbours.resolve(links[at].address) for at in order[: 2 * MAX_AWAITED]]))
