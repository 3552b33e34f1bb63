import pytest

from rpavouk.readers.html.page import parse_html


def shadow(inside, light="", mode="open"):
    return f'<my-card><template shadowrootmode="{mode}">{inside}</template>{light}</my-card>'


def feed(*fields):
    return f'<?xml version="1.0"?><rss><channel><title>Zprávy</title><item>{"".join(fields)}</item></channel></rss>'


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (shadow("<style>p{}</style><p>den<p>noc"), ["den", "noc"]),
        (shadow("<p>den", mode="closed"), ["den"]),
        (shadow("<p>den", mode="OPEN"), ["den"]),
        (shadow("<p>den", "<p>náhrada"), ["den"]),
        (shadow("<h1><slot name=t></slot></h1><p>a <slot></slot></p>", "noc<b slot=t>den</b>"), ["den", "a noc"]),
        (shadow("<p><slot>den</slot><p><slot name=t>náhrada</slot>", "<i slot=t>noc</i>"), ["den", "noc"]),
        (shadow(shadow("<p>den</p><slot></slot><p>ráno", "<slot></slot>"), "<p>noc</p>"), ["den", "noc", "ráno"]),
        (shadow("<slot></slot><p>noc", shadow("<p>den")), ["den", "noc"]),
        (shadow("<p>den</p><template><p>{{ x }}</template>"), ["den"]),
        (shadow("<p>{{ x }}", "den", mode="none"), ["den"]),
        (f"<template>{shadow('<p>{{ x }}')}</template>den", ["den"]),
        ("<ul><template shadowrootmode=open>nemůže hostit</template><li>den</ul>", ["den"]),
    ],
)
def test_a_shadow_root_is_read_as_a_browser_shows_it(page, expected):
    assert parse_html(page).paragraphs == expected


def test_links_in_a_shadow_root_and_beside_it_are_found():
    assert parse_html(shadow("<a href=/a>a</a>", "<a href=/b>b</a>")).links == ["/a", "/b"]


def test_thousands_of_nested_shadow_roots_do_not_cost_the_page():
    assert parse_html("<p>den</p>" + "<div><template shadowrootmode=open>" * 5000).paragraphs == ["den"]


def test_text_is_passed_through_hundreds_of_deep_slots():
    host = "<x-y><template shadowrootmode=open>" + "<q>" * 45 + "<slot></slot>" + "</q>" * 45 + "</template>"

    assert parse_html(host * 200 + "dno").paragraphs == ["dno"]


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("<title>Most</title>", ["Most"]),
        ("<title><![CDATA[Most & <em>řeka</em>]]></title>", ["Most & řeka"]),
        ('<title type="html">Most &amp;amp; &lt;em&gt;řeka&lt;/em&gt;</title>', ["Most & řeka"]),
        ('<title type="xhtml"><div>Starý <b>most</b></div></title>', ["Starý most"]),
        ("<title>Prvek &lt;canvas&gt; a AT&amp;T</title>", ["Prvek <canvas> a AT&T"]),
        ("<title><![CDATA[Prvek <canvas>]]></title>", ["Prvek <canvas>"]),
        ("<title/>", []),
        ("<description>&lt;p&gt;den&lt;/p&gt;&lt;p&gt;noc&amp;hellip;&lt;/p&gt;</description>", ["den", "noc…"]),
        ("<description><![CDATA[<b>den</b> <i>a</i> noc <a href='/a]]></description>", ["den a noc"]),
    ],
)
def test_the_fields_of_a_feed_give_text_without_markup(field, expected):
    assert parse_html(feed(field, "<author>Jana</author>")).paragraphs == ["Zprávy", *expected, "Jana"]


@pytest.mark.parametrize(
    "page",
    [
        '<?xml version="1.0"?><book><title>Starý <emphasis>most</emphasis> &amp; řeka</title><para>Text</para></book>',
        '<feed><title type="html">Starý &lt;b&gt;most&lt;/b&gt; &amp;amp; řeka</title><subtitle>Text</subtitle></feed>',
        "<rss><title><![CDATA[Starý<br>most & řeka]]></title><description><![CDATA[<html>Text</html>]]></description>",
        '<?xml version="1.0"?><html><head><title><![CDATA[Starý most & řeka]]></title></head><body>Text</body></html>',
    ],
)
def test_the_first_title_in_xml_is_the_documents(page):
    parsed = parse_html(page)

    assert (parsed.metadata.title, parsed.paragraphs) == ("Starý most & řeka", ["Starý most & řeka", "Text"])


def test_escaped_markup_in_xml_that_is_no_feed_is_text():
    assert parse_html('<?xml version="1.0"?><doc><code>&lt;b&gt;a&lt;/b&gt;</code></doc>').paragraphs == ["<b>a</b>"]
