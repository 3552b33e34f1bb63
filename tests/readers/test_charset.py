import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st
from webencodings.labels import LABELS

from rpavouk.language import Recogniser
from rpavouk.pipeline.read import read
from rpavouk.readers.html.charset import PRESCAN_BYTES, codec_of, prescan

META = b"<meta charset=latin2>"


@pytest.mark.parametrize(
    "page",
    [
        META,
        b"<META CHARSET = ' ISO-8859-2 '/>",
        b'<meta content="text/html; charset=iso-8859-2" http-equiv="Content-Type">',
        b"<meta charset=nonsense>" + META + b"<meta charset=koi8-r>",
        b"<!-- <meta charset=koi8-r> -->" + META,
        b"<script>write('<meta charset=koi8-r>')</script>" + META,
        b'<p title="<meta charset=koi8-r>">' + META,
        b'<meta name=description content="charset=koi8-r">' + META,
        b'<?xml version="1.0" encoding="ISO-8859-2"?>',
        b'<?xml version="1.0" encoding="UTF-8"?>' + META,
    ],
)
def test_the_first_real_declaration_counts(page):
    assert prescan(page) == "iso8859-2"


def test_a_declaration_is_found_anywhere_in_the_part_that_is_read():
    places = [0, *range(880, 1030), PRESCAN_BYTES - len(META)]
    assert {prescan(b" " * place + META) for place in places} == {"iso8859-2"}
    assert prescan(b" " * PRESCAN_BYTES + META) is None


def test_a_page_that_can_be_read_as_ascii_is_not_utf16():
    assert prescan(b"<meta charset=utf-16>") == "utf-8"


@pytest.mark.parametrize(
    ("label", "codec"),
    [
        *[("ISO-8859-1", "cp1252"), ("gb2312", "gb18030"), ("shift_jis", "cp932"), ("ks_c_5601-1987", "cp949")],
        *[("IBM852", "cp852"), ("cp-437", "cp437"), ("x-mac-ce", "mac-latin2"), ("mac-centraleurope", "mac-latin2")],
        *[("utf-7", None), ("base64", None), ("iso-2022-kr", None), ("x-user-defined", None), ("ž\0", None)],
    ],
)
def test_labels_mean_what_they_do_in_browsers_and_on_old_sites(label, codec):
    assert codec_of(label) == codec


def test_every_label_gives_a_codec_by_pythons_own_name():
    found = set(filter(None, map(codec_of, LABELS)))
    assert {codecs.lookup(codec).name for codec in found} == found


def test_the_header_comes_before_the_page():
    assert read(META, Recogniser.load(), charset="windows-1250").declared_encodings == ["cp1250", "iso8859-2"]
    assert read(META, Recogniser.load(), charset="l2").declared_encodings == ["iso8859-2"]


@given(st.lists(st.sampled_from([b"<meta ", b"charset", b"=", b'"', b"'", b">", b"<!--", b"l2", b"\xff", b" "])))
def test_no_page_declares_what_it_does_not_name(pieces):
    assert prescan(b"".join(pieces)) in (None, "iso8859-2")
