"""Finding the entries of a listing: like-made stretches of a page, each with a link to the page that it stands for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from rpavouk.document import HEADING_ROLES
from rpavouk.readers import Page
from rpavouk.steps.listings.places import Neighbours
from rpavouk.steps.running_text import count_words

TITLE_LINKED = 0.6  # of a paragraph, for it to be another page's title
MIN_PLAIN_TITLES, MIN_PLAIN_TITLE_WORDS = 3, 3  # for titles that are not marked up as headings
MAX_LINK_LINE_WORDS = 25  # a longer paragraph with a link is running text
LEAST_SPANNED = 0.25  # of the page's words, between the first and the last link of a series without headings
MAX_SERIES = 40  # the longest of a page are looked at


class Entry(NamedTuple):
    paragraphs: range
    target: str


class Series(NamedTuple):
    """Entries whose links stand in like elements."""

    entries: list[Entry]
    is_titled: bool  # each link is its page's title, rather than a date or a "read more"


def find_series(page: Page, words: Sequence[float], neighbours: Neighbours) -> Iterator[Series]:
    """`words` has a count for each paragraph. Only a linked heading makes a series alone."""
    survey, roles = page.survey(), page.roles or ""
    for is_heading, group in _groups(page, words):
        if is_heading and len({page.paragraphs[at] for at in group}) < len(group) / 2:  # "Re: ..." above each post
            continue
        targets: dict[str, int] = {}
        for at in group:
            if target := neighbours.resolve(survey.links[at].address):
                targets.setdefault(target, at)
        if len(links := list(targets.values())) > 1:
            spans = _spans(links, survey.joins, roles)
            yield Series(list(map(Entry, spans, targets)), is_heading or _are_titles(page, links, spans))
        elif (
            links and is_heading and page.paragraphs[links[0]].casefold() not in (page.metadata.title or "").casefold()
        ):
            yield Series([Entry(_lone_span(links[0], survey.joins, roles), *targets)], is_titled=True)


def _groups(page: Page, words: Sequence[float]) -> list[tuple[bool, list[int]]]:
    """The paragraphs with links, by their place. Menus are left out, as they have no text between their links."""
    roles = page.roles or ""
    groups: defaultdict[tuple[int, bool], list[int]] = defaultdict(list)
    for at, (_, share, place) in page.survey().links.items():
        is_heading = roles[at] in HEADING_ROLES
        if share >= TITLE_LINKED if is_heading else words[at] <= MAX_LINK_LINE_WORDS:
            groups[place, is_heading].append(at)
    before = list(accumulate(words))
    found = [
        (is_heading, group)
        for (_, is_heading), group in groups.items()
        if is_heading or before[group[-1]] - before[group[0]] > LEAST_SPANNED * before[-1]
    ]
    return sorted(found, key=lambda each: (each[0], len(each[1])), reverse=True)[:MAX_SERIES]


def _are_titles(page: Page, links: list[int], spans: list[range]) -> bool:
    """Whether the links are titles, each in an element with its entry, unlike the "read also" lines of an article."""
    survey, texts = page.survey(), {page.paragraphs[at] for at in links}
    titles = sum([count_words(text) >= MIN_PLAIN_TITLE_WORDS and not text[-1].isdigit() for text in texts])
    return (
        titles >= max(MIN_PLAIN_TITLES, 0.7 * len(links))
        and all(survey.links[at].share >= TITLE_LINKED for at in links)
        and all(len(span) == 1 or survey.joins[span[-1]] > survey.joins[span[0]] for span in spans[1:-1])
    )


def _spans(links: list[int], joins: Sequence[int], roles: str) -> list[range]:
    """Two entries part where their paragraphs hang together least: of several such places, at a heading or the link."""
    cuts = [
        min(range(before + 1, at + 1), key=lambda cut: (joins[cut], roles[cut] not in HEADING_ROLES, -cut))
        for before, at in pairwise(links)
    ]
    start, stop, depth = links[0], links[-1] + 1, joins[cuts[-1]]
    while start and joins[start] > joins[cuts[0]]:
        start -= 1
    is_flat = links[-2] + 1 < cuts[-1] and joins[cuts[-1] - 1] == depth  # no element holds a whole entry
    while stop < len(joins) and (
        joins[stop] > depth or (is_flat and joins[stop] == depth and not _ends(roles, stop, links[-1]))
    ):
        stop += 1
    return [range(*pair) for pair in pairwise([start, *cuts, stop])]


def _lone_span(link: int, joins: Sequence[int], roles: str) -> range:
    """All under the heading, up to the next of its level or the end of the element that it opens."""
    stop = link + 1
    depth = joins[link] + (stop < len(joins) and joins[stop] > joins[link])
    while stop < len(joins) and joins[stop] >= depth and not _ends(roles, stop, link):
        stop += 1
    return range(link, stop)


def _ends(roles: str, at: int, link: int) -> bool:
    return roles[at] in HEADING_ROLES and roles[at] <= roles[link]
