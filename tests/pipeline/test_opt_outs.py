"""Directives for robots, in pages and in headers."""

import pytest

from rpavouk.document import RawDocument
from rpavouk.pipeline.headers import read_headers
from rpavouk.pipeline.opt_outs import opt_outs_of
from rpavouk.readers.html.page import parse_html

BOTH, NOINDEX, NOFOLLOW, NEITHER = (True, True), (True, False), (False, True), (False, False)


def refused(html="", headers=(), robot="ukbot"):
    raw = RawDocument("http://h/", b"", 0.0, [(b"X-Robots-Tag", each.encode()) for each in headers], robot=robot)
    return opt_outs_of(raw, read_headers(raw.headers), parse_html(html))[:2]


@pytest.mark.parametrize(
    ("directives", "expected"),
    [
        *[(f"NoIndex{between}nofollow", BOTH) for between in (",", ";", " ", " ; ", "|", "/", ".", ":", "，", " & ")],
        ("no-index, no follow", BOTH),
        ("'none'", BOTH),
        ("index; nofollow", NOFOLLOW),
        ("all, noarchive, noimageindex, nonexistent", NEITHER),
        ("max-image-preview: none, max-snippet:-1", NEITHER),
        ("unknown-rule: 3, noindex", NOINDEX),
        ("unavailable_after: Friday, 25-Jun-10 15:00:00 PST, noindex", NOINDEX),
        ("otherbot: noindex, nofollow", NEITHER),
        ("nofollow; otherbot: noindex", NOFOLLOW),
        ("otherbot: nofollow, rpavouk: noindex", NOINDEX),
        ("otherbot: index, *: noindex", NOINDEX),
        ("rpavouk/1.0: none", BOTH),
        ("UKbot 2.1:noindex", NOINDEX),
        ("ukbot, otherbot: nofollow", NOFOLLOW),
        ("ukbot-news: noindex", NEITHER),
    ],
)
def test_a_page_and_a_header_are_read_alike(directives, expected):
    assert refused(f'<meta name="ROBOTS" content="{directives}">') == refused(headers=[directives]) == expected


@pytest.mark.parametrize("name", ["rpavouk", "UKbot", "ukbot/1.0", "otherbot, ukbot", "robot", "X-Robots-Tag"])
@pytest.mark.parametrize("robot", ["ukbot", "ukbot 1.0"])
def test_a_page_may_address_us_by_name(name, robot):
    assert refused(f'<meta name="{name}" content="noindex">', robot=robot) == NOINDEX


@pytest.mark.parametrize("name", ["otherbot", "ukbot2", "description", "st:robots", "original-robots"])
def test_other_names_are_not_ours(name):
    assert refused(f'<meta name="{name}" content="none">') == NEITHER


def test_each_header_begins_by_addressing_all_and_they_add_up():
    assert refused("<meta name=robots content=nofollow>", ["otherbot: all", "noindex"]) == BOTH
