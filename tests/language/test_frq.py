"""rjtrain, and reading what it and other trainers write."""

import gzip
import re
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpavouk.errors import ModelError
from rpavouk.language.models import frq
from rpavouk.language.models.encoding_names import file_name, python_name

BYTES = st.lists(st.sampled_from(b"ab \t\r\n01.\xc3\xbd"), max_size=40).map(bytes)


def rjtrain(text, *args):
    command = [sys.executable, "-c", "from rpavouk.cli.rjtrain import main; main()", *args]
    return subprocess.run(command, input=text, capture_output=True, check=False)


def ngrams(data):
    return Counter(data[at : at + n] for n in (1, 2, 3) for at in range(len(data) - n + 1))


def test_bytes_then_pairs_then_triples_each_ascending_by_count():
    assert rjtrain("ýcc".encode(), "cs").stdout.split(b"\n") == [
        *(b"\xbd\t1\t0.25", b"\xc3\t1\t0.25", b"c\t2\t0.5"),
        *(b"cc\t1\t0.333333333333", b"\xbdc\t1\t0.333333333333", b"\xc3\xbd\t1\t0.333333333333"),
        *(b"\xbdcc\t1\t0.5", b"\xc3\xbdc\t1\t0.5", b""),
    ]


def test_a_byte_order_mark_and_line_ends_change_nothing():
    assert rjtrain(b"\xef\xbb\xbfone\r\n\r\ntwo\tthree").stdout == rjtrain(b"one two three").stdout != b""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "no text"),
        (b" \n\n", "no text"),
        (gzip.compress(b"a" * 99, mtime=0), "unpack"),
        ("text".encode("utf-16"), "UTF-16"),
    ],
)
def test_what_cannot_be_learnt_is_refused_in_one_line(text, message):
    done = rjtrain(text)

    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
    assert message in done.stderr.decode()


@given(st.lists(BYTES, max_size=5))
def test_counts_do_not_depend_on_how_the_text_arrives(chunks):
    assert frq.count(chunks) == ngrams(re.sub(rb"\s+", b" ", b"".join(chunks)))


@given(BYTES)
def test_what_is_written_reads_back(text):
    counts = frq.count([text, b"abc"])

    assert frq.parse(b"".join(frq.lines(counts))) == counts


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_raw_white_space_from_another_trainer_is_folded(line_end):
    records = [b"\t\t2\t0.1", b"\n\t3\t1e-05", b"a\n\t4\t0,25", b"a\tb\t5\t0.5", b"a b\t1\t0.5", b"\r\na\t7\t0.5"]

    assert frq.parse(line_end.join(records)) == {b" ": 5, b"a ": 4, b"a b": 6}


@pytest.mark.parametrize(
    ("data", "message"), [(b"", "empty"), (b"a\t1\t1\n", "no byte triples"), (b"abc\t1\t1\nplain text", "record 2")]
)
def test_a_broken_file_is_named_with_its_cause(tmp_path, data, message):
    (tmp_path / "cs.frq").write_bytes(data)

    with pytest.raises(ModelError, match=rf"cs\.frq: .*{message}"):
        frq.read(tmp_path / "cs.frq")


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        *[("utf8", "utf-8"), ("utf-8-strict", "utf-8"), ("latin2", "iso8859-2"), ("WinLatin2", "cp1250")],
        *[("MacCentralEurRoman", "mac-latin2"), ("big5-eten", "big5"), ("shiftjis", "shift_jis"), ("rot13", None)],
    ],
)
def test_perls_encoding_names_are_understood(name, codec):
    assert python_name(name) == codec


def test_every_name_that_we_write_reads_back(bundled):
    codecs = {codec for model in bundled.models for codec in model.encodings}

    assert {codec for codec in codecs if python_name(file_name(codec)) != python_name(codec)} == set()
