"""Finding the records of a WARC file, also after a damaged one. fastwarc then reads each by itself."""

import re
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple

from rpavouk.document import MAX_DOCUMENT_BYTES

MAX_RECORD_BYTES = MAX_DOCUMENT_BYTES + 2**17
GZIP_MAGIC = b"\x1f\x8b\x08"
_CHUNK = 2**15
_MAX_HEAD_LINES = 200
_LENGTH = re.compile(rb"content-length:\s*(\d{1,15})\s*", re.I)
_VERSION = re.compile(rb"WARC/[01]\.\d+\r?\n\Z")


class Frame(NamedTuple):
    start: int
    end: int
    data: bytes | None  # None: damaged. A record over the limit is cut short, to one byte more than it.


def gzip_frames(file: IO[bytes], start: int, stop: int, *, at_record: bool) -> Iterator[Frame]:
    """The members that begin in a range of a file that has one for each record. The last may end beyond it."""
    at = start if at_record else _next_member(file, start, stop)
    while at < stop:
        data, end = _inflate(file, at)
        if data is None or not data.lstrip().startswith(b"WARC/"):
            data, end = None, _next_member(file, at + 1, stop)
        yield Frame(at, end, data)
        at = end


def has_member_per_record(file: IO[bytes]) -> bool:
    file.seek(0)
    head = peek_inside(file.read(2**18), 2**20)
    return b"\r\n\r\nWARC/" not in head and (len(head) < 2**20 or head[:2000].count(b"warcinfo") > 0)


def peek_inside(compressed: bytes, size: int) -> bytes:
    try:
        return zlib.decompressobj(31).decompress(compressed, size)
    except zlib.error:
        return b""


def _inflate(file: IO[bytes], start: int) -> tuple[bytes | None, int]:
    file.seek(start)
    inflater, pieces, room = zlib.decompressobj(31), [], MAX_RECORD_BYTES + 1
    try:
        while not inflater.eof:
            data = inflater.unconsumed_tail or file.read(_CHUNK)
            if not (piece := inflater.decompress(data, 2**20)) and not data:
                return None, start
            if room:
                pieces.append(piece[:room])
                room -= len(pieces[-1])
    except zlib.error:
        return None, start
    return b"".join(pieces), file.tell() - len(inflater.unused_data)


def _next_member(file: IO[bytes], at: int, stop: int) -> int:
    while at < stop:
        file.seek(at)
        window = file.read(4 * _CHUNK)
        found = window.find(GZIP_MAGIC, 0, 3 * _CHUNK + 2)
        while found >= 0:
            if peek_inside(window[found : found + _CHUNK], 5) == b"WARC/":
                return min(at + found, stop)
            found = window.find(GZIP_MAGIC, found + 1, 3 * _CHUNK + 2)
        at += 3 * _CHUNK
    return stop


def plain_frames(stream: IO[bytes]) -> Iterator[Frame]:
    """The records of an uncompressed stream, from where it stands."""
    skipped_from = None
    while line := stream.readline(_CHUNK):
        start = stream.tell() - len(line)
        if not (version := _VERSION.search(line)):
            skipped_from = start if skipped_from is None and line.strip() else skipped_from
            continue
        if skipped_from is not None:
            yield Frame(skipped_from, start, None)
        head, length, skipped_from = [version[0]], None, None
        while head[-1].strip() and len(head) < _MAX_HEAD_LINES:
            head.append(stream.readline(_CHUNK))
            length = int(match[1]) if (match := _LENGTH.fullmatch(head[-1])) else length
        block_start = stream.tell()
        if length is not None:
            block = stream.read(min(length, MAX_RECORD_BYTES + 1))
            stream.seek(length - len(block), 1)
            if len(block) == min(length, MAX_RECORD_BYTES + 1) and not stream.read(2).strip():
                yield Frame(start, stream.tell(), b"".join([*head, block]))
                continue
            stream.seek(block_start)  # the length is wrong, and the next record may lie within it
        skipped_from = start
    if skipped_from is not None:
        yield Frame(skipped_from, stream.tell(), None)
