"""What is made of an answer, byte for byte."""

import asyncio
import gzip
import itertools
import random
import threading
import tracemalloc

import brotli
import pytest
from fetch.odd_answers import CHUNKED, PACKERS, PAGE, READABLE, UNREADABLE, chunks
from fetch.wire import LIMIT, Session, answer, fetch, whole
from hypothesis import given
from hypothesis import strategies as st
from warcio.archiveiterator import ArchiveIterator
from web import page, stored

from rpavouk.document import Fate
from rpavouk.fetch.codings import UnpackError, unpack
from rpavouk.fetch.dates import MAX_RETRY_AFTER, retry_after
from rpavouk.fetch.http.connection import Connection
from rpavouk.fetch.http.framing import read_body, read_head
from rpavouk.fetch.http.head import MalformedAnswer
from rpavouk.fetch.protocol import Failure, Redirect, RetryPolicy
from rpavouk.readers import declared_type


@pytest.mark.parametrize("name", READABLE)
def test_a_faulty_answer_that_holds_the_whole_page_is_read(serve, name):
    assert fetch(serve(READABLE[name]).url).data == PAGE


@pytest.mark.parametrize("reason", UNREADABLE)
def test_any_other_fails_and_says_why(serve, reason):
    assert fetch(serve(UNREADABLE[reason]).url) == Failure(Fate.FETCH_FAILED, reason, RetryPolicy.PAGE)


def parsed(data, cuts):
    """The status, headers and body of an answer that arrives in pieces; None if it is refused."""
    connection, body = Connection(), bytearray()

    def read():
        head = yield from read_head(connection)
        yield from read_body(connection, head, body.extend, LIMIT)
        return head.status, head.headers, body

    edges, reader = [0, *sorted({cut % len(data) for cut in cuts} - {0}), len(data)], read()
    try:
        for start, end in itertools.pairwise(edges):
            connection.data_received(data[start:end])
            next(reader)
        connection.eof_received()
        next(reader)
    except StopIteration as end:
        return end.value
    except MalformedAnswer:
        return None
    raise AssertionError("it waits for bytes after the end")


@pytest.mark.parametrize("name", READABLE)
def test_it_does_not_matter_where_the_packets_end(name):
    assert parsed(READABLE[name], range(2000)) == parsed(READABLE[name], [])


def test_no_damage_to_an_answer_raises_anything_but_its_reason():
    rng, samples, statuses = random.Random(1), [data for data in READABLE.values() if len(data) < 2000], set()
    for _ in range(1500):
        data = bytearray(rng.choice(samples))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(90)
            data[at : at + rng.randrange(3)] = rng.choice([b"\r", b"\n", b"\0", b":", b" ", b"9" * 30, b"\xb2", b""])
        statuses.add((parsed(bytes(data), [rng.randrange(99)]) or [None])[0])

    assert {200, None} <= statuses


@pytest.mark.parametrize("coding", PACKERS)
def test_a_stream_that_is_cut_anywhere_is_never_passed_as_whole(coding):
    data = PACKERS[coding](PAGE)
    for end in range(1, len(data) + 1):
        try:
            assert unpack(data[:end], [coding.removeprefix("x-")], LIMIT) == PAGE
        except UnpackError:
            assert end < len(data)


@given(st.lists(st.sampled_from(["gzip", "br", "zstd", "deflate"]), max_size=3), st.binary(), st.integers(1, 3000))
def test_what_was_packed_comes_out_as_it_was(codings, seed, times):
    data = packed = b"<p>" + seed * times
    for coding in codings:
        packed = PACKERS[coding](packed)

    assert unpack(packed, codings, LIMIT) == data


@pytest.mark.parametrize("coding", PACKERS)
@pytest.mark.parametrize("layers", [1, 2])
def test_a_bomb_takes_little_more_memory_than_the_limit(coding, layers):
    bomb = PACKERS[coding](bytes(64 * 2**20))
    bomb = gzip.compress(bomb) if layers == 2 else bomb
    tracemalloc.start()
    try:
        size = len(unpack(bomb, [coding.removeprefix("x-"), "gzip"][:layers], 2**20))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

    assert size == 2**20 + 1
    assert peak < 16 * 2**20


@pytest.mark.parametrize(
    "reply",
    [
        whole(PAGE),
        answer([], PAGE),
        answer([CHUNKED], chunks(PAGE)),
        whole(gzip.compress(PAGE), "Content-Encoding: gzip"),
    ],
    ids=["length", "to the end", "chunks", "gzip"],
)
def test_the_limit_is_exact_and_rules_keep_their_start(serve, reply):
    url = serve(reply).url

    async def main():
        async with Session() as session:
            assert (await session.get(url, len(PAGE))).data == PAGE
            assert (await session.get(url, len(PAGE) - 1)).fate == Fate.TOO_LARGE
            assert (await session.get(url, 99, cut=True)).data == PAGE[:99]

    asyncio.run(main())


@pytest.mark.parametrize("status", [202, 204, 206, 304, 403, 407])
def test_a_status_without_a_page_is_kept(serve, status):
    reply = whole(b"part", "Content-Range: bytes 0-3/900", "Retry-After: 6.0", status=status)

    assert fetch(serve(reply).url) == Failure(Fate.HTTP_ERROR, f"HTTP {status}", RetryPolicy.NONE, 6.0, status)


def test_a_redirect_needs_no_end_to_its_head_and_keeps_its_bytes(serve):
    assert fetch(serve(b"HTTP/1.0 302 Found\r\nlocation:/\xe8aj\r\n").url) == Redirect("/%E8aj", False, False)


def test_an_unwanted_body_is_not_waited_for(serve):
    done = threading.Event()
    server = serve(lambda stream: stream.sendall(whole(PAGE, "Content-Type: video/mp4")[:-9]) or done.wait())

    assert fetch(server.url) == Failure(Fate.NOT_TEXT, "video/mp4")
    done.set()


DATE = "Sun, 06 Nov 1994 08:49:37 GMT"


@pytest.mark.parametrize(
    "value",
    [
        *(
            "120",
            "120.0",
            "120.",
            "+120",
            "1.2e2",
            '"120"',
            "120, 120",
            "120;duration=5",
            "120s",
            "120 Seconds",
            "2 min",
        ),
        *("Sun, 06 Nov 1994 08:51:37 GMT", "Sunday, 06-Nov-94 08:51:37 GMT", "Sun Nov  6 08:51:37 1994"),
        *("06 Nov 1994 09:51:37 +0100", "1994-11-06T08:51:37Z", "1994-11-06 08:51:37"),
    ],
)
def test_retry_after_as_servers_write_it(value):
    assert retry_after(value, DATE) == 120


def test_retry_after_may_be_a_unix_time_and_is_bounded():
    now = "Fri, 15 Jan 2027 08:00:00 GMT"

    assert retry_after("1800000120", now) == retry_after("1800000120000", now) == 120
    assert [retry_after(value) for value in ("9" * 500, DATE)] == [MAX_RETRY_AFTER, 0]
    assert {retry_after(value) for value in ("", "soon", "nan", "-5", "²", "Sun, 99 Nov 1994 08:51:37")} == {None}


@pytest.mark.parametrize(
    "value",
    [
        *("text/html charset=utf-8", "Text/HTML\tcharset=utf-8", "text/html,charset=utf-8", "text/html:charset=utf-8"),
        *("text/htmlcharset=utf-8", '"text/html; charset=utf-8"', "Content-Type: text/html", " text / html (page)"),
    ],
)
def test_a_media_type_as_servers_write_it(value):
    assert declared_type(value) == "text/html"


def test_faulty_rules_are_obeyed_and_the_archive_describes_what_it_holds(serve, crawl, out, why):
    bodies = {"/robots.txt": "User-agent: *\nDisallow: /private", "/": page("a", "/private", "/cut"), "/cut": page("b")}

    def reply(stream):
        path = server.requests[-1].split()[1]
        body = gzip.compress(bodies.get(path, "").encode())[: -50 if path == "/cut" else None]
        faults = ["X Y: z", "no colon", "Content-Encoding: x-gzip", "Content-MD5: a", "X-Note: a", " b"]
        stream.sendall(whole(body, *faults, f"Content-Range: bytes 0-{len(body) - 1}/{len(body)}", status=206))

    server = serve(reply)

    crawl(server.url, "--warc")

    assert (stored(out), why(f"{server.url}private"), why(f"{server.url}cut")) == (
        [server.url],
        "robots",
        "fetch-failed",
    )
    with next(out.rglob("*.warc.gz")).open("rb") as file:
        records = [(each.http_headers, each.content_stream().read()) for each in ArchiveIterator(file)]
    head, body = records[1]
    assert (head.headers, body) == ([("X-Note", "a b"), ("Content-Length", str(len(body)))], bodies["/"].encode())


def test_brotli_that_begins_like_gzip_is_still_brotli():
    text = (PAGE * 9)[:2188]
    data = brotli.compress(text, lgwin=24)

    assert data.startswith(b"\x1f\x8b\x08")
    assert unpack(data, ["br"], LIMIT) == text


@pytest.mark.parametrize("coding", ["gzip", "zstd"])
def test_a_second_member_that_is_cut_is_noticed_from_its_first_byte(coding):
    member = PACKERS[coding](PAGE)
    for end in range(1, 9):
        with pytest.raises(UnpackError):
            unpack(member + member[:end], [coding], LIMIT)
