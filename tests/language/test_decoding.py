import codecs
import itertools
import random

import pytest
from samples import TEXTS

from rpavouk.language import decode, facts, stream_decoder
from rpavouk.pipeline.identify import identify_bytes
from rpavouk.pipeline.read import read

NEC = "㈱山田商事の受付は①平日と②土曜日で、駅から3㎞です。"
CANTONESE = "香港深水埗嘅屋邨有好多人住，佢哋每日都喺附近買菜。"
IBM = "髙橋さんと山﨑さんは東京へ行きました。"
NEC_IN_JIS = b"\x1b$B" + bytes(byte & 127 for byte in NEC.replace("3", "３").encode("euc_jis_2004")) + b"\x1b(B"
IBM_IN_EUC = b"\xfc\xe2" + "橋さんと山".encode("euc_jp") + b"\xf9\xf5" + "さんは東京へ行きました。".encode("euc_jp")

PAGES = [
    ("euc-jp", NEC.encode("euc_jis_2004"), NEC),
    ("euc-jp", IBM_IN_EUC, IBM),
    ("shift_jis", (NEC + IBM).encode("cp932"), NEC + IBM),
    ("iso-2022-jp", NEC_IN_JIS, NEC.replace("3", "３")),
    ("big5", CANTONESE.encode("big5hkscs"), CANTONESE),
    ("big5-hkscs", CANTONESE.encode("big5hkscs"), CANTONESE),
    ("gb2312", "朱镕基说这本书的价格是5".encode("gbk") + b"\x80" + "，𠮷先生也来了。".encode("gb18030"),
     "朱镕基说这本书的价格是5€，𠮷先生也来了。"),
    ("euc-kr", "어제 친구와 똠양꿍을 먹었습니다.".encode("cp949"), "어제 친구와 똠양꿍을 먹었습니다."),
]  # fmt: skip


@pytest.mark.parametrize("is_declared", [True, False])
@pytest.mark.parametrize(("label", "data", "text"), PAGES, ids=[label for label, _, _ in PAGES])
def test_a_page_with_vendors_characters_is_read_whole(bundled, label, data, text, is_declared):
    reading = read(b"<p>" + data, bundled, charset=label if is_declared else None)

    assert reading.page.paragraphs == [text]


@pytest.mark.parametrize(
    ("codec", "data", "text"),
    [
        ("euc_jp", b"\xa9\xa1\xa4\xa2\xa4\xa4", "\ufffdあい"),
        ("euc_jp", b"\xa4<p>", "\ufffd<p>"),
        ("cp932", b"\x85\x82\x82\xa0", "\ufffdあ"),
        ("cp950", b"\x81\xa4\xa4\xa4\xa4\xe5", "\ufffd中文"),
        ("cp949", b"\xc9\xa1\xb0\xa1", "\ufffd가"),
        ("gb18030", b"\x81\x30<p>", "\ufffd0<p>"),
        ("iso2022_jp", b"\x1b(I12\x1b(Ba", "ｱｲa"),
        ("cp1250", b"\x81\x9a", "\x81š"),
        ("iso8859-1", b"\x9cuf", "œuf"),
        ("cp1255", b"\xe5\xca", "ו\u05ba"),
        ("koi8-u", b"\xae", "ў"),
    ],
)
def test_errors_and_holes_are_read_as_the_standard_says(codec, data, text):
    assert decode(data, codec) == text


@pytest.mark.parametrize("codec", ["cp852", "mac-latin2", "utf-16", "utf-8-sig"])
def test_an_encoding_that_browsers_lack_is_left_to_python(codec):
    assert decode(TEXTS["cs"].encode(codec), codec) == TEXTS["cs"]


@pytest.mark.parametrize("codec", facts.encodings().standard_names)
def test_each_codec_is_paired_with_the_encoding_that_has_its_letters(codec):
    letters = "aéčőąţğĉŵþœΩשעก昨日中文한" + ("" if codec in ("cp950", "big5") else "Жї")  # Big5's vendors differ
    data = letters.encode(codec, "ignore")

    assert codecs.lookup(codec).name == codec
    assert decode(data, codec) == data.decode(codec)


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (NEC.encode("euc_jis_2004"), NEC),
        (CANTONESE.encode("big5hkscs"), CANTONESE),
        ((TEXTS["ja"] + "ｶﾀｶﾅ").encode("iso2022_jp_ext"), TEXTS["ja"] + "ｶﾀｶﾅ"),
    ],
    ids=["euc-jp", "big5", "iso-2022-jp"],
)
def test_identify_names_a_python_codec_that_has_the_characters(bundled, data, text):
    assert data.decode(identify_bytes(data, bundled).encoding) == text


def test_identify_names_the_usual_codec_where_it_is_enough(bundled):
    assert identify_bytes(TEXTS["ja"].encode("euc_jp"), bundled).encoding == "euc_jp"


@pytest.mark.parametrize("codec", ["euc_jp", "cp932", "iso2022_jp", "cp950", "gb18030", "cp949", "cp1250", "utf-8"])
def test_a_stream_reads_the_same_however_it_is_cut(codec):
    chance = random.Random(codec)
    for _ in range(300):
        pieces = ["".join(chance.choices("日本丂𠮷語あž a1\n", k=8)).encode(codec, "ignore") + b"." for _ in range(3)]
        data = chance.choice([b"", b"\xff", b"\xa4 "]).join(pieces)
        cuts = [0, *sorted(chance.choices(range(len(data)), k=9)), len(data)]
        decoder = stream_decoder(codec)

        text = "".join(decoder.decode(data[start:end]) for start, end in itertools.pairwise(cuts))

        assert text + decoder.decode(b"", True) == decode(data, codec)
