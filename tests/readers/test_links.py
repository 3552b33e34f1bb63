import pytest

from rpavouk.readers.html.page import parse_html
from rpavouk.readers.page import MAX_LINKS
from rpavouk.readers.text import parse_plain


@pytest.mark.parametrize(
    "page",
    [
        "<A title='a > b' HREF=cíl?a=1&amp;b=2#kotva>x</A>",
        '<map><area href="cíl?a=1&b=2"></map>',
        '<frameset><frame src="cíl?a=1&b=2"></frameset>',
        '<frameset><noframes><a href="cíl?a=1&b=2">x</a></noframes></frameset>',
        '<iframe src="cíl?a=1&b=2"></iframe>',
        '<meta http-equiv="Refresh" content="0; URL=cíl?a=1&b=2">',
        '<link rel="Next" href="cíl?a=1&b=2#kotva">',
        '<link rel="prev" href="cíl?a=1&b=2">',
        '<link rel="alternate" hreflang="sk" href="cíl?a=1&b=2">',
        "<script>window.location.href = 'cíl?a=1&b=2'</script>",
        '<script>location.replace("cíl?a=1&b=2")</script>',
    ],
)
def test_a_link_is_found(page):
    assert parse_html(page).links == ["cíl?a=1&b=2"]


@pytest.mark.parametrize(
    "page",
    [
        "<img src=a><script src=b></script><link rel=stylesheet href=c>",
        "<a name=a>x</a><a href='#b'>x</a><a data-href=c>x</a>",
        "<link rel=alternate media=print href=a><link rel=next><link rel=alternate type=application/rss+xml href=b>",
        "<!-- <a href=a>x</a> -->",
        "<script>location = 'page' + number</script>",
        '<script type="application/ld+json">{"a": "https://example.org/"}</script>',
    ],
)
def test_other_addresses_are_not_links(page):
    assert parse_html(page).links == []


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("5,a", ["a"]),
        ("0.5 ; url = 'a b'", ["a b"]),
        ("0;url=l'eau", ["l'eau"]),
        ("300", []),
        ("300;  ", []),
        ("0; url=", []),
        pytest.param(" " * 100_000 + "'", [], id="long"),
    ],
)
def test_a_refresh_is_a_link_only_if_it_names_an_address(content, expected):
    assert parse_html(f'<meta http-equiv=refresh content="{content}">').links == expected


def test_whole_addresses_in_scripts_are_links():
    page = parse_html("<script>open('https://example.org/a?b=1'); // see http://example.org/c.</script>")
    assert page.links == ["https://example.org/a?b=1", "http://example.org/c"]


@pytest.mark.parametrize(
    "script",
    [
        "(secure ? 'https://sb' : 'http://b') + '.example.org/'",
        "(secure ? 'https://a.example.org/' : 'http://b.example.org/') + file",
        '"https://" + host; "https://www." + host',
        "'https://example.org/item/'.concat(id)",
        'write("<a href=\\"https://example.org/item/" + id)',
        "`https://example.org/${id}`; 'https://example.org/{id}'; 'https://example.org/%s'; 'https://example.org/:id'",
        "base = 'https://example.org/?q='",
        "createElementNS('http://www.w3.org/2000/svg'); context = 'https://schema.org'",
        "load('https://example.org/blog/vue.js'); get('https://api.example.org/'); get('http://localhost:3000/')",
        "var location = 'header'; ad_location = 'top'",
    ],
)
def test_parts_templates_and_resources_in_scripts_are_not(script):
    assert parse_html(f"<script>{script}</script>").links == []


def test_a_page_announces_its_feeds():
    page = parse_html('<link href="a?b&amp;c" type="application/RSS+xml"><link type=application/atom+xml href=d>')
    assert page.indexes == ["a?b&c", "d"]


def test_addresses_in_plain_text_lose_the_punctuation_of_the_sentence():
    page = parse_plain("Viz http://example.org/a, (http://example.org/b) a „http://example.org/Most_(město)“.")
    assert page.links == ["http://example.org/a", "http://example.org/b", "http://example.org/Most_(město)"]


def test_links_come_once_in_order_and_up_to_a_limit():
    page = parse_html("".join(f"<a href={number // 2}>x</a>" for number in range(2 * MAX_LINKS + 10)))
    assert page.links == [str(number) for number in range(MAX_LINKS)]


def test_the_first_base_with_an_address_counts():
    assert parse_html("<base target=a><base href=/b/><base href=/c/>").base == "/b/"
