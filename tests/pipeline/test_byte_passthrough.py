from rpavouk.pipeline.byte_passthrough import hide, reveal
from rpavouk.readers.html.page import parse_html

PAGE = "<p>Järvi 10<sup>9</sup> m<sup>3</sup>, 5 m²"


def passed_through(data, encoding):
    return reveal(parse_html(hide(data, encoding, has_entities=True)).paragraphs[0].encode())


def test_text_in_an_unknown_encoding_gains_no_character_in_utf8():
    assert passed_through(PAGE.encode("latin-1"), "cp1252") == "Järvi 10^9 m^3, 5 m²".encode("latin-1")


def test_text_in_utf8_has_its_raised_digits():
    assert passed_through(PAGE.encode(), "utf-8") == "Järvi 10⁹ m³, 5 m²".encode()
