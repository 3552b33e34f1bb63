"""What is sent, byte for byte."""

import asyncio
import base64
import socket

import pytest
from fetch.wire import LOOPS, Session, fetch, whole

from rpavouk.fetch.links import parse_start


def test_no_text_of_a_page_or_a_user_can_add_a_line(serve):
    server = serve(whole(b"a", "Set-Cookie: a=1\rX-Added: 1", "Set-Cookie: b=2\x0bX-Added: 1"))
    start = parse_start(server.url.replace("://", "://me:%0D%0AX:1@") + "a b\r\nX-Added: 1?č%0D%0A\0 d#e")

    async def main():
        async with Session(user_agent="bot\r\nX-Added: 1", contact="\nme") as session:
            for _ in range(2):
                await session.get(start.url, credentials=start.credentials)

    asyncio.run(main())

    assert server.requests[1].split("\r\n") == [
        "GET /a%20bX-Added:%201?%C4%8D%0D%0A%00%20d HTTP/1.1",
        f"Host: 127.0.0.1:{server.port}",
        "User-Agent: bot X-Added: 1 (+ me)",
        "Accept: text/html,text/plain;q=0.9,*/*;q=0.1",
        "Accept-Encoding: gzip, deflate, br, zstd",
        "Accept-Language: *",
        "Cookie: a=1",
        "Authorization: Basic " + base64.b64encode(b"me:\r\nX:1").decode(),
        "",
        "",
    ]


@pytest.mark.parametrize("run", LOOPS)
def test_an_ipv6_address_is_reached_and_named_in_brackets(serve, run):
    server = serve(whole(b"a"))
    try:
        socket.create_connection(("::ffff:127.0.0.1", server.port)).close()
    except OSError:
        pytest.skip("no IPv6")

    assert fetch(f"http://[::ffff:7f00:1]:{server.port}/", run=run).data == b"a"
    assert f"\r\nHost: [::ffff:7f00:1]:{server.port}\r\n" in server.requests[0]
