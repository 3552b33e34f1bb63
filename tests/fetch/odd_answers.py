"""Faulty answers: those that carry all of `PAGE`, and those that do not."""

import gzip
import io
import sys
import zlib

import brotli
from fetch.wire import answer, whole
from web import page

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PAGE = page("odd").encode()
SIZE = len(PAGE)
GZIP = gzip.compress(PAGE)
PACKERS = {
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "x-deflate": lambda data: zlib.compress(data, wbits=-15),
    "br": lambda data: brotli.compress(data, quality=1),
    "zstd": zstd.compress,
}
CHUNKED, GZIPPED = "Transfer-Encoding: chunked", "Content-Encoding: gzip"


def chunks(body, end=b"0\r\n\r\n"):
    return b"7\r\n%b\r\n%x\r\n%b\r\n%b" % (body[:7], len(body) - 7, body[7:], end)


def packed(coding, body):
    return answer(["Content-Type: text/html", f"Content-Encoding: {coding}"], body)


def named_gzip():
    with gzip.GzipFile("page.html", "wb", fileobj=(file := io.BytesIO())) as packer:
        packer.write(PAGE)
    return file.getvalue()


READABLE = {
    "length twice": whole(PAGE, f"Content-Length: {SIZE}"),
    "length as a list": answer([f"Content-Length: {SIZE}, {SIZE}"], PAGE),
    "length that is no number": answer(["Content-Length: many"], PAGE),
    "negative length": answer(["Content-Length: -1"], PAGE),
    "empty length": answer(["Content-Length:"], PAGE),
    "length beside chunks": answer(["Content-Length: 3", CHUNKED], chunks(PAGE)),
    "two lengths beside chunks": answer(["Content-Length: 3", "Content-Length: 4", CHUNKED], chunks(PAGE)),
    "length before packing": answer([f"Content-Length: {SIZE}", GZIPPED], GZIP),
    "bytes after the length": whole(PAGE) + b"\n<!-- cached -->",
    "space in a name": whole(PAGE, "X Powered By: PHP"),
    "space before the colon": answer(["Content-Encoding : gzip"], GZIP),
    "quote in a name": whole(PAGE, '"X-Frame-Options": "DENY"'),
    "no name": whole(PAGE, ": nothing"),
    "no colon": answer(["Warning in line 3", GZIPPED], GZIP),
    "second status line": whole(PAGE, "HTTP/1.1 200 OK"),
    "odd bytes in a value": whole(PAGE, "X-Name: \xe8\x01\x7f"),
    "folded line": answer(["Content-Encoding:", "\t gzip"], GZIP),
    "folded first line": answer([" X-A: b"], PAGE),
    "many headers": whole(PAGE, *["Link: </a.css>; rel=preload"] * 2000),
    "long header": whole(PAGE, f"Content-Security-Policy: {'a' * 100_000}"),
    "bare line feeds": b"HTTP/1.1 200 OK\nContent-Encoding: gzip\n\n" + GZIP,
    "mixed line ends": b"HTTP/1.1 200 OK\r\nServer: a\n\r\n" + PAGE,
    "no headers": answer([], PAGE),
    "no reason": answer([], PAGE, "200"),
    "reason without a space": answer([], PAGE, "200OK"),
    "no status": b"HTTP/1.1\r\n\r\n" + PAGE,
    "lower case": b"http/1.1 200 ok\r\n\r\n" + PAGE,
    "other version": b"HTTP/2 200\r\n\r\n" + PAGE,
    "blank lines first": b"\r\n\r\n" + whole(PAGE),
    "byte order mark first": b"\xef\xbb\xbf" + whole(PAGE),
    "no head": PAGE,
    "interim answers": answer([], status="100 Continue") + answer(["Link: </a>"], status="103 Hints") + whole(PAGE),
    "206 without a range": whole(PAGE, status="206 Partial Content"),
    "206 with all of it": whole(PAGE, f"Content-Range: bytes 0-{SIZE - 1}/{SIZE}", status="206 Partial Content"),
    "201": whole(PAGE, status="201 Created"),
    "type without a semicolon": whole(PAGE, "Content-Type: text/html charset=utf-8"),
    "two types": whole(PAGE, "Content-Type: image/png", "Content-Type: text/html"),
    "chunks with notes": answer([CHUNKED], b"%X ;a=b\r\n%b\r\n000\r\nExpires: 0\r\n\r\n" % (SIZE, PAGE)),
    "chunks with line feeds": answer([CHUNKED], b"%x  \n%b\n0\n\n" % (SIZE, PAGE)),
    "chunks without the last line": answer([CHUNKED], chunks(PAGE, b"0\r\n")),
    "chunked twice": answer([CHUNKED, CHUNKED], chunks(PAGE)),
    "chunked by name in HTTP/1.0": answer([CHUNKED], PAGE).replace(b"1.1", b"1.0", 1),
    "chunks in HTTP/1.0": answer([CHUNKED], chunks(PAGE)).replace(b"1.1", b"1.0", 1),
    "unknown transfer coding": whole(PAGE, "Transfer-Encoding: none"),
    "gzip as transfer coding": answer(["Transfer-Encoding: gzip, chunked"], chunks(GZIP)),
    **{f"coding {name}": packed(name, PAGE) for name in ("identity", "none", "UTF-8", "8bit", "")},
    **{f"{name} by name only": packed(name, PAGE) for name in ("gzip", "deflate", "br", "zstd")},
    **{f"bytes after {name}": packed(name, pack(PAGE) + b"\n<!-- 0.02 s -->") for name, pack in PACKERS.items()},
    "x-gzip": packed("X-GZIP", GZIP),
    "raw deflate": packed("deflate", zlib.compress(PAGE, wbits=-15)),
    "gzip called deflate": packed("deflate", GZIP),
    "deflate called gzip": packed("gzip", zlib.compress(PAGE)),
    "gzip twice": packed("gzip, gzip", gzip.compress(GZIP)),
    "gzip named twice": packed("gzip, gzip", GZIP),
    "gzip then br": answer([GZIPPED, "Content-Encoding: br"], brotli.compress(GZIP)),
    "gzip with a file name": packed("gzip", named_gzip()),
    "gzip without its checksum": packed("gzip", GZIP[:-8]),
    "gzip in two members": packed("gzip", gzip.compress(PAGE[:99]) + gzip.compress(PAGE[99:])),
    "zstd in two frames": packed("zstd", zstd.compress(PAGE[:99]) + zstd.compress(PAGE[99:])),
}

UNREADABLE = {
    f"the body ends after {SIZE - 9} of {SIZE} bytes": whole(PAGE)[:-9],
    f"Content-Length is both 5 and {SIZE}": whole(PAGE, "Content-Length: 5"),
    f"the last chunk is missing after {SIZE} bytes": answer([CHUNKED], chunks(PAGE, b"")),
    f"the last chunk is missing after {len(GZIP)} bytes": answer([CHUNKED, GZIPPED], chunks(GZIP, b"")),
    f"the body ends after {len(GZIP)} of {2 * len(GZIP)} bytes": whole(GZIP * 2, GZIPPED)[: -len(GZIP)],
    r"no chunk's size, but '0\r\n\r\n'": answer([CHUNKED], b"3\r\n1000\r\n\r\n"),
    "the body has more than 262144 chunks": answer([CHUNKED], b"1\r\na\r\n" * 300_000),
    "the body ends within a chunk, after 3 bytes": answer([CHUNKED], b"7\r\nabc"),
    r"no chunk's size, but 'ZZ\r\n'": answer([CHUNKED], b"1\r\na\r\nZZ\r\n"),
    "the gzip stream ends early": packed("gzip", GZIP[:-20]),
    "the gzip stream is damaged: invalid block type": packed("gzip", GZIP[:10] + b"\xff" * 30),
    "the compressed body is missing": packed("gzip", b""),
    r"not HTTP, but 'SSH-2.0\r\n'": b"SSH-2.0\r\n",
    "the answer ends within its headers": b"HTTP/1.1 200 OK\r\nServer: a\r\n",
    "the headers are longer than 256 KiB": whole(PAGE, *["A: b"] * 50_000),
    "more than 32 interim answers": answer([], status="100 Continue") * 40,
}
