"""From one WARC or WET record to a raw document."""

import io
import re
import zlib

from fastwarc.stream_io import ChunkedReader
from fastwarc.warc import HeaderMap, WarcRecord

from rpavouk import addresses
from rpavouk.archive.framing import MAX_RECORD_BYTES, Frame
from rpavouk.archive.warc_writer import LABELS_FIELD
from rpavouk.document import MAX_DOCUMENT_BYTES, Fate, RawDocument, Skipped
from rpavouk.fetch import codings
from rpavouk.fetch.http.head import is_page
from rpavouk.fetch.links import resolve

_WET_HEADERS = [(b"Content-Type", b"text/plain; charset=utf-8")]
_CODING_HEADERS = ("content-encoding", "transfer-encoding")
_CHUNK_SIZE = re.compile(rb"[0-9a-fA-F]{1,16} *(?:;.*)?\r\n")


def read_record(frame: Frame, place: str) -> tuple[str, RawDocument | Skipped] | None:
    """The address and what was found there; None for a request or metadata. `place` names a damaged record."""
    if frame.data is None:
        return place, Skipped(Fate.DAMAGED, "not a whole WARC record")
    try:
        record = WarcRecord.from_reader(io.BytesIO(frame.data), quirks_mode=True)
        kind, target = record.headers.get("WARC-Type"), (record.headers.get("WARC-Target-URI") or "").strip("<>")
        if not kind:
            return place, Skipped(Fate.DAMAGED, "no WARC-Type")
        if kind not in ("response", "resource", "conversion") or target.startswith(("metadata:", "dns:", "urn:")):
            return None
        place = resolve(target, target) or place
        if len(frame.data) > MAX_RECORD_BYTES:
            return place, Skipped(Fate.TOO_LARGE, f"more than {MAX_DOCUMENT_BYTES >> 20} MiB")
        return place, _content(record, kind, place)
    except (OSError, ValueError, EOFError, zlib.error) as error:
        return place, Skipped(Fate.DAMAGED, str(error)[:200])


def _content(record: WarcRecord, kind: str, url: str) -> RawDocument | Skipped:
    headers = [(b"Content-Type", (record.headers.get("Content-Type") or "").encode())]
    if is_http := kind == "response" and (record.is_http or url.startswith("http")):
        record.is_http = True
        record.parse_http(auto_decode="none", max_header_len=2**17, quirks_mode=True)
        if not (status := record.http_headers.status_code):
            return Skipped(Fate.DAMAGED, "no HTTP status line")
        if not is_page(status, record.http_headers.get("Content-Range") or ""):
            return Skipped(Fate.REDIRECT if 300 <= status < 400 else Fate.HTTP_ERROR, f"HTTP {status}")
        headers = list(record.http_headers.items_bytes())
    if url == f"{addresses.origin(url)}/robots.txt":
        return Skipped(Fate.NOT_TEXT, "rules for robots")
    body = record.reader.read()
    if is_http:
        body = _decoded(body, record.http_headers)
    elif kind == "conversion":  # a WET record has a paragraph a line
        body, headers = body.replace(b"\n", b"\n\n"), _WET_HEADERS
    fetched = record.record_date.timestamp() if record.record_date else 0.0
    return RawDocument(url, body, fetched, headers, tuple((record.headers.get(LABELS_FIELD) or "").split()))


def _decoded(body: bytes, headers: HeaderMap) -> bytes:
    """Some archivers store the decoded body under the original headers, so the bytes must agree with a header."""
    if "chunked" in (headers.get("Transfer-Encoding") or "").lower() and _CHUNK_SIZE.match(body):
        body = ChunkedReader(io.BytesIO(body)).read()
    named = ",".join(value for name, value in headers.items() if name.lower() in _CODING_HEADERS)
    return codings.unpack(body, codings.named_in(named.encode(errors="replace")), MAX_DOCUMENT_BYTES)
