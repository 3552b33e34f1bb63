import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpavouk import addresses
from rpavouk.crawl.page_task import resolve_all
from rpavouk.errors import InputError
from rpavouk.fetch.links import parse_start, resolve

BASE = "http://example.org/a/b.html?x=1"


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("../c/./d.html#top", "http://example.org/c/d.html"),
        ("?y=2", "http://example.org/a/b.html?y=2"),
        ("//user:secret@Example.COM:80", "http://example.com/"),
        ("http://háčky.example/č", "http://xn--hky-ela4t.example/%C4%8D"),
        ("/mail/a@b", "http://example.org/mail/a@b"),
        ("mailto:a@example.org", None),
        ("http://example.org:port/", None),
        ("/" + "a" * 5000, None),
    ],
)
def test_links_resolve_as_in_a_browser_but_lose_passwords(link, expected):
    assert resolve(BASE, link) == expected


def test_a_legacy_page_has_its_query_in_its_own_encoding():
    assert resolve(BASE, "/ž?q=ž&r=я", "cp1250") == "http://example.org/%C5%BE?q=%9E&r=%26%231103%3B"


@pytest.mark.parametrize(
    "spelling",
    ["/~a/?id=1", "/%7ea?id=1", "/~a?id=1&utm_source=x", "/~a;jsessionid=AB12?id=1", f"/~a?sid={'f' * 32}&id=1"],
)
def test_spellings_of_one_address_share_a_key(spelling):
    assert addresses.key(f"http://h{spelling}") == addresses.key("http://h/~a?id=1")


@pytest.mark.parametrize(("one", "other"), [("/a?sid=1", "/a?sid=2"), ("/a%2Fb", "/a/b"), ("/A", "/a")])
def test_different_addresses_do_not(one, other):
    assert addresses.key(f"http://h{one}") != addresses.key(f"http://h{other}")


@pytest.mark.parametrize("typed", ["example.org", " HTTP://Example.ORG/ ", "<http://example.org>", "//example.org#a"])
def test_a_start_address_may_be_typed_loosely(typed):
    assert parse_start(typed).url == "http://example.org/"


def test_a_bad_start_address_is_refused_without_its_password():
    with pytest.raises(InputError) as error:
        parse_start("gopher://me:secret@example.org/")
    assert "secret" not in str(error.value)
    assert "example.org" in str(error.value)


@given(
    st.lists(st.sampled_from(["a", "/", "\\", ".", "..", "?", "#", ":", "http", "https", " ", "\t", "é"]), max_size=6),
    st.sampled_from([BASE, "https://example.org/", "ftp://example.org/a/?b/c"]),
)
def test_the_cached_resolution_equals_the_plain_one(pieces, base):
    expected = resolve(base, link := "".join(pieces))
    assert list(resolve_all(base, [link]).values()) == ([expected] if expected else [])
