"""From one WARC or WET record to a raw document."""

import io

from fastwarc.warc import WarcRecord

from rpavouk import addresses
from rpavouk.archive.framing import MAX_RECORD_BYTES, Frame
from rpavouk.archive.writing import LABELS_FIELD
from rpavouk.document import MAX_DOCUMENT_BYTES, Fate, RawDocument, Skipped

_WET_HEADERS = [(b"Content-Type", b"text/plain; charset=utf-8")]


def read_record(frame: Frame, place: str) -> tuple[str, RawDocument | Skipped] | None:
    """The address and what was found there; None for a request or metadata. `place` names a damaged record."""
    if frame.data is None:
        return place, Skipped(Fate.DAMAGED, "not a whole WARC record")
    try:
        record = WarcRecord.from_reader(io.BytesIO(frame.data), quirks_mode=True)
        kind, target = record.headers.get("WARC-Type"), (record.headers.get("WARC-Target-URI") or "").strip("<>")
        if kind not in ("response", "resource", "conversion") or target.startswith(("metadata:", "dns:", "urn:")):
            return None
        place = addresses.resolve(target, target) or place
        if len(frame.data) > MAX_RECORD_BYTES:
            return place, Skipped(Fate.TOO_LARGE, f"more than {MAX_DOCUMENT_BYTES >> 20} MiB")
        return place, _content(record, kind, place)
    except (OSError, ValueError, EOFError) as error:
        return place, Skipped(Fate.DAMAGED, str(error)[:200])


def _content(record: WarcRecord, kind: str, url: str) -> RawDocument | Skipped:
    headers = [(b"Content-Type", (record.headers.get("Content-Type") or "").encode())]
    if kind == "response" and record.is_http:
        record.parse_http(auto_decode="all", strict_mode=False)
        status = record.http_headers.status_code or 0
        if status not in (200, 203):
            return Skipped(Fate.REDIRECT if 300 <= status < 400 else Fate.HTTP_ERROR, f"HTTP {status}")
        headers = list(record.http_headers.items_bytes())
    if url.endswith("/robots.txt"):
        return Skipped(Fate.NOT_TEXT, "rules for robots")
    body = record.reader.read(MAX_DOCUMENT_BYTES + 1)
    if kind == "conversion":  # a WET record has a paragraph a line
        body, headers = body.replace(b"\n", b"\n\n"), _WET_HEADERS
    fetched = record.record_date.timestamp() if record.record_date else 0.0
    return RawDocument(url, body, fetched, headers, tuple((record.headers.get(LABELS_FIELD) or "").split()))
