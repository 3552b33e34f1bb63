"""From one WARC or WET record to a raw document."""

import io
import re
import zlib

from fastwarc.stream_io import BrotliReader, ChunkedReader, GzipReader, ZstdReader
from fastwarc.warc import HeaderMap, WarcRecord

from rpavouk import addresses
from rpavouk.archive.framing import GZIP_MAGIC, MAX_RECORD_BYTES, Frame
from rpavouk.archive.warc_writer import LABELS_FIELD
from rpavouk.document import MAX_DOCUMENT_BYTES, Fate, RawDocument, Skipped
from rpavouk.fetch.links import resolve

_WET_HEADERS = [(b"Content-Type", b"text/plain; charset=utf-8")]
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_CHUNK_SIZE = re.compile(rb"[0-9a-fA-F]{1,16} *(?:;.*)?\r\n")
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!--|!doctype|\?xml|[a-z][a-z0-9]*[\s>])", re.I)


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
        if status not in (200, 203):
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
    coding, limit = (headers.get("Content-Encoding") or "").strip().lower(), MAX_DOCUMENT_BYTES + 1
    if coding in ("gzip", "x-gzip") and body.startswith(GZIP_MAGIC):
        return GzipReader(io.BytesIO(body)).read(limit)
    if coding == "zstd" and body.startswith(_ZSTD_MAGIC):
        return ZstdReader(io.BytesIO(body)).read(limit)
    if coding not in ("br", "deflate") or _MARKUP.match(body):  # these two have no magic number
        return body
    if coding == "br":
        return BrotliReader(io.BytesIO(body)).read(limit)
    has_wrapper = body[:1] == b"x"  # servers send deflate both with and without it
    return zlib.decompressobj(zlib.MAX_WBITS if has_wrapper else -zlib.MAX_WBITS).decompress(body, limit)
