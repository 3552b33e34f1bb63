import pytest

from rpavouk.readers.html.page import parse_html


@pytest.mark.parametrize(("content", "expected"), [("1", True), (" 0 ", False), ("maybe", None)])
def test_mining_is_reserved_by_one_and_allowed_by_zero(content, expected):
    assert parse_html(f'<meta name="tdm-reservation" content="{content}">').tdm_reserved is expected


@pytest.mark.parametrize(
    "page", ["<html lang=cs>", "<html xml:lang=cs>", "<meta http-equiv=Content-Language content=cs>"]
)
def test_the_declared_language_is_read(page):
    assert parse_html(page).declared_language == "cs"
