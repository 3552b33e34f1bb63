import pytest

from rpavouk.readers.html.page import parse_html

CC = "https://creativecommons.org"


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ('<meta name="ROBOTS" content="NoIndex,nofollow">', {"noindex", "nofollow"}),
        ("<meta name=robots content=none>", {"none", "noindex", "nofollow"}),
        ("<meta name=robots content=noai><meta name=rpavouk content=noindex>", {"noai", "noindex"}),
        ("<meta name=otherbot content=noindex>", set()),
    ],
)
def test_directives_for_all_robots_and_for_ours_add_up(page, expected):
    assert parse_html(page).robots == expected


@pytest.mark.parametrize(("content", "expected"), [("1", True), (" 0 ", False), ("maybe", None)])
def test_mining_is_reserved_by_one_and_allowed_by_zero(content, expected):
    assert parse_html(f'<meta name="tdm-reservation" content="{content}">').tdm_reserved is expected


@pytest.mark.parametrize(
    "page", ["<html lang=cs>", "<html xml:lang=cs>", "<meta http-equiv=Content-Language content=cs>"]
)
def test_the_declared_language_is_read(page):
    assert parse_html(page).declared_language == "cs"


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (f'<a href="{CC}/licenses/by-nc-sa/3.0/cz/">x</a>', "CC BY-NC-SA 3.0"),
        (f'<link rel="License" href="{CC}/publicdomain/zero/1.0/">', "CC0 1.0"),
        (f'<a href="{CC}/about/">x</a>', None),
    ],
)
def test_a_link_to_creative_commons_names_the_licence(page, expected):
    assert parse_html(page).metadata.licence == expected


@pytest.mark.parametrize(("rel", "expected"), [("", None), ("license", "CC BY 4.0")])
def test_of_several_licences_only_one_marked_as_the_pages_own_counts(rel, expected):
    page = f'<a href="{CC}/licenses/by-sa/2.0/">foto</a><a rel="{rel}" href="{CC}/licenses/by/4.0/">text</a>'
    assert parse_html(page).metadata.licence == expected
