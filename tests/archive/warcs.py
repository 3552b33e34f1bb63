"""WARC files as other programs write them, made without the product's writer."""

import gzip

from web import page, prose

PACKINGS = {
    "members": lambda records: b"".join(map(member, records)),
    "whole": lambda records: member(b"".join(records)),
    "plain": b"".join,
}


def member(data, level=1):
    return gzip.compress(data, level, mtime=0)


def url(number):
    return f"http://example.test/{number}"


def urls(numbers):
    return sorted(map(url, numbers))


def record(kind, target, block, content_type="application/http;msgtype=response", length_error=0):
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {target}\r\nWARC-Date: 2020-05-17T10:00:00Z\r\n"
        f"Content-Type: {content_type}\r\nContent-Length: {len(block) + length_error}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def response(number, body=None, headers="Content-Type: text/html\r\n", status="200 OK", **options):
    body = page(url(number)).encode() if body is None else body
    return record("response", url(number), f"HTTP/1.1 {status}\r\n{headers}\r\n".encode() + body, **options)


def document(number):
    """What `web.documents` finds for `response(number)`."""
    return "cs", url(number), prose(url(number))


def write(folder, packing, records, name="pages"):
    path = folder / f"{name}.warc{'' if packing == 'plain' else '.gz'}"
    path.write_bytes(PACKINGS[packing](records))
    return path
