"""The status line and headers of an answer. What cannot be understood is passed over, as in a browser."""

import re

from rpavouk.fetch import codings, dates

_STATUS_LINE = re.compile(rb"http(?:/?([0-9])\.?([0-9])?)?\S*\s*([0-9]{1,9})?", re.I)
_WELL_FORMED = re.compile(rb"HTTP/1\.[01] [0-9]{3}(?: [^\r\n]*)?(?:\r\n[-\w!#$%&'*+.^`|~]+:[^\r\n\0]*)*+\r")
_TOKEN_BYTES = b"!#$%&'*+-.^_`|~0123456789abcdefghijklmnopqrstuvwxyz"
_RANGE = re.compile(r"(?:bytes)?[ =]*0+ *- *([0-9]{1,18}) */ *([0-9]{1,18})", re.I)
WITHOUT_A_BODY = (101, 204, 304)
_WITHOUT_A_PAGE = (202, 204, 205)


class MalformedAnswer(Exception):
    """Its message says what was wrong."""


class Head:
    __slots__ = ("_is_well_formed", "_values", "headers", "is_old", "status")

    def __init__(self, data: bytes, *, follows_junk: bool = False) -> None:
        """`data` begins with `HTTP`, in either case."""
        self._is_well_formed = not follows_junk and _WELL_FORMED.fullmatch(data) is not None
        first, *lines = data.replace(b"\0", b" ").splitlines()
        major, minor, status = found.groups() if (found := _STATUS_LINE.match(first)) else (None, None, None)
        self.status = int(status or 200)
        self.is_old = (major or b"1", minor or b"0") < (b"1", b"1")
        self.headers: list[tuple[bytes, bytes]] = []
        self._values: dict[bytes, list[bytes]] = {}
        for line in _unfolded(lines):
            name, colon, value = line.partition(b":")
            name, value = name.strip(), value.strip()
            if colon and name and not (key := name.lower()).strip(_TOKEN_BYTES):
                self.headers.append((name, value))
                self._values.setdefault(key, []).append(value)

    def all(self, name: bytes) -> list[str]:
        """The values of a header, whose name is given in lower case. They are decoded as Latin-1."""
        return [value.decode("latin-1") for value in self._values.get(name, ())]

    def first(self, name: bytes) -> str:
        return values[0].decode("latin-1") if (values := self._values.get(name)) else ""

    def _joined(self, name: bytes) -> bytes:
        return b",".join(self._values.get(name, ()))

    @property
    def is_chunked(self) -> bool:
        return b"chunked" in self._joined(b"transfer-encoding").lower()

    @property
    def keeps_alive(self) -> bool:
        """Whether the connection may carry another answer: the server agrees, and this one can end in one way only."""
        wish = self._joined(b"connection").lower()
        if not self._is_well_formed or b"close" in wish or (self.is_old and b"keep-alive" not in wish):
            return False
        length, coding = self._joined(b"content-length"), self._joined(b"transfer-encoding")
        if self.status in WITHOUT_A_BODY:
            return self.status != 101 and length in (b"", b"0") and not coding
        return coding.lower() == b"chunked" and not length and not self.is_old if coding else length.isdigit()

    @property
    def codings(self) -> list[str]:
        header = self._joined(b"content-encoding") + b"," + self._joined(b"transfer-encoding")
        return codings.named_in(header) if header != b"," else []

    @property
    def retry_after(self) -> float | None:
        return dates.retry_after(self.first(b"retry-after"), self.first(b"date"))

    @property
    def length(self) -> int | None:
        """What `Content-Length` says, if it makes sense."""
        parts = [part.strip() for part in self._joined(b"content-length").split(b",")]
        lengths = {int(part) for part in parts if part.isdigit() and len(part) < 20}
        if len(lengths) > 1:
            raise MalformedAnswer(f"Content-Length is both {min(lengths)} and {max(lengths)}")
        return lengths.pop() if lengths else None


def _unfolded(lines: list[bytes]) -> list[bytes]:
    """A line that begins with white space continues the one before."""
    groups: list[list[bytes]] = []
    for line in lines:
        if groups and line.startswith((b" ", b"\t")):
            groups[-1].append(line.strip())
        else:
            groups.append([line])
    return lines if len(groups) == len(lines) else [b" ".join(group) for group in groups]


def is_page(status: int, content_range: str) -> bool:
    """Whether an answer's body is the whole of what was asked for."""
    if status == 206 and content_range:
        return (found := _RANGE.match(content_range)) is not None and int(found[1]) + 1 >= int(found[2])
    return 200 <= status < 300 and status not in _WITHOUT_A_PAGE
