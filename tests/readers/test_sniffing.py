import gzip
import random

import pytest

from rpavouk.readers import choose, declared_type, html, is_binary
from rpavouk.readers.html.sniffing import is_xml


def is_html(data, content_type):
    return choose(data, declared_type(content_type or "")) is html.READER


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("media_type", [None, "text/plain", "application/octet-stream"])
def test_a_whole_page_is_html_whatever_the_server_says(media_type, encoding):
    assert is_html("\n<!DOCTYPE html><p>Ahoj".encode(encoding), media_type)


@pytest.mark.parametrize(("media_type", "expected"), [(None, True), ("text/plain", False)])
def test_a_fragment_is_html_unless_it_is_served_as_text(media_type, expected):
    assert is_html(b"Ahoj <b>lidi</b><br>", media_type) is expected


@pytest.mark.parametrize(
    "text",
    [
        b"",
        b"a < b",
        b"Pis na <jan@example.org>",
        b"Odstavec zacina znackou <p>.",
        b"Vazeny <jmeno adresata>,",
        b"Tucne je <b>toto</b>.\n\nDalsi odstavec.",
        b"Tucne je <b>toto</b>, pane <jmeno adresata>.",
        b"<https://example.org/a> je <b>adresa</b>",
        b"To se povedlo </ironie>",
    ],
)
def test_text_with_angle_brackets_is_not_html(text):
    assert not is_html(text, None)


@pytest.mark.parametrize(
    "text",
    [b"Vlak <em>do Brna</em>", b"a<br>b", b"viz <img src=a>", b"<article>a\n\nb", b"a<!-- b -->", b"a <x-y>b</x-y>"],
)
def test_one_sure_tag_makes_a_fragment(text):
    assert is_html(text, None)


def test_xml_is_known_by_its_start():
    assert [is_xml(data) for data in (b"\xef\xbb\xbf<?xml ", b"<rss>", b"o <?xml")] == [True, True, False]


@pytest.mark.parametrize(
    "data",
    [b"%PDF-1.7 text", gzip.compress(b"<p>text"), random.Random(0).randbytes(3000), bytes(3000)],
    ids=["pdf", "gzip", "noise", "zeros"],
)
def test_other_files_are_binary(data):
    assert is_binary(data)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "utf-16", "utf-16-be", "utf-32", "iso2022_jp"])
def test_text_in_any_encoding_is_not_binary(encoding):
    assert not is_binary(("Лесник наблюдает за птицами.\r\n" * 100).encode(encoding))
