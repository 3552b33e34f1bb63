"""Sitemaps and feeds, well-formed or not."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpavouk.language import Recogniser
from rpavouk.pipeline.read import read
from rpavouk.readers import feed

LINKS = ["http://example.org/a", "http://example.org/b"]
WARNING = (
    "<br />\n<b>Warning</b>:  Cannot modify header information in <b>/var/www/rss.php</b> on line <b>3</b><br />\n"
)


def rss(title="News", label="UTF-8", links=LINKS):
    items = "".join(f"<item><title>{title}</title><link>{link}</link></item>" for link in links)
    return f'<?xml version="1.0" encoding="{label}"?><rss><channel><link>http://h/</link>{items}</channel></rss>'


def page_of(body, **options):
    body = body if isinstance(body, bytes) else body.encode()
    return read(body, Recogniser.load(None), with_indexes=True, **options).page


@pytest.mark.parametrize(
    "encoding", ["shift_jis", "euc-jp", "iso-2022-jp", "gb2312", "big5", "utf-16", "utf-16-be", "utf-16-le", "utf-32"]
)
def test_a_feed_in_any_encoding_gives_its_links(encoding):
    assert page_of(rss("蜘蛛", encoding).encode(encoding)).links == LINKS


@pytest.mark.parametrize("label", ["UTF-8", "UTF-16", "us-ascii", "no-such"])
def test_a_wrong_label_loses_nothing(label):
    assert page_of(rss("Žluťoučký kůň", label).encode("cp1250"), charset=label).links == LINKS


def test_an_address_is_decoded_as_its_feed_is():
    links = ["http://example.org/новости"]
    assert page_of(rss("Новости нашего города", "koi8-r", links).encode("koi8-r")).links == links


@pytest.mark.parametrize("media_type", ["text/html", "text/xml", "application/rss+xml", None])
@pytest.mark.parametrize(
    "before",
    ["\ufeff\n\n", "<!-- a > b -->", '<!DOCTYPE rss [<!ENTITY a "<b>">]>', "Notice: x\n", WARNING, WARNING * 100],
    ids=range(6),
)
def test_anything_may_stand_before_the_declaration(before, media_type):
    assert page_of(f"{before}{rss()}\n<!-- cached -->", media_type=media_type).links == LINKS


@pytest.mark.parametrize(
    "title",
    [
        "a&nbsp;b",
        "R&D",
        "\x0b\x01",
        "a < b",
        "<br>",
        "<!-- open",
        "<![CDATA[ open",
        "<![CDATA[<link>http://h/x</link>]]>",
    ],
)
def test_a_fault_in_one_item_loses_no_link(title):
    assert page_of(rss(title)).links == LINKS


@pytest.mark.parametrize("written", ["?a=1&copy=2", "?a=1&amp;copy=2", "?a=1&#38;copy=2", "\n<![CDATA[?a=1&copy=2]]> "])
def test_an_ampersand_may_be_written_in_any_way(written):
    assert page_of(rss(links=[written])).links == ["?a=1&copy=2"]


def test_an_item_without_a_link_gives_its_permalink():
    items = [
        "<guid>http://h/1</guid>",
        "<guid>http://h/?p=2</guid><link>http://h/2</link>",
        '<guid isPermaLink="false">http://h/3</guid>',
    ]
    assert page_of(f"<rss><item>{'</item><item>'.join(items)}</item></rss>").links == ["http://h/1", "http://h/2"]


def test_an_atom_feed_gives_its_entries_and_its_next_part():
    page = page_of(
        '<feed xml:base="/blog/"><link rel="self" href="s"/><link rel="next" href="n"/>'
        '<entry><link href=\'a\'/><link rel="enclosure" href="e"/></entry></feed>'
    )
    assert (page.base, page.links, page.indexes) == ("/blog/", ["a"], ["n"])


def test_a_sitemap_gives_pages_and_translations_but_no_pictures():
    page = page_of(
        '<urlset><url><xhtml:link rel="alternate" hreflang="sk" href="/sk"/><loc>/cs</loc>'
        "<image:image><image:loc>/i</image:loc></image:image></url><!-- <url><loc>/no</loc></url> -->"
        "<url><loc>/cut"
    )
    assert page.links == ["/cs", "/sk"]


@pytest.mark.parametrize(
    ("text", "media_type"),
    [
        (f"<!DOCTYPE html><p>A feed looks like this: {rss()}", "text/html"),
        (f"<p>A feed looks like this: {rss()}" + "<p>It has two items." * 100, "text/html"),
        (f"A feed looks like this:\n\n{rss()}", "text/plain"),
        ("<p>A post.<!-- <rdf:RDF ></rdf:RDF> -->", "text/html"),
    ],
    ids=range(4),
)
def test_a_page_that_quotes_a_feed_is_none(text, media_type):
    assert not feed.READER.claims(text.encode(), media_type)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_sitemap_may_be_a_plain_list(encoding, pack):
    assert page_of(pack(" \r\n".join(LINKS).encode(encoding)), reader=feed.READER).links == LINKS


def test_a_cut_gzip_file_gives_what_it_has_and_says_so():
    links = [f"http://h/{number}" for number in range(5000)]
    page = page_of(gzip.compress(rss(links=links).encode())[:-2000], reader=feed.READER)

    assert len(page.links) > 3000
    assert (page.links, page.problem) == (links[: len(page.links)], "its gzip stream is damaged")


@pytest.mark.parametrize("piece", ["<!--", "<![CDATA[", "<item><link>", "<link a", "<link a='", "<?", "&a", "<a"])
def test_an_endless_repetition_is_read_to_its_end(piece):
    assert page_of(f"<rss>{piece * 200_000}", reader=feed.READER).links == []


@given(st.text("<>&;![]-?/ \0\x0bř\"'", max_size=12))
def test_no_junk_in_a_title_costs_a_link(title):
    assert page_of(rss(title.replace("-->", "")), media_type="application/rss+xml").links == LINKS
