"""Finding the records of a WARC file, also after a damaged one. fastwarc then reads each by itself."""

import io
import re
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple

from rpavouk.document import MAX_DOCUMENT_BYTES

MAX_RECORD_BYTES = MAX_DOCUMENT_BYTES + 2**17
GZIP_MAGIC = b"\x1f\x8b\x08"
_CHUNK = 2**15
_MAX_HEAD_LINES = 200
_LENGTH = re.compile(rb"content-length:\s*(\d{1,12})\s*", re.I)
_VERSION = re.compile(rb"WARC/[01]\.\d+\r?\n\Z")
_HEAD = re.compile(rb"WARC/.*\n(?>(?:[^\r\n].*\n)*?(?i:content-length): *(\d{1,12}) *\r?\n)(?:[^\r\n].*\n)*+\r?\n")
_TARGET = re.compile(rb"\nWARC-Target-URI: *<?([^\s>]+)", re.I)
_SEPARATOR = len(b"\r\n\r\n")


class Frame(NamedTuple):
    start: int
    end: int  # where to read on. Damage at the end of a file has end == start, as its writer may yet finish it.
    data: bytes | None  # None: damaged. A record over the limit is cut short, to a little more than it.


def starts_like_warc(head: bytes) -> bool:
    return b"WARC/" in (head[:5], _peek_inside(head))


def target_of(frame: Frame) -> str:
    """The address in the record's head, found without the parser; empty if it has none."""
    found = _TARGET.search(frame.data or b"", 0, _CHUNK)
    return found[1].decode(errors="replace") if found else ""


def has_member_per_record(file: IO[bytes]) -> bool:
    """Judged by the first gzip member. If that is damaged, only further members can save anything."""
    size, total = None, 0
    try:
        for piece in _pieces(file, 0):
            size = size or _declared_size(piece)
            total += len(piece)
            if total > (size or _CHUNK) + _SEPARATOR:
                return False
    except (zlib.error, EOFError):
        return True
    return size is not None and total >= size


def gzip_frames(file: IO[bytes], start: int, stop: int, *, at_record: bool) -> Iterator[Frame]:
    """The members that begin in a range of a file that has one for each record. The last may end beyond it."""
    size = file.seek(0, io.SEEK_END)
    at = start if at_record else _next_member(file, start, stop)
    if at >= stop:
        return
    # The next range would pass over a member with a damaged beginning, so that one is ours too.
    while at < stop or (at < size and not _is_member(file, at)):
        data, end = _inflate(file, at)
        if data is None:
            end = _next_member(file, at + 1, size)
            yield Frame(at, end if end < size else at, None)
        else:
            *others, last = _records_in(data)
            yield from (Frame(at, at, record) for record in others)
            yield Frame(at, end, last)
        at = end


def _records_in(member: bytes) -> list[bytes | None]:
    """One, as a rule. But the length may be wrong, or archives of both kinds may have been joined with `cat`."""
    size = _declared_size(member)
    if size and (size <= len(member) <= size + _SEPARATOR or size >= len(member) > MAX_RECORD_BYTES):
        return [member]
    return [frame.data for frame in plain_frames(io.BytesIO(member))] or [None]


def _declared_size(data: bytes) -> int | None:
    head = _HEAD.match(data, 0, _CHUNK)
    return head.end() + int(head[1]) if head else None


def _peek_inside(compressed: bytes) -> bytes:
    try:
        return zlib.decompressobj(31).decompress(compressed, 5)
    except zlib.error:
        return b""


def _pieces(file: IO[bytes], start: int) -> Iterator[bytes]:
    """The content of one member. Leaves the file at its end."""
    file.seek(start)
    inflater = zlib.decompressobj(31)
    while not inflater.eof:
        data = inflater.unconsumed_tail or file.read(_CHUNK)
        if not (piece := inflater.decompress(data, 2**18)) and not data:
            raise EOFError
        yield piece
    file.seek(-len(inflater.unused_data), io.SEEK_CUR)


def _inflate(file: IO[bytes], start: int) -> tuple[bytes | None, int]:
    kept, total = [], 0
    try:
        for piece in _pieces(file, start):
            if total <= MAX_RECORD_BYTES:
                kept.append(piece)
                total += len(piece)
    except (zlib.error, EOFError):
        return None, start
    return b"".join(kept), file.tell()


def _is_member(file: IO[bytes], at: int) -> bool:
    file.seek(at)
    return _peek_inside(file.read(_CHUNK)) == b"WARC/"


def _next_member(file: IO[bytes], at: int, stop: int) -> int:
    for start in range(at, stop, _CHUNK):
        file.seek(start)
        for magic in re.finditer(GZIP_MAGIC, file.read(_CHUNK + len(GZIP_MAGIC) - 1)):
            if _is_member(file, start + magic.start()):
                return min(start + magic.start(), stop)
    return stop


class _Reader:
    """Keeps what it read for a wrong length. To seek back, a gzip stream would start again from its beginning."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._ahead = stream, bytearray()

    def tell(self) -> int:
        return self._stream.tell() - len(self._ahead)

    def readline(self) -> bytes:
        if not self._ahead:
            return self._stream.readline(_CHUNK)
        line = self._take(self._ahead.find(b"\n", 0, _CHUNK) + 1 or _CHUNK)
        return line if line.endswith(b"\n") else line + self._stream.readline(_CHUNK - len(line))

    def block(self, length: int) -> bytes | None:
        """None if no record ends after so many bytes. Then nothing is used up, as the next may lie within them."""
        ahead = self._ahead
        if (missing := min(length, MAX_RECORD_BYTES) + 2 - len(ahead)) > 0:
            ahead += self._stream.read(missing)
        if length > MAX_RECORD_BYTES:
            return self._oversized_block(length) if len(ahead) > MAX_RECORD_BYTES else None
        if len(ahead) < length or ahead[length : length + 2].strip():
            return None
        block = self._take(length)
        del ahead[:2]
        return block

    def _oversized_block(self, length: int) -> bytes | None:
        resume = self._stream.tell()
        self._stream.seek(self.tell() + length)
        if self._stream.read(2) in (b"\r\n", b"\n\n"):
            return self._take(len(self._ahead))
        self._stream.seek(resume)
        return None

    def _take(self, size: int) -> bytes:
        taken = bytes(memoryview(self._ahead)[:size])
        del self._ahead[:size]
        return taken


def plain_frames(file: IO[bytes]) -> Iterator[Frame]:
    """The records of an uncompressed stream, from where it stands."""
    stream = _Reader(file)
    skipped_from, line = None, stream.readline()
    while line:
        start = stream.tell() - len(line)
        version = _VERSION.search(line)
        if skipped_from is None and line[: version.start() if version else None].strip():
            skipped_from = start
        if version:
            start += version.start()
            if skipped_from is not None:
                yield Frame(skipped_from, start, None)
            head, length = _read_head(stream, version[0])
            if head[-1].strip():  # cut short, perhaps by the next record
                skipped_from, line = start, head[-1] if len(head) > 1 else b""
                continue
            block = None if length is None else stream.block(length)
            skipped_from = start if block is None else None
            if block is not None:
                yield Frame(start, stream.tell(), b"".join([*head, block]))
        line = stream.readline()
    if skipped_from is not None:
        yield Frame(skipped_from, skipped_from, None)


def _read_head(stream: _Reader, version: bytes) -> tuple[list[bytes], int | None]:
    head, length = [version], None
    while len(head) < _MAX_HEAD_LINES and (line := stream.readline()):
        head.append(line)
        if line.isspace() or (b"WARC/" in line and _VERSION.search(line)):
            break
        if match := _LENGTH.fullmatch(line):
            length = int(match[1])
    return head, length
